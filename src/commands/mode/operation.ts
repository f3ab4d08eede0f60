import { rmSync } from "node:fs";
import * as Effect from "effect/Effect";
import type { EnforcePreview, ModeResult } from "./result.schema.ts";
import { replay } from "../../replay/replay.ts";
import { InputError } from "../../base/errors.ts";
import type { Mode } from "../../event/vocabulary.ts";
import type { Home } from "../../home/home.ts";
import { ensureProject, findProject, identify } from "../../home/projects.ts";
import { modeFile, readMode } from "../../home/settings.ts";
import { changeMode } from "../../store/notes.ts";
import { compileRules, withDefaults } from "../../rules/compile.ts";
import type { RuleFile } from "../../rules/rule-file.ts";
import { withHistories } from "../../replay/histories.ts";
import { attempt, CurrentWorkspace, inWorkspace, type Operation } from "../shared/operation.ts";

export interface ModeOptions {
  /** Without it, nothing changes. */
  readonly mode?: Mode | undefined;
  /** Sets the mode of the current folder's project, not the user's. */
  readonly project?: boolean | undefined;
  /** With `project`: removes its own mode, so that the user's applies. */
  readonly unset?: boolean | undefined;
}

function blockingRulesOf(files: readonly RuleFile[]): RuleFile[] {
  return withDefaults(files).map((file) => ({
    ...file,
    rules: file.rules.filter((rule) => (rule.mode ?? "enforce") === "enforce"),
  }));
}

/** What enforcing would have refused in the last 30 days. A history that cannot be read is no failure. */
export function previewEnforce({
  project: forProject,
}: Pick<ModeOptions, "project"> = {}): Operation<EnforcePreview> {
  return CurrentWorkspace.use(({ home }) =>
    inWorkspace((workspace) =>
      withHistories(
        workspace,
        { since: "30d", allProjects: !forProject },
        (subjects, filter): EnforcePreview => {
          const reached = subjects
            .filter(({ project }) => forProject || readMode(home, project).from !== "project")
            .map((opened) => ({ ...opened, rules: compileRules(blockingRulesOf(opened.files)) }));
          return { preview: replay(reached, filter) };
        },
      ),
    ),
  ).pipe(Effect.catch((error) => Effect.succeed({ previewProblem: error.message })));
}

function change(
  home: Home,
  cwd: string,
  { mode: wanted, project, unset }: ModeOptions,
): ModeResult["changed"] {
  if (unset && (wanted || !project)) throw new InputError("--unset goes with --project, and without a mode.");
  if (wanted) changeMode(home, project ? ensureProject(home, identify(cwd)) : undefined, wanted);
  const known = unset ? findProject(home, identify(cwd)) : undefined;
  if (known) {
    // Going by way of the user's mode leaves the change in the project's log.
    changeMode(home, known, readMode(home, undefined).mode);
    rmSync(modeFile(home, known));
  }
  if (!wanted && !unset) return undefined;
  return project ? "project" : "user";
}

/** Reads the mode, after setting it if told to. It holds from the next call. */
export function mode(options: ModeOptions = {}): Operation<ModeResult> {
  return CurrentWorkspace.use(({ home, cwd }) =>
    attempt(() => {
      const changed = change(home, cwd, options);
      const setting = readMode(home, findProject(home, identify(cwd)));
      return { ...setting, userMode: readMode(home, undefined).mode, changed };
    }),
  );
}
