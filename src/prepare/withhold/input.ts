// Takes out of a call's input what it writes to secret files. It still names the same paths and commands.
import type { Action } from "../../event/action.ts";
import { rewrite, type Json } from "../../base/json.ts";
import { isKnown } from "../../event/partial-text.ts";
import { doesMore, type Place, type ShellUse } from "../../event/tool-use.ts";
import { isMarker, MARKER_PREFIX } from "../../event/markers.ts";
import { actionsOf } from "../../shell/actions.ts";
import { PATCH, withholdListed } from "./excerpts.ts";
import { isSecretWrite, namesSecretFile, type ParsedCall, type Withhold } from "./secret-files.ts";

/** Arguments that say what to do with a file, and hold none of it. */
const INSTRUCTION_KEY = /path|^(command|mode|type|file|files|cwd|workdir)$/i;
const CONTENT_KEY = /content|text|data|value|string|^(?:old|new)/i;
const SETTING_NAME = /^(?:export )?[\w.-]+ ?[=:] ?/;
const SETTING_IN_SCRIPT = /\b\w+=[^\s/|#]+/g;
const SHORTEST_LINE = 8;
const SHORTEST_PIECE = 6;
/** Limits the lines that are tried one by one, since each costs a search or a parse of the command. */
const MAX_TRIES = 64;

/** What a line does, apart from the text that it prints, hands to a shell or puts in a secret file. */
function outlineOf(use: ShellUse, command: string, place: Place): string {
  const actions = actionsOf([{ ...use, command }], place);
  const carriers = new Set([
    "echo",
    "printf",
    "Set-Content",
    "Add-Content",
    ...actions.flatMap((action) => action.command?.via ?? []),
    ...actions
      .filter((action) => action.program === "sed" && isSecretWrite(action))
      .map(({ program }) => program),
  ]);
  const outline = actions.map(({ program, effect, target, command: words }) => [
    program,
    effect,
    target,
    words?.env,
    carriers.has(program) ? [] : [words?.args, words?.options],
  ]);
  return JSON.stringify(outline);
}

/** A line's marker, behind the name that it sets. Undefined for a line that needs none. */
function withheldLine(line: string, withhold: Withhold): string | undefined {
  const name = SETTING_NAME.exec(line)?.[0] ?? "";
  const value = line.slice(name.length);
  const isTelling = value.length >= (name === "" ? SHORTEST_LINE : 1);
  return isTelling && isKnown(value) && !isMarker(value.replace(/^"|"$/g, ""))
    ? name + withhold(value)
    : undefined;
}

/** Replaces each line where it next stands, so a long here-document costs one pass. */
function withholdInOrder(command: string, lines: readonly string[], withhold: Withhold): string {
  let changed = "";
  let copied = 0;
  let misses = 0;
  for (const line of lines) {
    const marker = withheldLine(line, withhold);
    const at = marker === undefined || misses > MAX_TRIES ? -1 : command.indexOf(line, copied);
    if (at >= 0) changed += command.slice(copied, at) + marker;
    if (at >= 0) copied = at + line.length;
    else if (marker !== undefined) misses++;
  }
  return changed + command.slice(copied);
}

function linesWrittenBy({ program, command, content = "" }: Action): string[] {
  if (program !== "sed") return content.split("\n").map((line) => line.trim());
  const words = [...(command?.args ?? []), ...(command?.options ?? []).map(({ value }) => value)];
  return words.join(" ").match(SETTING_IN_SCRIPT) ?? [];
}

/** Quoting and expansion may spell a value in pieces, or apart from its name. */
function piecesOf(line: string): string[] {
  const pieces = line.replace(SETTING_NAME, "").split(/["'\\\u0001-\u0004]/);
  return pieces.filter((piece) => piece.length >= SHORTEST_PIECE && !piece.includes(MARKER_PREFIX));
}

function withholdFromShell(
  use: ShellUse,
  actions: readonly Action[],
  place: Place,
  withhold: Withhold,
): string {
  const { command } = use;
  if (command.includes("*** Begin Patch")) return withholdListed(command, PATCH, withhold);
  const lines = actions.filter(isSecretWrite).flatMap(linesWrittenBy);
  const outline = outlineOf(use, command, place);
  let kept = command;
  // The same words may also stand elsewhere in the line as a command, which must stay as it is.
  const attempt = (changed: string): void => {
    if (changed !== kept && outlineOf(use, changed, place) === outline) kept = changed;
  };
  attempt(withholdInOrder(command, lines, withhold));
  for (const line of lines.slice(0, MAX_TRIES)) {
    attempt(withholdInOrder(kept, [line], withhold));
    for (const piece of piecesOf(line).slice(0, 4)) attempt(kept.replaceAll(piece, () => withhold(piece)));
  }
  return kept;
}

export function withholdInput(
  input: Json,
  { uses, actions }: ParsedCall,
  place: Place,
  withhold: Withhold,
): Json {
  if ((uses.length === 0 || doesMore(uses)) && namesSecretFile(input)) {
    const isContent = (key: string): boolean => CONTENT_KEY.test(key) && !INSTRUCTION_KEY.test(key);
    return rewrite(input, (part, key) =>
      typeof part === "string" && isContent(key) ? withhold(part) : undefined,
    );
  }
  if (!actions.some(isSecretWrite)) return input;
  const isFileTool = uses.every((use) => "path" in use);
  return rewrite(input, (part, key) => {
    if (typeof part !== "string" || part === "") return undefined;
    if (uses.some((use) => use.kind === "patch" && use.patch === part))
      return withholdListed(part, PATCH, withhold);
    const line = uses.find((use) => use.kind === "shell" && use.command === part);
    if (line?.kind === "shell") return withholdFromShell(line, actions, place, withhold);
    if (!isFileTool || INSTRUCTION_KEY.test(key) || uses.some((use) => "path" in use && use.path === part))
      return part;
    return withhold(part);
  });
}
