import { toPosixPath } from "../base/path.ts";
import globs from "./secret-files.yaml";

/** Path globs for env files, private keys and credential files. Those that start with `!` exclude. */
export const SECRET_FILES = globs as readonly string[];

/** The extensions that the list excludes outright. Most paths have one, and then nothing need be compiled. */
let harmless: Set<string> | undefined;
let secret: RegExp | undefined;
let excluded: RegExp | undefined;

function excludedExtensions(): Set<string> {
  const lists = SECRET_FILES.filter((glob) => glob.startsWith("!*.{") && glob.endsWith("}"));
  return new Set(lists.flatMap((glob) => glob.slice(4, -1).split(",")));
}

export function isSecretFile(path: string): boolean {
  const dot = path.lastIndexOf(".");
  if (dot >= 0 && (harmless ??= excludedExtensions()).has(path.slice(dot + 1))) return false;
  // The longest pattern spans a few short names, so the end of the path decides.
  const end = `/${toPosixPath(path).slice(-300)}`;
  secret ??= anyOf(SECRET_FILES.filter((glob) => !glob.startsWith("!")));
  if (!secret.test(end)) return false;
  excluded ??= anyOf(SECRET_FILES.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
  return !excluded.test(end);
}

/** Each glob is matched against the last names of a path, wherever the home folder is. */
function anyOf(list: readonly string[]): RegExp {
  const sources = list.map((glob) =>
    glob
      .replace(/^~?\/(\*\*\/)?/, "")
      .replaceAll(".", "\\.")
      .replaceAll("*", "[^/]*")
      .replace(/\{(.*?)\}/g, (_, choices: string) => `(?:${choices.replaceAll(",", "|")})`),
  );
  return new RegExp(`/(?:${sources.join("|")})$`);
}
