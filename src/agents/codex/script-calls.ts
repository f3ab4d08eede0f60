// Settles which calls a script made, from its text and from Codex's own records of them.

import { asObject, asText, isObject, stringsIn, type Json } from "../../base/json.ts";
import { isKnown } from "../../event/partial-text.ts";
import type { Ending } from "../agent.ts";
import type { Item } from "./items.ts";
import type { ScriptCall } from "./script.ts";
import { isShellTool, neutralCall } from "./tools.ts";

export interface Script {
  readonly id: string;
  readonly time: number | undefined;
  readonly source: string;
  /** Undefined if the source cannot be read. */
  readonly calls: readonly ScriptCall[] | undefined;
  readonly items: Item[];
  output: string;
}

export interface InnerCall {
  readonly id: string;
  readonly tool: string;
  readonly input: Json;
  /** What the script printed. Where it made several calls, nothing says which part is whose. */
  readonly text: string;
  /** From Codex's own record. */
  readonly output?: Json | undefined;
  readonly ending?: Ending | undefined;
}

type Call = Pick<Item, "tool" | "input">;

/** Asking a running command for more output is not a call of its own. */
export function isPoll(tool: string, input: Json): boolean {
  return tool === "write_stdin" && asText(asObject(input).chars) === undefined;
}

export function commandOf({ tool, input }: Call): string | undefined {
  const use = isShellTool(tool) ? neutralCall(tool, input).uses[0] : undefined;
  if (use?.kind === "opaque") return use.text;
  return use?.kind === "shell" ? use.command : undefined;
}

function recordedAs(tool: string): string {
  // A script spells an MCP tool as an identifier, so its punctuation differs from the record's.
  return isShellTool(tool) ? "exec_command" : tool.replace(/[^a-z0-9]+/gi, "_");
}

function isWhollyKnown(call: Call): boolean {
  return stringsIn(call.input).every(isKnown);
}

export function fitsItem(call: Call, item: Item): boolean {
  if (recordedAs(call.tool) !== recordedAs(item.tool)) return false;
  return !isWhollyKnown(call) || commandOf(call) === commandOf(item);
}

/**
 * A call that is spelled out in the script is named after its place there, so that it has one id whether
 * or not its record has been written yet. `ending` is the script's own, if it has ended.
 */
export function settleScript(
  script: Script,
  ending: Ending | undefined,
  recordedTools: ReadonlySet<string>,
): InnerCall[] {
  const text = script.output;
  const hasFailed = ending !== undefined && ending.outcome !== "ok";
  if (script.calls === undefined && script.items.length === 0) {
    return hasFailed ? [] : [{ id: script.id, tool: "exec", input: script.source, text }];
  }
  const written = (script.calls ?? []).map(withArguments);
  const spare = [...script.items];
  const take = (call: Call): Item | undefined => {
    const index = spare.findIndex((item) => fitsItem(call, item));
    return index === -1 ? undefined : spare.splice(index, 1)[0];
  };
  // Computed calls fit any record, so they choose last.
  const exact = written.map((call) => (isWhollyKnown(call) ? take(call) : undefined));
  const calls = written.flatMap((call, index): InnerCall[] => {
    const item = exact[index] ?? take(call);
    const own = { id: `${script.id}#${index + 1}`, tool: call.tool, input: call.input, text };
    if (item && !isWhollyKnown(call)) return [{ ...item, id: own.id, text }];
    if (item) return [{ ...own, output: item.output, ending: item.ending }];
    if (!call.isCertain && recordedTools.has(recordedAs(call.tool))) return [];
    return [{ ...own, ending: endingWithoutRecord(call, ending, written.length === 1) }];
  });
  return [...calls, ...spare.map((item) => ({ ...item, text }))];
}

/** A command whose whole argument is computed is still a command. */
function withArguments(call: ScriptCall): ScriptCall {
  return isShellTool(call.tool) && !isObject(call.input) ? { ...call, input: { cmd: call.input } } : call;
}

/** A failed patch throws and so fails its script. A failed command only returns its exit code. */
function endingWithoutRecord(
  call: ScriptCall,
  ofScript: Ending | undefined,
  isAlone: boolean,
): Ending | undefined {
  if (ofScript === undefined) return undefined;
  if (ofScript.outcome !== "ok") return isAlone || call.tool === "apply_patch" ? ofScript : undefined;
  return isShellTool(call.tool) || !call.isCertain ? undefined : ofScript;
}
