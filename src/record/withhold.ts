// A secret file's values need not look like secrets, so what a call read from one or wrote to one is not kept.
import type { Action } from "../event/action.ts";
import { rewrite, type Json } from "../event/json.ts";
import { isKnown } from "../event/partial-text.ts";
import type { Place, ToolUse } from "../event/tool-use.ts";
import { actionsOf } from "../shell/actions.ts";
import { isSecretFile } from "../shell/secret-files.ts";

/** Gives the marker that stands for a text, as one plain shell word. */
export type Withhold = (text: string) => string;

export interface ParsedCall {
  readonly uses: readonly ToolUse[];
  readonly actions: readonly Action[];
  readonly place: Place;
}

/** Arguments that say what to do with a file, and hold none of it. */
const INSTRUCTION_KEY = /path|^(command|mode|type|file|files|cwd|workdir)$/i;
const PATCH_FILE_LINE = /^\*\*\* (?:Add File|Update File|Move to): (.+)/;
const SEARCH_HIT = /^([^\s:]{1,300}?)(:(?:\d+:)?|-\d+-)(.+)$/gm;
/** Gemini CLI and OpenCode name each file once, on a line above its hits. */
const HITS_HEADING = /^File: (.+)$|^(\S.*):$/;
const GROUPED_HIT = /^(L\d+[:-] | {2}Line \d+: )(.+)$/;
const DIFF_FILE_LINE = /^(?:---|\+\+\+) (?:[ab]\/)?([^\t\r]{1,300})/;
/** Spares most outputs the search for excerpts. Some part of every secret file's name is here. */
const SECRET_FILE_HINT =
  /\.env|\.vars|credential|creds|secret|\.(?:pem|key|ppk|cnf|s3cfg|pgpass|htpasswd|ssh|kube|docker)|rc\b|token|id_[rde]|service.?account|auth\.json|hosts\.yml|shadow/i;
const SETTING_NAME = /^(?:export )?[\w.-]+ ?[=:] ?/;
/** Anything shorter turns up by chance. */
const SHORTEST_COPY = 8;
const MAX_COPIES_SOUGHT = 64;
const MAX_COPY_LENGTH = 256;

export function touchesSecretFile(actions: readonly Action[]): boolean {
  return actions.some(
    ({ effect, target }) => ["read", "execute", "write"].includes(effect) && isSecretFile(target),
  );
}

export function withholdAll(value: Json, withhold: Withhold): Json {
  return rewrite(value, (part) => (typeof part === "string" && part !== "" ? withhold(part) : undefined));
}

function withholdSearchHits(text: string, withhold: Withhold): string {
  return text.replace(SEARCH_HIT, (line, file: string, separator: string, hit: string) =>
    !hit.startsWith(" ") && isSecretFile(`/${file}`) ? `${file}${separator}${withhold(hit)}` : line,
  );
}

function withholdGroupedHits(text: string, withhold: Withhold): string {
  if (!/^(?:L| {2}Line )\d/m.test(text)) return text;
  let isSecret = false;
  const lines = text.split("\n").map((line) => {
    const heading = HITS_HEADING.exec(line.trimEnd());
    const hit = GROUPED_HIT.exec(line.trimEnd());
    if (heading && !hit) isSecret = isSecretFile(`/${heading[1] ?? heading[2]}`);
    return isSecret && hit ? `${hit[1]}${withhold(hit[2] ?? "")}` : line;
  });
  return lines.join("\n");
}

function withholdHunks(text: string, withhold: Withhold): string {
  if (!text.includes("\n+++ ")) return text;
  let isSecret = false;
  const lines = text.split("\n").map((line) => {
    const file = DIFF_FILE_LINE.exec(line)?.[1];
    if (file !== undefined && file !== "/dev/null") isSecret = isSecretFile(`/${file}`);
    else if (/^[^-+ @\\]/.test(line)) isSecret = false;
    return isSecret && file === undefined && /^[-+ @]./.test(line)
      ? `${line[0]}${withhold(line.slice(1))}`
      : line;
  });
  return lines.join("\n");
}

