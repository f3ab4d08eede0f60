// Holds a rule's paths against those that a history touched.
import { isWithin } from "../base/path.ts";
import { inWords } from "../base/wording.ts";
import type { Folders } from "./glob/path-glob.ts";
import { compilePaths } from "./glob/path.ts";
import { hasWildcards } from "./glob/tokens.ts";
import { YES } from "./truth.ts";
import { correctionAmong } from "./typos.ts";

export interface SeenPaths {
  /** Each path that a call touched or ran in, with that call's folders. */
  readonly paths: ReadonlyMap<string, Folders>;
  /** Whether something lies at this path in the project today. */
  existsInProject(path: string): boolean;
}

function isSeen(glob: string, { paths }: SeenPaths): boolean {
  const fits = compilePaths(glob, false);
  for (const [path, folders] of paths) if (fits(path, folders, false) === YES) return true;
  return false;
}

/** A like glob that does fit: one with a name spelled otherwise, or in another folder. */
function nearGlob(glob: string, seen: SeenPaths): string | undefined {
  const names = new Set([...seen.paths.keys()].flatMap((path) => path.split("/")));
  const segments = glob.split("/");
  const respelled = segments
    .map((name) => (hasWildcards(name) ? name : (correctionAmong(name, names) ?? name)))
    .join("/");
  if (respelled !== glob && isSeen(respelled, seen)) return respelled;
  if (/^[~/*]/.test(glob)) return undefined;
  // A name without a slash is a file's, so a folder needs `/**`.
  const inside = {
    ...seen,
    paths: new Map([...seen.paths].filter(([path, { root }]) => root && isWithin(root, path))),
  };
  const moved = segments.length === 1 ? [`${glob}/**`, `**/${glob}/**`] : [`**/${glob.replace(/^\.\//, "")}`];
  return moved.find((other) => isSeen(other, inside));
}

/** Whether the part before the first wildcard is in the project, so that the glob is right and merely untouched. */
function isOnDisk(glob: string, seen: SeenPaths): boolean {
  const segments = glob.split("/");
  const end = segments.findIndex((name) => /[*?[{]/.test(name));
  const fixed = (end < 0 ? segments : segments.slice(0, end)).join("/");
  return fixed !== "" && seen.existsInProject(fixed);
}

/** The doubt about one key's globs. A bare name such as `.env`, or a path such as `~/.ssh`, is often meant to stay untouched. */
export function pathDoubt(globs: readonly string[], seen: SeenPaths, calls: string): string | undefined {
  const unseen = globs.filter((glob) => !isSeen(glob, seen));
  for (const glob of unseen) {
    const isFolderName = !glob.includes("/");
    const near = isOnDisk(glob, seen) && !isFolderName ? undefined : nearGlob(glob, seen);
    if (near) return `none of ${calls} touched \`${glob}\`; did you mean \`${near}\`?`;
  }
  const isLost = (glob: string): boolean => /^[^~/].*\//.test(glob) && !isOnDisk(glob, seen);
  if (unseen.length === 0 || unseen.length < globs.length || !unseen.every(isLost)) return undefined;
  return `none of ${calls} came near ${inWords(
    unseen.map((glob) => `\`${glob}\``),
    "or",
  )}. Check the path.`;
}
