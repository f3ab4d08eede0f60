import { asObject, asText, type Json } from "../../base/json.ts";
import type { Ending, Reading } from "../agent.ts";
import type { Item } from "./items.ts";
import { printedStatuses, readOutput, type CallOutput, type Status } from "./outputs.ts";
import { commandOf, fitsItem, isPoll, settleScript, type InnerCall, type Script } from "./script-calls.ts";
import { callsInScript } from "./script.ts";
import { isShellTool } from "./tools.ts";

/** A call whose end is not known yet. */
interface UnendedCall {
  readonly id: string;
  readonly tool: string;
  readonly input: Json;
  output: string;
  /** From Codex's own record, where that comes before the output. */
  ending?: Ending;
  isAnswered: boolean;
}

/** A poll of a long command can go on for hours. Its start is what gets stored. */
const MAX_HELD_OUTPUT = 256 * 1024;
const INNER_ID = "exec-";

/** Models write these ids as numbers or as text. */
function idOf(value: Json | undefined): string {
  return typeof value === "number" ? String(value) : (asText(value) ?? "");
}

/** Pairs a rollout's calls with their ends, which may come in a later poll or in a record of Codex's own. */
export class Calls {
  readonly #emit: (reading: Reading, time?: number) => void;
  readonly #open = new Map<string, UnendedCall>();
  /** Commands that outlived their first output, by process id. */
  readonly #processes = new Map<string, UnendedCall>();
  /** The process that each unanswered `write_stdin` asks about. */
  readonly #polls = new Map<string, string>();
  /** Unfinished scripts, by the id of the call or `wait` whose output comes next, else by their cell. */
  readonly #scripts = new Map<string, Script>();
  /** Commands of finished scripts whose own record may still come, by their text. */
  readonly #awaitingRecord = new Map<string, UnendedCall>();
  readonly #recordedTools = new Set<string>();

  constructor(emit: (reading: Reading, time?: number) => void) {
    this.#emit = emit;
  }

  begin(id: string, tool: string, input: Json, time: number | undefined): void {
    const fields = asObject(input);
    if (tool === "exec" && typeof input === "string") {
      this.#scripts.set(id, { id, time, source: input, calls: callsInScript(input), items: [], output: "" });
    } else if (tool === "wait" && "cell_id" in fields) {
      this.#moveScript(`cell ${idOf(fields.cell_id)}`, id);
    } else {
      if (tool === "write_stdin") this.#polls.set(id, idOf(fields.session_id));
      if (!isPoll(tool, input)) this.#start(id, tool, input, time);
    }
  }