/** A search of a folder, or a diff of one, shows lines of the secret files in it under their names. */
export function withholdExcerpts(output: Json, withhold: Withhold): Json {
  return rewrite(output, (part) =>
    typeof part === "string" && SECRET_FILE_HINT.test(part)
      ? [withholdGroupedHits, withholdSearchHits, withholdHunks].reduce(
          (text, step) => step(text, withhold),
          part,
        )
      : undefined,
  );
}

/** Gives what takes copies of the withheld texts out of a payload's other fields, such as a suggested permission. */
export function withholdCopies(withheld: readonly string[], withhold: Withhold): (value: Json) => Json {
  if (withheld.length === 0) return (value) => value;
  const sought = withheld
    .flatMap((text) => text.split("\n", MAX_COPIES_SOUGHT))
    .map((line) => line.trim().slice(0, MAX_COPY_LENGTH))
    // A tool's output also names its file and its own kind, which the rest of the payload needs.
    .filter((line) => line.length >= SHORTEST_COPY && !line.startsWith("/"))
    .slice(0, MAX_COPIES_SOUGHT);
  const holdsCopy = (text: string): boolean =>
    /[\s=:]/.test(text) && sought.some((line) => text.includes(line));
  return (value) =>
    rewrite(value, (part, key) =>
      typeof part === "string" && !INSTRUCTION_KEY.test(key) && !part.startsWith("/") && holdsCopy(part)
        ? withhold(part)
        : undefined,
    );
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

/** A line's marker, behind the name that it sets. Undefined for a line that needs none. */
function withheldLine(line: string, withhold: Withhold): string | undefined {
  const name = SETTING_NAME.exec(line)?.[0] ?? "";
  const value = line.slice(name.length);
  const isTelling = value.length >= (name === "" ? SHORTEST_COPY : 1);
  return isTelling && isKnown(value) && !/^"?REDACTED_\w+"?$/.test(value)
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
    const at = marker === undefined || misses > MAX_COPIES_SOUGHT ? -1 : command.indexOf(line, copied);
    if (at >= 0) changed += command.slice(copied, at) + marker;
    if (at >= 0) copied = at + line.length;
    else if (marker !== undefined) misses++;
  }
  return changed + command.slice(copied);
}

function withholdFromShell(command: string, { actions, place }: ParsedCall, withhold: Withhold): string {
  if (command.includes("*** Begin Patch")) return withholdFromPatch(command, withhold);
  const lines = actions
    .filter(isSecretWrite)
    .flatMap((action) => action.content?.split("\n") ?? [])
    .map((line) => line.trim());
  const outline = outlineOf(command, place);
  // The same words may also stand elsewhere in the line as a command, which must stay as it is.
  const keepsOutline = (changed: string): boolean => outlineOf(changed, place) === outline;
  const inOrder = withholdInOrder(command, lines, withhold);
  let kept = keepsOutline(inOrder) ? inOrder : command;
  for (const line of lines.slice(0, MAX_COPIES_SOUGHT).filter((text) => kept.includes(text))) {
    const marker = withheldLine(line, withhold);
    const changed = marker === undefined ? kept : kept.replaceAll(line, () => marker);
    if (changed !== kept && keepsOutline(changed)) kept = changed;
  }
  return kept;
}

/** The input without what it writes to secret files. It still names the same paths and commands. */
export function withholdInput(input: Json, call: ParsedCall, withhold: Withhold): Json {
  const { uses, actions } = call;
  if (!actions.some(isSecretWrite)) return input;
  const isFileTool = uses.every((use) => "path" in use);
  return rewrite(input, (part, key) => {
    if (typeof part !== "string" || part === "") return undefined;
    if (uses.some((use) => use.kind === "patch" && use.patch === part))
      return withholdFromPatch(part, withhold);
    if (uses.some((use) => use.kind === "shell" && use.command === part))
      return withholdFromShell(part, call, withhold);
    if (!isFileTool || INSTRUCTION_KEY.test(key) || uses.some((use) => "path" in use && use.path === part))
      return part;
    return withhold(part);
  });
}
