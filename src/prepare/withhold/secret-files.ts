// A secret file's values need not look like secrets, so what a call read from one or wrote to one is not kept.
import type { Action } from "../../event/action.ts";
import { rewrite, type Json } from "../../base/json.ts";
import type { ToolUse } from "../../event/tool-use.ts";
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
  /\.env|environ|\.vars|cred|secret|\.(?:pem|key|p12|pfx|ppk|jks|cnf|s3cfg|pgpass|htpasswd|ssh|gnupg|aws|kube|docker)|rc\b|token|id_[rde]|ssh_host|service.?account|auth\.(?:json|toml)|\.(?:boto|databrickscfg|kaggle|fly|dbt|m2)|\.config\/(?:hub|doctl|glab|sops)|admin\.conf|rancher|hosts\.yml|shadow/i;

const PATH_KEY = /path|file|glob|include|uri$/i;
/** In code, `process.env` and `item.key` are members and not files. */
const MEMBER = /^\w[\w.]*\.(?:env|key)$/;

/** Also true of a glob such as `.env*`, and of `.ENV`, since many file systems ignore case. */
export function mayBeSecretFile(path: string): boolean {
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

export function mentionsSecretFile(code: string): boolean {
  if (!SECRET_FILE_HINT.test(code)) return false;
  return code
    .split(/[\s"'`;|&(),=]+/)
    .some((word) => !MEMBER.test(word) && mayBeSecretFile(word.replaceAll("\\", "/")));
}

export function isSecretWrite(action: Action): boolean {
  return action.effect === "write" && mayBeSecretFile(action.target);
}

/** A word of a command whose effects are not known. */
export function wordIsSecretFile(word: string): boolean {
  return mayBeSecretFile(word) && !/\s/.test(word) && !MEMBER.test(word);
}

/** All that a command or a tool says when it cannot open a file. */
const NOT_OPENED =
  /^(?:Exit code \d+\n)?(?:[\w-]+: [^\s=]+: (?:No such file or directory|Permission denied)\s*)+$|^(?:<tool_use_error>)?File does not exist\.(?:<\/tool_use_error>)?$/;

export function withholdAll(value: Json, withhold: Withhold): Json {
  return rewrite(value, (part) =>
    typeof part === "string" && part !== "" && !NOT_OPENED.test(part) ? withhold(part) : undefined,
  );
}
