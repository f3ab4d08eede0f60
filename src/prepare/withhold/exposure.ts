// How much of a call's output may be secret, going by what the call does.
import type { Action, Command } from "../../event/action.ts";
import { isKnown } from "../../event/partial-text.ts";
import { doesMore, type ToolUse } from "../../event/tool-use.ts";
import { EXPOSURES, type Exposure } from "../../event/vocabulary.ts";
import { isListedUnder } from "../../shell/credentials.ts";
import { REMOTE_FOLDER } from "../../shell/paths.ts";
import {
  mayBeSecretFile,
  mentionsSecretFile,
  namesSecretFile,
  type ParsedCall,
  wordIsSecretFile,
} from "./secret-files.ts";

const FILE_EFFECTS = new Set(["read", "execute", "write"]);
/** Options that load a file into the environment: `--env-file .env`, `dotenv -e .env`. */
const LOADING_OPTION = /^(?:env-?file|env-file-if-exists|dotenv|from-env-file|secret-file|var-file)$/;
const LOADERS = new Set(["dotenv", "dotenvx", "env-cmd", "direnv", "envdir"]);

export function strongest(exposures: readonly (Exposure | undefined)[]): Exposure | undefined {
  return EXPOSURES.findLast((exposure) => exposures.includes(exposure));
}

function ofSecretFile({ effect, shown, command }: Action): Exposure | undefined {
  // A tool that reads or edits a file answers with the file's text.
  if (shown || !command) return "contents";
  if (effect === "write") return command.program === "tee" ? "contents" : undefined;
  if (isListedUnder("discreet", command)) return undefined;
  return effect === "execute" || command.readOnly || isLoading(command) ? "possible" : "contents";
}

function isLoading({ program, args, options }: Command): boolean {
  if (LOADERS.has(program) || LOADERS.has(args[0] ?? "")) return true;
  return options.some(({ name, value }) => LOADING_OPTION.test(name) && wordIsSecretFile(value ?? ""));
}

/** A program whose effects are not known may print any file that it is given, as may one on another machine. */
function ofWords(command: Command): Exposure | undefined {
  if (command.readOnly && !command.cwd.startsWith(REMOTE_FOLDER)) return undefined;
  const words = [...command.args, ...command.options.map(({ value }) => value ?? "")];
  if (!words.some(wordIsSecretFile) || isListedUnder("discreet", command)) return undefined;
  return isLoading(command) ? "possible" : "contents";
}

function ofAction(action: Action): Exposure | undefined {
  const { effect, target, reveals, shown, command } = action;
  // The environment's variables come with their names, which tell the secrets from the rest.
  if (reveals === "environment") return undefined;
  if (reveals) return shown ? (reveals === "store" ? "contents" : "credential") : "possible";
  if (FILE_EFFECTS.has(effect)) return mayBeSecretFile(target) ? ofSecretFile(action) : undefined;
  return effect === "none" && command ? ofWords(command) : undefined;
}

/** Where it is unknown which files a call reads, it is enough that it names a secret one. */
function namesUnreadFile({ input, uses, actions }: ParsedCall): boolean {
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

/** `printenv NAME`, or `echo $NAME` with at most a label before it, where the line did not set the variable. */
function printsVariable({ program, command }: Action): boolean {
  if (!command || command.inputFrom.length > 0) return false;
  const text = command.args.join(" ");
  return (
    program === "printenv" || (/^(?:echo|printf)$/.test(program) && /(?:^|[=:] ?|%s\S* )\u0001$/.test(text))
  );
}

export function exposureOf(call: ParsedCall): Exposure | undefined {
  const exposure = namesUnreadFile(call) ? "contents" : strongest(call.actions.map(ofAction));
  // After `source .env`, a variable of any name may be a credential.
  const hasLoaded =
    exposure === "possible" && call.actions.some((action) => !action.reveals && ofAction(action));
  return hasLoaded && call.actions.some(printsVariable) ? "credential" : exposure;
}
