// A file under `use:` is named from the folder of the file that uses it.
import path from "node:path";
import { toPosixPath } from "../../base/path.ts";
import { renameUsedFiles } from "../../rules/edit.ts";
import { parseRuleDocument } from "../../rules/parse.ts";
import { isFileUse, listOf } from "../../rules/rule-file.ts";

/** How the rule file `user` names the file that is `name` as seen from `folder`. */
export function nameFor(user: string, folder: string, name: string): string {
  if (name.startsWith("~/") || path.isAbsolute(name)) return name;
  const relative = toPosixPath(path.relative(path.dirname(user), path.resolve(folder, name)));
  return relative.startsWith("../") ? relative : `./${relative}`;
}

export function usedFilesIn(text: string): string[] {
  const { use } = parseRuleDocument({ scope: "candidate", path: "", text });
  return listOf(use)
    .map((entry) => (typeof entry === "string" ? entry : entry.id))
    .filter(isFileUse);
}

/** The text of the rule file `from`, for saving as `to`. */
export function withUsesMoved(text: string, from: string, to: string): string {
  if (path.dirname(from) === path.dirname(to)) return text;
  return renameUsedFiles(text, usedFilesIn(text), (name) => nameFor(to, path.dirname(from), name));
}
