import path from "node:path";
import { rootOf } from "../../home/projects.ts";
import { rulePaths } from "../../home/rule-files.ts";
import type { Workspace } from "../../home/workspace.ts";
import type { RuleChoice } from "../../replay/subjects.ts";
import { chooseProjects, type ProjectChoice } from "../../store/projects.ts";

/** The rule files that bear on a replay, whether they exist or not. */
export function ruleFilesToWatch(options: ProjectChoice & RuleChoice, { home, cwd }: Workspace): string[] {
  const roots = [rootOf(cwd), ...chooseProjects(home, cwd, options).map((project) => project.path)];
  const inForce = roots.flatMap((root) => {
    const { user, project } = rulePaths(home, undefined, root);
    return [user, project];
  });
  const files = [options.rules, options.baseline, ...inForce].flatMap((file) =>
    file ? path.resolve(cwd, file) : [],
  );
  return [...new Set(files)];
}
