import { SECRET_FILES } from "../shell/secret-files.ts";
import { PATH_KEYS } from "./pattern/target-keys.ts";
import type { RuleDefinition } from "./rule-file.ts";

/** In a list of paths, stands for the files whose contents hindcast withholds from its log. */
export const SECRET_FILES_NAME = "$secret-files";

export function isPathKey(key: string): boolean {
  return key === "cwd" || PATH_KEYS.some((known) => known === key);
}

/** The list is written out, so that a stored rule keeps its meaning when the list changes. */
export function withSecretFiles(rule: RuleDefinition): RuleDefinition {
  const text = JSON.stringify(rule);
  if (!text.includes(SECRET_FILES_NAME)) return rule;
  return JSON.parse(text, (key, value: unknown) =>
    isPathKey(key)
      ? ([value].flat() as string[]).flatMap((glob) => (glob === SECRET_FILES_NAME ? SECRET_FILES : [glob]))
      : value,
  ) as RuleDefinition;
}

/** For showing a rule as it was written. */
export function withSecretFilesNamed(globs: readonly string[]): readonly string[] {
  if (!SECRET_FILES.every((glob) => globs.includes(glob))) return globs;
  return [SECRET_FILES_NAME, ...globs.filter((glob) => !SECRET_FILES.includes(glob))];
}
