// One path glob without braces, and how it fits a path.
import { posix } from "node:path";
import { isKnown } from "../../event/partial-text.ts";
import { MAYBE, NO, YES, type Truth } from "../truth.ts";
import { knownTextTest, mayFit, mustFit } from "./automaton.ts";
import { ANYTHING, literalOf, NAME, OPTIONAL_SLASH, tokensOf, type Token } from "./tokens.ts";

export interface Folders {
  readonly root: string | undefined;
  readonly home: string | undefined;
}

/**
 * How much of what a path stands for must fit. `whole`: all of it, as an exception demands. `part`: a shell
 * glob may cover more. `beneath`: as `part`, and what lies under the path counts, as in a recursive delete.
 */
export type Reach = "whole" | "part" | "beneath";

export interface PathGlob {
  readonly base: keyof Folders | "absolute";
  /** It is a file name, in whatever folder. */
  readonly isFileName: boolean;
  /** How many `..` follow the base. */
  readonly climbs: number;
  /** From the base on. */
  readonly tokens: readonly Token[];
  /** The leading segments that hold no wildcard, each after a slash. */
  readonly anchor: string;
  /** Tests what follows the anchor in a known path. */
  readonly fitsRest: (rest: string) => boolean;
  /** The segments after its last `**`, each with its slash. */
  readonly ending: readonly (readonly Token[])[];
  /** The folders on the way to what it names, as far as its first `**`, shortest first. */
  readonly leads: readonly (readonly Token[])[];
}

function tokensOfSegments(segments: readonly string[]): Token[] {
  const tokens: Token[] = [];
  for (const segment of segments) {
    const name = tokensOf(segment, "name");
    if (segment === "**") tokens.push(OPTIONAL_SLASH, ANYTHING);
    else if (name[0] === NAME && tokens.at(-2) === OPTIONAL_SLASH && tokens.at(-1) === ANYTHING) {
      // The same paths as `**` and a name that starts with `*`, but an unknown middle can be seen to fit.
      tokens.splice(-2, 2, "/", ANYTHING, ...name.slice(1));
    } else tokens.push("/", ...name);
  }
  return tokens;
}

function baseAndSegments(glob: string): [PathGlob["base"], string[]] {
  if (isFileName(glob)) return ["absolute", ["**", glob]];
  const segments = glob.replace(/(?<=[^/])\/$/, "/**").split("/");
  if (segments[0] === "~") return ["home", segments.slice(1)];
  return [segments[0] === "" || segments[0] === "**" ? "absolute" : "root", segments];
}

/** A glob without a slash names a file anywhere. */
export function isFileName(glob: string): boolean {
  return !glob.includes("/") && !["~", ".", "..", "**"].includes(glob);
}

/** The commonest forms, a whole tree and a file name at any depth, need no states. */
function restTest(segments: readonly string[]): (rest: string) => boolean {
  const [first, name] = segments;
  if (first !== "**" || segments.length > 2) return knownTextTest(tokensOfSegments(segments));
  if (name === undefined) return (rest) => rest === "" || rest[0] === "/";
  const fitsName = knownTextTest(tokensOf(name, "text"));
  return (rest) => rest[0] === "/" && fitsName(rest.slice(rest.lastIndexOf("/") + 1));
}

export function parsePathGlob(glob: string): PathGlob {
  const [base, written] = baseAndSegments(glob);
  const segments: string[] = [];
  let climbs = 0;
  for (const segment of written) {
    if (segment === "..") climbs += segments.pop() === undefined ? 1 : 0;
    else if (segment && segment !== "." && !(segment === "**" && segments.at(-1) === "**")) {
      segments.push(segment);
    }
  }
  const firstWild = segments.findIndex((segment) => literalOf(tokensOf(segment, "name")) === undefined);
  const rest = firstWild < 0 ? [] : segments.slice(firstWild);
  const anchor = tokensOfSegments(segments.slice(0, segments.length - rest.length)).join("");
  const fixed = segments.includes("**") ? segments.slice(0, segments.indexOf("**")) : segments;
  return {
    base,
    isFileName: base === "absolute" && segments.length === 2 && segments[0] === "**",
    climbs,
    tokens: tokensOfSegments(segments),
    anchor,
    fitsRest: restTest(rest),
    ending: segments.slice(segments.lastIndexOf("**") + 1).map((segment) => tokensOfSegments([segment])),
    leads: fixed.map((_, last) => tokensOfSegments(fixed.slice(0, last + 1))),
  };
}

/** The top of the file system is the empty string here, so that every segment follows one slash. */
function withoutTop(path: string): string {
  return path === "/" ? "" : path;
}

export function folderOf(glob: PathGlob, folders: Folders): string | undefined {
  let folder = glob.base === "absolute" ? "" : folders[glob.base];
  if (folder === undefined) return undefined;
  for (let climb = 0; climb < glob.climbs; climb++) folder = posix.dirname(folder || "/");
  return withoutTop(folder);
}

/** Fits a glob such as `~/.ssh/*` when its base folder was not recorded: any leading part of the path may be it. */
export function fitUnderUnknownFolder(glob: PathGlob, path: string, { root }: Folders, reach: Reach): Truth {
  const isInProject = root !== undefined && path.startsWith(root) && path[root.length] === "/";
  // A recursive delete may take the unknown folder along, unless it is within the project, where no home lies.
  if (reach === "beneath" && !isInProject) return MAYBE;
  if (!path.includes(glob.anchor) && isKnown(path)) return NO;
  return mayFit([ANYTHING, ...glob.tokens], path) ? MAYBE : NO;
}

export function fitKnownPath(glob: PathGlob, fullPath: string, folders: Folders, reach: Reach): Truth {
  const path = withoutTop(fullPath);
  const folder = folderOf(glob, folders);
  if (folder === undefined) return fitUnderUnknownFolder(glob, path, folders, reach);
  const isInside = path.startsWith(folder) && path.startsWith(glob.anchor, folder.length);
  if (isInside && glob.fitsRest(path.slice(folder.length + glob.anchor.length))) return YES;
  if (reach !== "beneath") return NO;
  if (`${folder}${glob.anchor}/`.startsWith(`${path}/`)) return YES;
  return isInside && glob.leads.some((lead) => mustFit(lead, path.slice(folder.length))) ? YES : NO;
}