  answer(id: string, raw: Json | undefined): void {
    const output = readOutput(raw);
    const script = this.#scripts.get(id);
    if (script) return this.#answerScript(id, script, output);
    const polled = this.#polls.get(id);
    this.#polls.delete(id);
    if (polled !== undefined) this.#answerPoll(polled, output);
    const call = this.#open.get(id);
    if (!call) return;
    const fallback: Ending = { outcome: isShellTool(call.tool) ? "unknown" : "ok" };
    const process = polled === undefined ? output.process : undefined;
    this.#update(call, {
      text: output.text,
      process,
      ending: output.ending ?? (process ? undefined : fallback),
    });
  }

  record(item: Item): void {
    const call = this.#open.get(item.id);
    if (call) return this.#learn(call, item);
    if (!item.id.startsWith(INNER_ID)) return;
    this.#recordedTools.add(item.tool);
    const scripts = [...this.#scripts.values()];
    const owner = scripts.findLast((script) => script.calls?.some((inner) => fitsItem(inner, item)));
    const late = owner ? undefined : this.#awaitingRecord.get(commandOf(item) ?? "");
    if (late) return this.#learn(late, item);
    const script = owner ?? scripts.at(-1);
    if (script) script.items.push(item);
    else this.#addInner({ ...item, text: "" }, undefined);
  }

  /** Scripts do not outlive their turn, though commands do. */
  endTurn(): void {
    for (const script of this.#scripts.values()) this.#settle(script, undefined);
    this.#scripts.clear();
  }

  finish(): void {
    this.endTurn();
    for (const call of this.#open.values()) {
      if (call.isAnswered || call.ending) this.#end(call, call.ending ?? { outcome: "unknown" });
    }
  }

  #start(id: string, tool: string, input: Json, time: number | undefined): UnendedCall {
    const call: UnendedCall = { id, tool, input, output: "", isAnswered: false };
    this.#open.set(id, call);
    this.#emit({ kind: "call", callId: id, tool, input }, time);
    return call;
  }

  #update(call: UnendedCall, { text, ending, process }: CallOutput): void {
    call.isAnswered = true;
    if (call.output.length < MAX_HELD_OUTPUT) call.output += text;
    const wasRefused = ending?.outcome === "rejected" || ending?.outcome === "denied";
    const known = wasRefused ? ending : (call.ending ?? ending);
    if (known) this.#end(call, known);
    else if (process !== undefined) this.#processes.set(process, call);
  }

  #learn(call: UnendedCall, { ending, output }: Item): void {
    call.ending = ending;
    if (!call.isAnswered) return;
    call.output = asText(output) ?? call.output;
    this.#end(call, ending);
  }

  #end(call: UnendedCall, ending: Ending): void {
    if (!this.#open.delete(call.id)) return;
    this.#emit({ kind: "result", callId: call.id, output: call.output, ending });
    if (this.#awaitingRecord.size > 0) this.#awaitingRecord.delete(commandOf(call) ?? "");
    call.output = "";
  }

  #answerPoll(process: string, { text, ending }: CallOutput): void {
    const call = this.#processes.get(process);
    // A poll that itself fails says nothing of the command.
    const exit = ending?.exitCode === undefined ? undefined : ending;
    if (call) this.#update(call, { text, ending: exit });
    if (exit) this.#processes.delete(process);
  }

  #moveScript(from: string, to: string): void {
    const script = this.#scripts.get(from);
    this.#scripts.delete(from);
    if (script) this.#scripts.set(to, script);
  }

  #answerScript(id: string, script: Script, { text, process, ending }: CallOutput): void {
    if (script.output.length < MAX_HELD_OUTPUT) script.output += text;
    if (process !== undefined) return this.#moveScript(id, `cell ${process}`);
    this.#scripts.delete(id);
    this.#settle(script, ending ?? { outcome: "ok" });
  }

  #settle(script: Script, ending: Ending | undefined): void {
    const calls = settleScript(script, ending, this.#recordedTools);
    const processCalls = calls.filter(({ tool }) => isShellTool(tool) || tool === "write_stdin");
    const printed = processCalls.length === 0 ? [] : printedStatuses(script.output);
    for (const call of calls) {
      const status: Status =
        printed.length === processCalls.length ? (printed[processCalls.indexOf(call)] ?? {}) : {};
      if (call.tool === "write_stdin")
        this.#answerPoll(idOf(asObject(call.input).session_id), { ...status, text: call.text });
      if (!isPoll(call.tool, call.input))
        this.#addInner({ ...call, ending: call.ending ?? status.ending }, script.time, status.process);
    }
  }

  #addInner(
    { id, tool, input, text, output, ending }: InnerCall,
    time: number | undefined,
    process?: string,
  ): void {
    const call = this.#start(id, tool, input, time);
    const mayGoOn = process !== undefined || (isShellTool(tool) && this.#recordedTools.has(tool));
    if (!ending && mayGoOn) this.#awaitingRecord.set(commandOf(call) ?? "", call);
    const fallback: Ending | undefined = mayGoOn ? undefined : { outcome: "unknown" };
    this.#update(call, { text: asText(output) ?? text, ending: ending ?? fallback, process });
  }
}
