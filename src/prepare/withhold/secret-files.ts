// A secret file's values need not look like secrets, so what a call read from one or wrote to one is not kept.
import type { Action } from "../../event/action.ts";
import { rewrite, type Json } from "../../base/json.ts";
import { isKnown } from "../../event/partial-text.ts";
import { doesMore, type ToolUse } from "../../event/tool-use.ts";
import { isSecretFile } from "../../shell/secret-files.ts";

/** Gives the marker that stands for a text, as one plain shell word. */
export type Withhold = (text: string) => string;

export interface ParsedCall {
  readonly input: Json;
  readonly uses: readonly ToolUse[];
  readonly actions: readonly Action[];
}

/** A quick test that most text fails. Every secret file's name must hold one of these parts. */
export const SECRET_FILE_HINT =
  /\.env|environ|\.vars|cred|secret|\.(?:pem|key|p12|pfx|ppk|jks|cnf|s3cfg|pgpass|htpasswd|ssh|gnupg|aws|kube|docker)|rc\b|token|id_[rde]|ssh_host|service.?account|auth\.(?:json|toml)|\.boto|\.config\/(?:hub|doctl|glab|sops)|admin\.conf|rancher|hosts\.yml|shadow/i;

const FILE_EFFECTS = new Set(["read", "execute", "write"]);
const PATH_KEY = /path|file|glob|include|uri$/i;
/** In code, `process.env` and `item.key` are members and not files. */
const MEMBER = /^\w[\w.]*\.(?:env|key)$/;

/** Also true of a glob such as `.env*`, and of `.ENV`, since many file systems ignore case. */
function mayBeSecretFile(path: string): boolean {
  if (!SECRET_FILE_HINT.test(path)) return false;
  const least = path.replace(/[*\u0001-\u0004]/g, "").replace(/\/+$/, "");
  return [path, least, least.toLowerCase()].some(isSecretFile);
}

/** Whether an argument names a secret file. It serves unknown tools, such as an MCP server's, and a search's filter. */
export function namesSecretFile(input: Json): boolean {
  let isNamed = false;
  rewrite(input, (part, key) => {
    if (typeof part === "string" && PATH_KEY.test(key)) isNamed ||= mayBeSecretFile(part);
    return undefined;
  });
  return isNamed;
}

function mentionsSecretFile(code: string): boolean {
  if (!SECRET_FILE_HINT.test(code)) return false;
  return code
    .split(/[\s"'`;|&(),=]+/)
    .some((word) => !MEMBER.test(word) && mayBeSecretFile(word.replaceAll("\\", "/")));
}

export function isSecretWrite(action: Action): boolean {
  return action.effect === "write" && mayBeSecretFile(action.target);
}

/** A program whose effects the table does not state may print any file that it is given. */
function isGivenSecretFile({ effect, command }: Action): boolean {
  if (effect !== "none" || !command || command.readOnly) return false;
  const words = [...command.args, ...command.options.map(({ value }) => value ?? "")];
  return words.some((word) => mayBeSecretFile(word) && !/\s/.test(word) && !MEMBER.test(word));
}

/** Whether a call reads or writes a secret file. If the files that it reads are unknown, naming one is enough. */
export function touchesSecretFile({ input, uses, actions }: ParsedCall): boolean {
  if (actions.some(({ effect, target }) => FILE_EFFECTS.has(effect) && mayBeSecretFile(target))) return true;
  if (actions.some(isGivenSecretFile)) return true;
  const readsUnknown = actions.some(({ effect, target }) => effect === "read" && !isKnown(target));
  const namesOne = (use: ToolUse): boolean =>
    use.kind === "opaque"
      ? mentionsSecretFile(use.text)
      : use.kind === "shell" &&
        (readsUnknown || use.dialect !== undefined) &&
        mentionsSecretFile(use.command);
  const mayReadAny = doesMore(uses) || uses.every((use) => use.kind === "read");
  return uses.some(namesOne) || (mayReadAny && namesSecretFile(input));
}

export function withholdAll(value: Json, withhold: Withhold): Json {
  return rewrite(value, (part) => (typeof part === "string" && part !== "" ? withhold(part) : undefined));
}
