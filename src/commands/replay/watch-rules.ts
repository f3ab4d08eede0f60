import path from "node:path";
import * as Effect from "effect/Effect";
import { rootOf } from "../../home/projects.ts";
import { rulePaths } from "../../home/rule-files.ts";
import { onEveryChange } from "../../base/file-changes.ts";
import { chooseProjects } from "../../store/projects.ts";
import type { ReplayOptions } from "./operation.ts";
import { attempt, CurrentWorkspace, type Operation } from "../shared/operation.ts";

/** Runs `work` now, and again whenever a rule file that bears on the replay is saved. */
export function watchRules(options: ReplayOptions, work: Operation<void>): Operation<never> {
  return Effect.gen(function* () {
    const { home, cwd } = yield* CurrentWorkspace;
    const projects = yield* attempt(() => chooseProjects(home, cwd, options));
    const inForce = [rootOf(cwd), ...projects.map((project) => project.path)].flatMap((root) => {
      const { user, project } = rulePaths(home, undefined, root);
      return [user, project];
    });
    const files = new Set(
      [options.rules, options.baseline, ...inForce].flatMap((file) => (file ? path.resolve(cwd, file) : [])),
    );
    return yield* onEveryChange(() => [...files], work);
  });
}
