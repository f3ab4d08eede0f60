// A secret file's values need not look like secrets, so what a call read from one or wrote to one is not kept.
import type { Action } from "../event/action.ts";
import { rewrite, type Json } from "../event/json.ts";
import { isKnown } from "../event/partial-text.ts";
import type { Place, ToolUse } from "../event/tool-use.ts";
import { actionsOf } from "../shell/actions.ts";
import { isSecretFile } from "../shell/secret-files.ts";

/** Gives the marker that stands for a text, as one plain shell word. */
export type Withhold = (text: string) => string;

/** Arguments that say what to do with a file, and hold none of it. */
const INSTRUCTION_KEY = /path|^(command|mode|type|file|files|cwd|workdir)$/i;
const PATCH_FILE_LINE = /^\*\*\* (?:Add File|Update File|Move to): (.+)/;
const SEARCH_HIT = /^([^\s:]{1,300}?)(:(?:\d+:)?|-\d+-)(.+)$/gm;
const SECRET_FILE_HINT = /\.env|credentials|\.pem|\.key|rc[:-]/;
/** Each line costs a search of the command. Past this many, redaction alone guards the rest. */
const MAX_SHELL_LINES = 500;

export function touchesSecretFile(actions: readonly Action[]): boolean {
  return actions.some(
    ({ effect, target }) => ["read", "execute", "write"].includes(effect) && isSecretFile(target),
  );
}

export function withholdAll(value: Json, withhold: Withhold): Json {
  return rewrite(value, (part) => (typeof part === "string" && part !== "" ? withhold(part) : undefined));
}

/** A search of a folder shows lines of the secret files in it, each behind its file's name. */
export function withholdSearchHits(output: Json, withhold: Withhold): Json {
  return rewrite(output, (part) => {
    if (typeof part !== "string" || !SECRET_FILE_HINT.test(part)) return undefined;
    return part.replace(SEARCH_HIT, (line, file: string, separator: string, text: string) =>
      !text.startsWith(" ") && isSecretFile(`/${file}`) ? `${file}${separator}${withhold(text)}` : line,
    );
  });
}

function withholdFromPatch(patch: string, withhold: Withhold): string {
  let isSecret = false;
  const lines = patch.split("\n").map((line) => {
    const file = PATCH_FILE_LINE.exec(line)?.[1];
    if (file !== undefined) isSecret = isSecretFile(`/${file.trim()}`);
    return isSecret && /^[-+ @]./.test(line) && line.trim() !== "@@"
      ? `${line[0]}${withhold(line.slice(1))}`
      : line;
  });
  return lines.join("\n");
}

function isSecretWrite(action: Action): boolean {
  return action.effect === "write" && isSecretFile(action.target);
}

/** What a line does, apart from the text that it prints. */
function outlineOf(command: string, place: Place): string {
  const outline = actionsOf([{ kind: "shell", command }], place).map((action) => {
    const printsText = action.program === "echo" || action.program === "printf";
    return [
      action.program,
      action.effect,
      action.target,
      printsText ? [] : [action.command?.args, action.command?.options],
    ];
  });
  return JSON.stringify(outline);
}

function withholdFromShell(
  command: string,
  actions: readonly Action[],
  place: Place,
  withhold: Withhold,
): string {
  if (command.includes("*** Begin Patch")) return withholdFromPatch(command, withhold);
  const lines = actions.filter(isSecretWrite).flatMap((action) => action.content?.split("\n") ?? []);
  let changed = command;
  for (const line of lines.slice(0, MAX_SHELL_LINES).map((text) => text.trim())) {
    const name = /^(?:export )?[\w.-]+ ?[=:] ?/.exec(line)?.[0] ?? "";
    const value = line.slice(name.length);
    if (
      value === "" ||
      !isKnown(value) ||
      (name === "" && value.length < 8) ||
      /^"?REDACTED_\w+"?$/.test(value)
    )
      continue;
    changed = changed.replaceAll(line, () => `${name}${withhold(value)}`);
  }
  // The same words may also stand elsewhere in the line as a command, which must stay as it is.
  return outlineOf(changed, place) === outlineOf(command, place) ? changed : command;
}

/** The input without what it writes to secret files. It still names the same paths and commands. */
export function withholdInput(
  input: Json,
  call: { readonly uses: readonly ToolUse[]; readonly actions: readonly Action[]; readonly place: Place },
  withhold: Withhold,
): Json {
  const { uses, actions, place } = call;
  if (!actions.some(isSecretWrite)) return input;
  const isFileTool = uses.every((use) => "path" in use);
  return rewrite(input, (part, key) => {
    if (typeof part !== "string" || part === "") return undefined;
    if (uses.some((use) => use.kind === "patch" && use.patch === part))
      return withholdFromPatch(part, withhold);
    if (uses.some((use) => use.kind === "shell" && use.command === part))
      return withholdFromShell(part, actions, place, withhold);
    if (!isFileTool || INSTRUCTION_KEY.test(key) || uses.some((use) => "path" in use && use.path === part))
      return part;
    return withhold(part);
  });
}
