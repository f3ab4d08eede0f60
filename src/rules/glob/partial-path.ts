// How one path glob fits a path that is only partly known.
import { ANY_CHARACTER, ANY_DEPTH, ANY_NAME, ANY_TEXT } from "../../event/partial-text.ts";
import { MAYBE, NO, YES, type Truth } from "../truth.ts";
import { mayFit, mustFit } from "./automaton.ts";
import { fitUnderUnknownFolder, folderOf, type Folders, type PathGlob, type Reach } from "./path-glob.ts";
import { literalOf, type Token } from "./tokens.ts";

/** Whether a partial path stands for many files, as a shell glob or a `find` does, and not for one unknown file. */
export function isShellGlob(path: string): boolean {
  return !path.includes(ANY_TEXT);
}

/** Most globs are ruled out by the last names of a path, at a small part of the cost. */
function mayEndAlike({ ending }: PathGlob, path: string): boolean {
  const skipsDotfiles = !path.includes(ANY_DEPTH);
  let end = path.length;
  for (let at = ending.length - 1; at >= 0 && end > 0; at--) {
    const start = path.lastIndexOf("/", end - 1);
    const name = path.slice(start, end);
    if (name.includes(ANY_TEXT) || name.includes(ANY_DEPTH)) return true;
    if (!mayFit(ending[at] ?? [], name, skipsDotfiles)) return false;
    end = start;
  }
  return true;
}

/** Every folder above the glob's files, from the top of the file system down. */
function foldersAbove(glob: PathGlob, folder: string): Token[][] {
  const above = folder.split("/").map((_, last, names) => [...names.slice(0, last + 1).join("/")]);
  return [...above.slice(1), ...glob.leads.map((lead) => [...folder, ...lead])];
}

/** `.env*` is aimed at `.env`, in whatever folder. A name that starts with a wildcard is aimed at none. */
function isAimedAt(glob: PathGlob, path: string): boolean {
  const name = path.slice(path.lastIndexOf("/"));
  if (!glob.isFileName || !isShellGlob(name) || name[1] === ANY_NAME || name[1] === ANY_CHARACTER)
    return false;
  return !name.includes(ANY_DEPTH) && literalOf(glob.ending[0] ?? []) !== undefined;
}

/** The path starts with a slash. */
export function fitPartialPath(glob: PathGlob, path: string, folders: Folders, reach: Reach): Truth {
  if (reach !== "beneath" && !mayEndAlike(glob, path)) return NO;
  const folder = folderOf(glob, folders);
  if (folder === undefined) return fitUnderUnknownFolder(glob, path, folders, reach);
  const candidates = [
    [...folder, ...glob.tokens],
    ...(reach === "beneath" ? foldersAbove(glob, folder) : []),
  ];
  const hits = candidates.filter((tokens) => mayFit(tokens, path));
  if (hits.length === 0) return NO;
  if (hits.some((tokens) => mustFit(tokens, path))) return YES;
  if (reach !== "whole" && isAimedAt(glob, path)) return YES;
  if (!isShellGlob(path)) return MAYBE;
  if (reach === "whole") return NO;
  // A search for any name is narrowed by tests that the path does not show, such as `-mtime`.
  if (path.endsWith(`${ANY_DEPTH}/${ANY_NAME}`)) return MAYBE;
  // `rm -rf *` takes `data` just as `rm -rf data` does.
  return hits.some((tokens) => literalOf(tokens) !== undefined) ? YES : MAYBE;
}
