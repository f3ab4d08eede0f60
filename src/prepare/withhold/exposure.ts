// How much of a call's output may be secret, going by what the call does.
import { asObject, rewrite, type Json } from "../../base/json.ts";
import type { Action, Command } from "../../event/action.ts";
import { isMarker } from "../../event/markers.ts";
import { isKnown } from "../../event/partial-text.ts";
import { doesMore, type ToolUse } from "../../event/tool-use.ts";
import { EXPOSURES, type Exposure } from "../../event/vocabulary.ts";
import { findSuspects, type Suspicion } from "../../redact/printed.ts";
import { actionsOf } from "../../shell/actions.ts";
import { isListedUnder } from "../../shell/credentials.ts";
import { fileName, REMOTE_FOLDER } from "../../shell/paths.ts";
import { type Level, levelOf } from "../../shell/secret-names.ts";
import {
  mayBeSecretFile,
  mentionsSecretFile,
  namesSecretFile,
  type ParsedCall,
  SECRET_FILE_HINT,
  withholdAll,
  wordIsSecretFile,
} from "./secret-files.ts";

const FILE_EFFECTS = new Set(["read", "execute", "write"]);
/** Options that load a file into the environment: `--env-file .env`, `dotenv -e .env`. */
const LOADING_OPTION = /^(?:env-?file|env-file-if-exists|dotenv|from-env-file|secret-file|var-file)$/;
/** Options that name a key to sign in with: `--private-key key.pem`. */
const KEY_OPTION =
  /^(?:[\w-]*(?:key|cert|credentials?|identity|keystore)(?:-?(?:file|path))?|kubeconfig|ks)$/i;
/** Options whose value says what to print: `node -p process.env.API_KEY`, `op item get db --fields password`. */
const SELECTING_OPTION = /^(?:[cCep]|eval|print|command|fields?|query|get|extract|output|o|format)$/;
const IDENTIFIER = /[A-Za-z][\w-]{2,80}(?![\w-]|\.(?:[jt]sx?|py|go|rs|rb|java|md|sh)\b)/g;
const SURE_LEVELS: readonly (Level | undefined)[] = ["password", "secret", "token"];
const MAX_KEYS = 8;
const LOADERS = new Set(["dotenv", "dotenvx", "env-cmd", "direnv", "envdir"]);

export function strongest(exposures: readonly (Exposure | undefined)[]): Exposure | undefined {
  return EXPOSURES.findLast((exposure) => exposures.includes(exposure));
}

function ofSecretFile({ effect, shown, command }: Action): Exposure | undefined {
  // A tool that reads or edits a file answers with the file's text.
  if (shown || !command) return "contents";
  if (effect === "write") return command.program === "tee" ? "contents" : undefined;
  if (isDiscreet(command)) return undefined;
  return effect === "execute" || command.readOnly || isLoading(command) ? "possible" : "contents";
}

/** Whether the command only works with the secret files that it is given. */
function isDiscreet(command: Command): boolean {
  const { args, options } = command;
  const keys = options.filter(({ name }) => KEY_OPTION.test(name)).map(({ value }) => value);
  const files = [...args, ...options.map(({ value }) => value ?? "")].filter(wordIsSecretFile);
  return (
    (files.length > 0 && files.every((file) => keys.includes(file))) || isListedUnder("discreet", command)
  );
}

/** Whether a command picks something by a secret's name, as `jq -r .password` and `cat api_key.txt` do. */
function speaksOfSecret({ effect, target, command }: Action): boolean {
  if (effect === "fetch" || effect === "send" || (command?.program === "git" && command.args[0] !== "config"))
    return false;
  const selectors = command?.options
    .filter(({ name }) => SELECTING_OPTION.test(name))
    .map(({ value }) => value);
  const text = (command ? [...command.args, ...selectors!].join(" ") : fileName(target)).slice(0, 2000);
  if (!/pass|secret|token|key/i.test(text)) return false;
  return (text.match(IDENTIFIER) ?? []).some((name) => SURE_LEVELS.includes(levelOf(name)));
}

function isLoading({ program, args, options }: Command): boolean {
  if (LOADERS.has(program) || LOADERS.has(args[0] ?? "")) return true;
  return options.some(({ name, value }) => LOADING_OPTION.test(name) && wordIsSecretFile(value ?? ""));
}

