// What the disk says about a call's targets just before it runs. The engine reads no file, so this goes into the event.
import { readTextIfExists } from "../base/files.ts";
import type { Action } from "../event/action.ts";
import { isKnown, isNameGlob } from "../event/partial-text.ts";
import type { DiskFacts } from "../event/stakes.schema.ts";
import type { Redactor } from "../redact/redactor.ts";
import { REMOTE_FOLDER } from "../shell/paths.ts";
import { isSecretFile } from "../shell/secret-files.ts";
import { expandGlob, smallFileAt, statsOf } from "./disk.ts";
import { isTracked } from "./stakes/git-index.ts";

const MAX_PATHS_LOOKED_UP = 256;
const MAX_GLOBS = 16;
const MAX_GLOB_PATHS = 64;
const MAX_SECRET_FILE_BYTES = 256 << 10;
const CHANGES = new Set(["write", "download", "delete"]);
const PUBLIC_BLOCKS =
  /-----BEGIN (CERTIFICATE|CERTIFICATE REQUEST|(?:RSA )?PUBLIC KEY)-----[^-]*-----END \1-----/g;
const BLANK_SETTING = /^\s*(export )?\w+\s*=\s*(""|''|true|false|\d{1,5})?\s*$/gm;

/** What `look` gives for each of the actions' paths. A path that it cannot tell of is left out. */
function lookUp<Value>(
  actions: readonly Action[],
  look: (path: string) => Value | undefined,
  most = MAX_PATHS_LOOKED_UP,
): Record<string, Value> | undefined {
  const paths = [...new Set(actions.map(({ target }) => target))].slice(0, most);
  const known = paths.flatMap((path) => {
    try {
      const value = look(path);
      return value === undefined ? [] : [[path, value] as const];
    } catch {
      return [];
    }
  });
  return known.length > 0 ? Object.fromEntries(known) : undefined;
}

/**
 * Any value in an ignored file may be a secret that no pattern knows. So a file counts as free of secrets only if
 * it has no values at all, or if the redactor finds none and its owners have put it in git.
 */
function holdsNoSecret(file: string, redactor: Redactor): true | undefined {
  const text =
    !file.startsWith("/proc/") && smallFileAt(file, MAX_SECRET_FILE_BYTES)
      ? readTextIfExists(file)
      : undefined;
  if (text === undefined || redactor.text(text) !== text) return undefined;
  const values = text
    .replace(PUBLIC_BLOCKS, "")
    .replace(BLANK_SETTING, "")
    .replace(/^\s*#[^=\n]*$/gm, "");
  return values.trim() === "" || isTracked(file) === true || undefined;
}

/** The actions up to the first that may change a file. After it, the disk may no longer be as it is now. */
function untilFirstChange(actions: readonly Action[]): readonly Action[] {
  const first = actions.find(({ effect, command }) => (command ? !command.readOnly : CHANGES.has(effect)));
  const last = first?.command?.index ?? Infinity;
  return actions.filter(({ command }) => (command?.index ?? 0) <= last);
}

export function diskFactsOf(actions: readonly Action[], redactor: Redactor): DiskFacts {
  const onPaths = actions.filter(
    ({ effect, target }) => effect !== "fetch" && effect !== "send" && target[0] === "/",
  );
  if (onPaths.length === 0) return {};
  const known = onPaths.filter(({ target }) => isKnown(target));
  const unchanged = untilFirstChange(actions).filter(({ target }) => target[0] === "/");
  const secretReads = unchanged.filter(({ effect, target }) => effect === "read" && isSecretFile(target));
  const secretless = lookUp(secretReads, (file) => holdsNoSecret(file, redactor));
  const globs = unchanged.filter(({ target }) => isNameGlob(target) && !target.startsWith(REMOTE_FOLDER));
  return {
    exists: lookUp(known, (path) => statsOf(path) !== undefined),
    tracked: lookUp(
      known.filter(({ effect }) => CHANGES.has(effect)),
      isTracked,
    ),
    globs: lookUp(
      globs,
      (glob) => expandGlob(glob, MAX_GLOB_PATHS).map((path) => redactor.text(path)),
      MAX_GLOBS,
    ),
    secretless: secretless && Object.keys(secretless),
  };
}
