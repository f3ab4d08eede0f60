// A shell line without the text that it carries: here-documents, long quoted texts and what it echoes into files.
import { parse } from "unbash";
import { asList, asObject, isObject, rewrite, type Json, type JsonObject } from "../../base/json.ts";
import type { Action } from "../../event/action.ts";
import { ANY_TEXT } from "../../event/partial-text.ts";
import type { Place } from "../../event/tool-use.ts";
import { actionsOf } from "../../shell/actions.ts";

const SHELL = /^(\S*\/)?(ba|da|z|k)?sh$/;
/** These run an argument as a shell line, as a shell does after `-c`. */
const CARRIERS = /^(ssh|eval)$/;
/** Rules judge the message of a commit, a pull request or the like, so these commands are kept whole. */
const GIVES_MESSAGE = /^(git (-\S+ \S+ )*(commit|tag|merge)|(gh|glab) (pr|mr|issue)) /;
const PRINTERS = /^(echo|printf)$/;

interface Cut {
  readonly pos: number;
  readonly end: number;
  readonly text: string;
}

function cutOf(node: JsonObject, text: string): Cut {
  return { pos: Number(node.pos), end: Number(node.end), text };
}

/** The parts of a command that a shell runs. They are commands, so they are made lean and not cut. */
function scriptsOf(command: JsonObject): JsonObject[] {
  const parts = [command.name, ...asList(command.suffix)].map(asObject);
  const words = parts.filter(({ type, value }) => type === "Word" && !String(value).startsWith("-"));
  const shell = words.findIndex(({ value }) => SHELL.test(String(value)));
  if (CARRIERS.test(String(words[0]?.value))) return words.slice(-1);
  if (shell < 0) return [];
  const bodies = parts.flatMap(({ body }) => (isObject(body) ? [body] : []));
  return shell === words.length - 1 ? bodies : words.slice(shell + 1, shell + 2);
}

function scriptCut(node: JsonObject, place: Place): Cut[] {
  const script = String(node.value ?? node.text);
  const lean = leanCommand(script, place);
  if (lean === script) return [];
  return [cutOf(node, node.type === "Word" ? `'${lean.replaceAll("'", "'\\''")}'` : `${lean}\n`)];
}

function withoutTexts(line: string, place: Place, cutsPrinted: boolean): string {
  const cuts: Cut[] = [];
  const scripts = new Set<Json>();
  function visit(tree: Json, isPrinted: boolean): void {
    rewrite(tree, (node) => {
      if (!isObject(node)) return undefined;
      if (node.type === "Command" && GIVES_MESSAGE.test(line.slice(Number(node.pos), Number(node.end))))
        return node;
      if (node.type === "Command") for (const script of scriptsOf(node)) scripts.add(script);
      if (scripts.has(node)) {
        cuts.push(...scriptCut(node, place));
        return node;
      }
      const isPlain = node.type === "Word" && !/^-\w+$|\$\(|`/.test(String(node.text));
      if (node.type === "HereDocBody") cuts.push(cutOf(node, `${ANY_TEXT}\n`));
      else if (node.type === "Word" && (String(node.text).includes("\n") || (isPrinted && isPlain)))
        cuts.push(cutOf(node, `'${ANY_TEXT}'`));
      else if (node.type === "HereString") visit(node.target ?? null, true);
      else if (node.type === "Command" && cutsPrinted && PRINTERS.test(String(asObject(node.name).value)))
        for (const part of asList(node.suffix)) visit(part, asObject(part).type === "Word");
      else return undefined;
      return node;
    });
  }
  // The parser builds parts of its tree on demand. Its JSON has them all.
  visit(JSON.parse(JSON.stringify(parse(line))) as Json, false);
  let kept = "";
  let copied = 0;
  for (const { pos, end, text } of cuts.filter((cut) => cut.end > cut.pos).sort((a, b) => a.pos - b.pos)) {
    if (pos >= copied) kept += line.slice(copied, pos) + text;
    copied = Math.max(copied, end);
  }
  return kept + line.slice(copied);
}

function holdsContent({ content = "" }: Action): boolean {
  return /[\p{L}\p{N}]/u.test(content);
}

function outlineOf({ program, effect, target, recursive }: Action): string {
  return JSON.stringify([program, effect, target, recursive]);
}

/**
 * Rules judge the lean line as they do the whole one, or are undecided. If an action went with the text that
 * was cut, such as a delete in a Python script, an unknown command stands for it.
 */
export function leanCommand(line: string, place: Place): string {
  if (!/[\n>|]|<</.test(line)) return line;
  const actionsIn = (command: string): Action[] => actionsOf([{ kind: "shell", command }], place);
  const actions = actionsIn(line);
  const writesText = actions.some(({ content, command }) => command && content !== undefined);
  let lean: string;
  try {
    lean = withoutTexts(line, place, writesText);
  } catch (error) {
    if (error instanceof RangeError) return ANY_TEXT;
    throw error;
  }
  const left = lean === line ? actions : actionsIn(lean);
  if (left.some(holdsContent)) return ANY_TEXT;
  const outlines = new Set(left.map(outlineOf));
  const isLost = (action: Action): boolean =>
    !(action.effect === "none" && action.command?.readOnly) && !outlines.has(outlineOf(action));
  return actions.some(isLost) ? `${ANY_TEXT}\n${lean}` : lean;
}
