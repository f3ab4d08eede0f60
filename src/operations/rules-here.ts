import { findProject, identify, rootOf } from "../home/projects.ts";
import type { Home } from "../home/home.ts";
import { readMode } from "../home/settings.ts";
import type { Mode } from "../event/vocabulary.ts";
import { withDefaults } from "../rules/merge.ts";
import type { RuleFile } from "../rules/rule-file.ts";
import { ruleFilesAt } from "./histories.ts";
import { readCandidate } from "./replay-subjects.ts";

export interface RulesHere {
  readonly root: string;
  /** hindcast's mode for this project. */
  readonly mode: Mode;
  /** With what applies by default. */
  readonly files: RuleFile[];
}

/** The rules in force in a folder, or those that would be with `candidate` in place of the project's file. */
export async function rulesHere(home: Home, cwd: string, candidate?: string): Promise<RulesHere> {
  const project = findProject(home, identify(cwd));
  const root = rootOf(cwd);
  const standIn = await readCandidate(home, cwd, candidate);
  const files = await ruleFilesAt(home, project, standIn ? undefined : root);
  return {
    root,
    mode: readMode(home, project).mode,
    files: withDefaults(standIn ? [...files, standIn] : files),
  };
}