/** A program whose effects are not known may print any file that it is given, as may one on another machine. */
function ofWords(command: Command): Exposure | undefined {
  if (command.readOnly && !command.cwd.startsWith(REMOTE_FOLDER)) return undefined;
  const words = [...command.args, ...command.options.map(({ value }) => value ?? "")];
  if (!words.some(wordIsSecretFile) || isDiscreet(command)) return undefined;
  return isLoading(command) ? "possible" : "contents";
}

function ofAction(action: Action): Exposure | undefined {
  const { effect, target, reveals, shown, command } = action;
  // The environment's variables come with their names, which tell the secrets from the rest.
  if (reveals === "environment") return undefined;
  if (reveals) return shown ? (reveals === "store" ? "contents" : "credential") : "possible";
  if (FILE_EFFECTS.has(effect) && mayBeSecretFile(target)) return ofSecretFile(action);
  if (command && isListedUnder("decrypts", command)) return "possible";
  const given = effect === "none" && command ? ofWords(command) : undefined;
  return given ?? (speaksOfSecret(action) ? "named" : undefined);
}

/** A line without the keys that its commands only sign in with, as in `ssh -i key.pem`. */
function withoutKeys(line: string, actions: readonly Action[]): string {
  if (!SECRET_FILE_HINT.test(line)) return line;
  const values = actions.flatMap(({ command }) => (command && isDiscreet(command) ? command.options : []));
  const keys = new Set(values.map(({ value }) => value ?? "").filter(wordIsSecretFile));
  return [...keys].slice(0, MAX_KEYS).reduce((rest, key) => rest.replaceAll(fileName(key), ""), line);
}

/** Where it is unknown which files a call reads, it is enough that it names a secret one. */
function namesUnreadFile({ input, uses, actions }: ParsedCall): boolean {
  const readsUnknown = actions.some(({ effect, target }) => effect === "read" && !isKnown(target));
  const namesOne = (use: ToolUse): boolean =>
    use.kind === "opaque"
      ? mentionsSecretFile(use.text)
      : use.kind === "shell" &&
        (readsUnknown || use.dialect !== undefined) &&
        mentionsSecretFile(withoutKeys(use.command, actions));
  const mayReadAny = doesMore(uses) || uses.every((use) => use.kind === "read");
  return uses.some(namesOne) || (mayReadAny && namesSecretFile(input));
}

/** `printenv NAME`, or `echo $NAME` with at most a label before it, where the line did not set the variable. */
function printsVariable({ program, command }: Action): boolean {
  if (!command || command.inputFrom.length > 0) return false;
  const text = command.args.join(" ");
  return (
    program === "printenv" || (/^(?:echo|printf)$/.test(program) && /(?:^|[=:] ?|%s\S* )\u0001$/.test(text))
  );
}

const COMMAND_ARGUMENT = /^(?:command|cmd|command_?line|script|shell)$/i;

/** A tool that hindcast does not know, such as an MCP server's shell, may well run its `command` or `script`. */
function asShellCall(call: ParsedCall): ParsedCall {
  const uses = Object.entries(asObject(call.input)).flatMap(([name, command]): ToolUse[] =>
    typeof command === "string" && COMMAND_ARGUMENT.test(name) ? [{ kind: "shell", command }] : [],
  );
  return uses.length > 0 ? { ...call, uses, actions: actionsOf(uses, { cwd: "/", home: undefined }) } : call;
}

export function exposureOf(given: ParsedCall): Exposure | undefined {
  const call = given.uses.length === 0 ? asShellCall(given) : given;
  const exposure = namesUnreadFile(given) ? "contents" : strongest(call.actions.map(ofAction));
  // After `source .env`, a variable of any name may be a credential.
  const hasLoaded =
    exposure === "possible" &&
    call.actions.some((action) => !action.reveals && ofAction(action) === "possible");
  return hasLoaded && call.actions.some(printsVariable) ? "credential" : exposure;
}

const WITHHELD = "[withheld]";

function withoutSuspects(text: string, exposure: Suspicion): string {
  let kept = text;
  for (const { start, end } of findSuspects(text, exposure, []).toReversed())
    kept = kept.slice(0, start) + WITHHELD + kept.slice(end);
  return kept;
}

/** For an output whose exposure turns out only after redaction. The key is not at hand, so there are no markers. */
export function withholdLate(output: Json, exposure: Exposure): Json {
  if (exposure === "contents") return withholdAll(output, (text) => (isMarker(text) ? text : WITHHELD));
  return rewrite(output, (part) => (typeof part === "string" ? withoutSuspects(part, exposure) : undefined));
}
