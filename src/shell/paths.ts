import { ANY_CHARACTER, ANY_DEPTH, ANY_NAME, ANY_TEXT } from "../event/partial-text.ts";
import { toPosixPath } from "../base/path.ts";

/** The longest path that any system takes. Of a longer one, only the start is kept. */
const MAX_PATH = 4096;
/** Where the files of another machine or of a container are put, so that only their names can match. */
export const REMOTE_FOLDER = "/(remote)";
const NEEDS_NORMALISING = /\/\.{0,2}(\/|$)/;
const DEVICE = /^\/dev\/(null|zero|u?random|tty|std(in|out|err)|fd\/.*)$/;

/** The normalised absolute form of a path. One that starts with an unknown part may lie anywhere. */
export function resolvePath(cwd: string, written: string): string {
  const path = toPosixPath(written);
  const joined = path[0] === "/" || path[0] === ANY_TEXT ? path : `${cwd}/${path}`;
  return clipPath(NEEDS_NORMALISING.test(joined) ? normalise(joined) : joined);
}

/** PowerShell's other drives, such as `Env:` and `HKCU:`, hold no files. */
const OTHER_DRIVE = /^[a-z]{2,12}:/i;

/** A path of PowerShell or cmd in POSIX spelling. Their programs expand `~` and wildcards even in quotes. */
export function fromWindows(written: string, home: string): string {
  if (OTHER_DRIVE.test(written)) return "/dev/null";
  const path = written
    .replaceAll("\\", "/")
    .replace(/^\/\/\?\//, "")
    .replace(/^~(?=\/|$)/, () => home);
  return path.replace(/\*+|\?/g, globAsPartial);
}

export function clipPath(path: string): string {
  return path.length > MAX_PATH ? path.slice(0, MAX_PATH / 2) + ANY_TEXT : path;
}

function normalise(path: string): string {
  const segments: string[] = [];
  for (const segment of path.split("/")) {
    if (segment === "" || segment === ".") continue;
    if (segment !== "..") segments.push(segment);
    else if (spansFolders(segments.pop())) segments.push(ANY_TEXT);
  }
  return (path[0] === "/" ? "/" : "") + segments.join("/");
}

function spansFolders(segment: string | undefined): boolean {
  return segment === ANY_DEPTH || segment?.includes(ANY_TEXT) === true;
}

export function isDevice(path: string): boolean {
  return DEVICE.test(path);
}

export function namesInput(path: string): boolean {
  return path === "-" || path === "/dev/stdin" || path === "/dev/fd/0" || path === "/proc/self/fd/0";
}

export function fileName(path: string): string {
  const end = path.endsWith("/") ? path.length - 1 : path.length;
  return path.slice(path.lastIndexOf("/", end - 1) + 1, end);
}

export function globAsPartial(glob: string): string {
  return glob.replace(/\*+|\?|\[[^\][/]+\]/g, (part) => (part[0] === "*" ? ANY_NAME : ANY_CHARACTER));
}

const PATH_SYNTAX = /^[./]|^:\/|\/$|[*\u0002\u0004]|\/\.\w/;
const SOURCE_FOLDER = /^(src|lib|tests)(\/|$)|^(apps?|packages|crates|cmd|pkg|vendor)\//;
const BRANCH_PREFIX =
  /^(origin|upstream|refs|tags|dependabot|renovate|release|feature|feat|fix|bugfix|hotfix|chore|upgrade|bump)\/|^v[\d\u0001]+\.|\b[A-Z]{2,10}-\d/;
/** Versions, domains and frameworks, whose endings are no file's extension. */
const DOTTED_NAME = /\.(alpha|beta|rc|dev|com|org|net|io|ai)$|-(node|next|nuxt|vue|three|chart)\.js$/i;
const EXTENSION = /[^\d.]\.[a-z][a-z\d]{0,9}$|\d\.[a-wyz][a-z]{1,4}$/i;
const BARE_FILE_NAME = /(^|\/)((Make|Docker|Gem|Just|Proc|Rake|Pip|Jenkins)file|LICENSE|README|CODEOWNERS)$/i;

/** Tells a file from a branch or a task, as in `git checkout X` and `bun run X`, by its looks alone. */
export function looksLikeFile(word: string): boolean {
  if (PATH_SYNTAX.test(word) || SOURCE_FOLDER.test(word)) return true;
  if (BRANCH_PREFIX.test(word) || DOTTED_NAME.test(word)) return false;
  return EXTENSION.test(word) || BARE_FILE_NAME.test(word);
}

const USUAL_BRANCH =
  /^(main|master|trunk|dev|develop|next|stable|staging|production|release|HEAD|[\da-f]{7,})$/;

/** A word that does not look like a file, but is one if it exists: `docs` in `git checkout docs`. */
export function mayBePath(word: string): boolean {
  return /^\w[\w./-]*$/.test(word) && !USUAL_BRANCH.test(word) && !BRANCH_PREFIX.test(word);
}
