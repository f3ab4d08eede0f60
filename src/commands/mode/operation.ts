import { rmSync } from "node:fs";
import * as Schema from "effect/Schema";
import type { EnforcePreview, ModeResult } from "./result.schema.ts";
import { replay } from "../../replay/replay.ts";
import { InputError } from "../../base/errors.ts";
import { tokenLimitCaveat } from "../../connect/token-limits.ts";
import type { Home } from "../../home/home.ts";
import { ensureProject, findProject, identify } from "../../home/projects.ts";
import { modeFile, readMode } from "../../home/settings.ts";
import { changeMode } from "../../store/notes.ts";
import { compileRules, enforcedRules, withDefaults } from "../../rules/compile.ts";
import type { RuleFile } from "../../rules/rule-file.ts";
import { withReplayInput } from "../../replay/subjects.ts";
import type { Workspace } from "../../home/workspace.ts";
import { actionableMessage, operation } from "../shared/operation.ts";
import { AnyMode, Switch } from "../shared/options.ts";

const ModeOptions = Schema.Struct({
  /** Without it, nothing changes. */
  mode: AnyMode,
  /** Sets the mode of the current folder's project, not the user's. */
  project: Switch,
  /** With `project`: removes its own mode, so that the user's applies. */
  unset: Switch,
});
type ModeOptions = typeof ModeOptions.Type;

function blockingRulesOf(files: readonly RuleFile[]): RuleFile[] {
  return withDefaults(files).map((file) => ({
    ...file,
    rules: file.rules.filter((rule) => (rule.mode ?? "enforce") === "enforce"),
  }));
}

/** What enforcing would have refused in the last 30 days. A history that cannot be read is no failure. */
export async function previewEnforce(
  { project: forProject }: ModeOptions,
  workspace: Workspace,
): Promise<EnforcePreview> {
  return withReplayInput(
    workspace,
    { since: "30d", allProjects: !forProject },
    ({ subjects, filter, instead }) => {
      const reached = subjects
        .filter(({ project }) => forProject || readMode(workspace.home, project).from !== "project")
        .map((opened) => ({ ...opened, rules: compileRules(blockingRulesOf(opened.files)) }));
      const blocking = (instead ? [instead] : reached).flatMap(({ rules }) =>
        enforcedRules(rules, "enforce"),
      );
      const caveat = tokenLimitCaveat(blocking.map(({ definition }) => definition));
      if (caveat) workspace.warn(caveat);
      return { preview: replay({ subjects: reached, filter }) };
    },
  ).catch((error) => ({ previewProblem: actionableMessage(error) }));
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
    // The project is first set to the user's mode, so that its log records the change.
    changeMode(home, known, readMode(home, undefined).mode);
    rmSync(modeFile(home, known));
  }
  if (!wanted && !unset) return undefined;
  return project ? "project" : "user";
}

/** Reads the mode, after setting it if told to. It holds from the next call. */
export function applyMode(options: ModeOptions, { home, cwd }: Workspace): ModeResult {
  const changed = change(home, cwd, options);
  const setting = readMode(home, findProject(home, identify(cwd)));
  return { ...setting, userMode: readMode(home, undefined).mode, changed };
}

/** Reads or sets the mode. Setting `enforce` also gives what the last 30 days would have refused. */
export const mode = operation(ModeOptions, async (options, workspace): Promise<ModeResult> => {
  const preview = options.mode === "enforce" ? await previewEnforce(options, workspace) : undefined;
  return { ...applyMode(options, workspace), ...preview };
});
