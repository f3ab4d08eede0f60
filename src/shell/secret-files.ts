import { toPosixPath } from "../event/path.ts";
import globs from "./secret-files.yaml";

/** Path globs for env files, private keys and credential files. Those that start with `!` exclude. */
export const SECRET_FILES = globs as readonly string[];

let patterns: { secret: RegExp; excluded: RegExp } | undefined;

export function isSecretFile(path: string): boolean {
  patterns ??= {
    secret: anyOf(SECRET_FILES.filter((glob) => !glob.startsWith("!"))),
    excluded: anyOf(SECRET_FILES.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1))),
  };
  // The longest pattern spans a few short names, so the end of the path decides.
  const end = `/${toPosixPath(path).slice(-300)}`;
  return patterns.secret.test(end) && !patterns.excluded.test(end);
}

/** Each glob is matched against the last names of a path, wherever the home folder is. */
function anyOf(list: readonly string[]): RegExp {
  const sources = list.map((glob) =>
    glob
      .replace(/^~?\/(\*\*\/)?/, "")
      .replaceAll(".", "\\.")
      .replace(/\*+/g, "[^/]*")
      .replace(/\{(.*?)\}/g, (_, choices: string) => `(?:${choices.replaceAll(",", "|")})`),
  );
  return new RegExp(`/(?:${sources.join("|")})$`);
}
