import { resolve } from "node:path";
import { findProject, identify, rootOf } from "../../home/projects.ts";
import { readMode } from "../../home/settings.ts";
import type { Mode } from "../../event/vocabulary.ts";
import { readRuleText, rulePaths } from "../../home/rule-files.ts";
import { doubtsAbout, rulesToDoubt } from "../../rules/doubts.ts";
import { withDefaults } from "../../rules/merge.ts";
import { parseRuleDocument } from "../../rules/parse.ts";
import type { RuleFile } from "../../rules/rule-file.ts";
import { readCandidate, ruleFilesAt } from "../../replay/subjects.ts";
import type { Workspace } from "../../home/workspace.ts";

export interface RulesHere {
  readonly root: string;
  /** hindcast's mode for this project. */
  readonly mode: Mode;
  /** The rule files, and the default rules where they apply. */
  readonly files: RuleFile[];
}

/** `redact:` has no effect in a project's file. Its author must hear that, or will think those secrets safe. */
function warnOfIgnoredPatterns({ home, cwd, warn }: Workspace, files: readonly RuleFile[]): void {
  for (const { scope, path } of files) {
    if (scope !== "project" && scope !== "candidate") continue;
    const text = readRuleText(resolve(cwd, path));
    if (!text?.includes("redact") || !parseRuleDocument({ scope, path, text }).redact?.length) continue;
    const { user } = rulePaths(home, undefined, undefined);
    warn(`\`redact\` in ${path} has no effect; it is read only from ${user}.`);
  }
}

/** The rules in force in a folder, or those that would be with `candidate` in place of the project's file. */
export async function rulesHere(workspace: Workspace, candidate?: string): Promise<RulesHere> {
  const { home, cwd } = workspace;
  const project = findProject(home, identify(cwd));
  const root = rootOf(cwd);
  const standIn = await readCandidate(home, cwd, candidate);
  const inForce = await ruleFilesAt(home, project, standIn ? undefined : root);
  const files = standIn ? [...inForce, standIn] : inForce;
  warnOfIgnoredPatterns(workspace, files);
  for (const doubt of doubtsAbout(rulesToDoubt(withDefaults(files)))) workspace.warn(doubt);
  return {
    root,
    mode: readMode(home, project).mode,
    files: withDefaults(files),
  };
}
