import * as Schema from "effect/Schema";
import { InputError } from "../../base/errors.ts";
import { FIRST_HASH } from "../../log/rows.ts";
import type { ProjectVerification, Verification } from "../../store/verify.schema.ts";
import { verifyProject } from "../../store/verify.ts";
import { mapWithProgress } from "../../store/progress.ts";
import { chooseProjects } from "../../store/projects.ts";
import { operation } from "../shared/operation.ts";
import { OnProgress, projectOptions, Text } from "../shared/options.ts";

const VerifyOptions = Schema.Struct({
  ...projectOptions,
  /** A head that an earlier `verify` gave, and that was kept elsewhere. */
  pin: Text,
  /** Is told of the bytes of log that are checked, and of those in all. */
  onProgress: OnProgress,
});

function pinOf({ pin, allProjects }: typeof VerifyOptions.Type): string | undefined {
  if (pin === undefined) return undefined;
  if (allProjects)
    throw new InputError("A pinned head belongs to one project, so --pin does not go with --all-projects.");
  if (!/^[0-9a-f]{64}$/i.test(pin.trim()))
    throw new InputError("--pin takes the 64 hexadecimal digits that verify prints as the head.");
  return pin.trim().toLowerCase();
}

function summed(projects: readonly ProjectVerification[], pin: string | undefined): Verification {
  const total = (key: "events" | "erased" | "reproduced" | "different" | "unverifiable"): number =>
    projects.reduce((sum, project) => sum + project[key], 0);
  const isPinnedLogGone = projects.length === 0 && pin !== undefined && pin !== FIRST_HASH;
  const problem = isPinnedLogGone
    ? ({ kind: "pin-not-found", message: "A head was pinned, but this project has no log." } as const)
    : projects.find((project) => project.problem)?.problem;
  return {
    ok: !problem,
    events: total("events"),
    head: projects.length > 1 ? "" : (projects[0]?.head ?? FIRST_HASH),
    erased: total("erased"),
    reproduced: total("reproduced"),
    different: total("different"),
    unverifiable: total("unverifiable"),
    problem,
    projects,
  };
}

/** Checks the log's hash chain, and derives every live answer again. */
export const verify = operation(VerifyOptions, (options, { home, cwd }): Verification => {
  const pin = pinOf(options);
  const projects = chooseProjects(home, cwd, options);
  return summed(
    mapWithProgress(projects, options.onProgress, (project, onShare) => verifyProject(project, pin, onShare)),
    pin,
  );
});
