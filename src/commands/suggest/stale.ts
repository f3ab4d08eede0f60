// What `suggest` and `rules list` say of a rule whose `from` line is no longer what it was.
import { userHomeOf } from "../../home/home.ts";
import { userRedactor } from "../../home/rule-files.ts";
import type { Workspace } from "../../home/workspace.ts";
import type { FileReading } from "../../suggest/instructions/files.ts";
import type { StaleRule } from "../../suggest/instructions/instructions.schema.ts";
import { staleRules } from "../../suggest/instructions/stale.ts";
import type { RulesHere } from "../rules/here.ts";

export async function fileReadingIn({ home, env, warn }: Workspace): Promise<FileReading> {
  const redactor = await userRedactor(home);
  return { userHome: userHomeOf(env), redact: (text) => redactor.text(text), warn };
}

export function staleSentence({ id, from, state, now }: Omit<StaleRule, "project">): string {
  const fate = { moved: `has moved to line ${now}`, changed: "has changed", gone: "is gone" }[state];
  return `${id} came from ${from}, which ${fate}.`;
}

export async function warnOfStaleRules({ files, root }: RulesHere, workspace: Workspace): Promise<void> {
  for (const stale of staleRules(files, root, await fileReadingIn(workspace)))
    workspace.warn(staleSentence(stale));
}
