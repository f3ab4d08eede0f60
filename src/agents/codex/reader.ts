import {
  asNumber,
  asObject,
  asText,
  isObject,
  parseJson,
  type Json,
  type JsonObject,
} from "../../base/json.ts";
import { isKnown } from "../../event/partial-text.ts";
import { isWithin, toPosixPath } from "../../base/path.ts";
import type { Reading } from "../agent.ts";
import { timeOf } from "../shared/entries.ts";
import { textOf } from "../shared/values.ts";
import type { Entry, Skipped } from "../transcripts.ts";
import { branchAfter } from "./branch.ts";
import { Calls } from "./calls.ts";
import { itemIn } from "./items.ts";
import { isInjected } from "./prompts.ts";
import { commandOf } from "./script-calls.ts";
import { tokensOf } from "./tokens.ts";
import { isShellTool } from "./tools.ts";

const BOOKKEEPING = new Set([
  "compacted",
  "inter_agent_communication_metadata",
  "token_usage_record",
  "world_state",
]);

/** Turns the records of one rollout into entries. */
export class RolloutReader {
  readonly #skipped: Skipped;
  readonly #calls = new Calls((reading, time) => this.#add(reading, time));
  #entries: Entry[] = [];
  #thread: string | undefined;
  #session: string;
  #subagent: string | undefined;
  #subagentType: string | undefined;
  #time: number | undefined;
  #cwd: string | undefined;
  #model: string | undefined;
  #branch: string | undefined;
  #remote: string | undefined;
  #permissionMode: string | undefined;
  /** A fork begins with a copy of its parent's records. */
  #isCopy = false;
  /** Prompts and token counts have no ids. Their turn and their place in it are the same in every copy. */
  #turn = "";
  #promptsInTurn = 0;
  #searchesInTurn = 0;
  #totalTokens: number | undefined;
  /** Old versions mark no turns: there, a turn ends with an answer that no call follows. */
  #marksTurns = false;
  #hasAnswered = false;

  constructor(fileName: string, skipped: Skipped) {
    this.#session = fileName;
    this.#skipped = skipped;
  }

  read(record: JsonObject): Entry[] {
    this.#entries = [];
    this.#time = timeOf(record.timestamp);
    const payload = asObject(record.payload);
    if (record.type === "response_item") this.#readResponseItem(payload);
    else if (record.type === "event_msg") this.#readEvent(payload);
    else if (record.type === "session_meta") this.#readMeta(payload);
    else if (record.type === "turn_context") this.#readContext(payload);
    else if (!BOOKKEEPING.has(asText(record.type) ?? "")) this.#skipped.unknownRecords += 1;
    return this.#entries;
  }

  finish(): Entry[] {
    this.#entries = [];
    this.#calls.finish();
    if (this.#hasAnswered) this.#endTurn();
    return this.#entries;
  }

  #add(reading: Reading & { recordId?: string }, time = this.#time): void {
    const workdir = asText(asObject(reading.input).workdir) ?? "";
    // As in hooks, a command's folder is the one that it names.
    const cwd = toPosixPath(workdir).startsWith("/") && isKnown(workdir) ? workdir : this.#cwd;
    const isElsewhere = cwd !== this.#cwd && !isWithin(toPosixPath(this.#cwd ?? ""), toPosixPath(cwd ?? ""));
    this.#entries.push({
      session: this.#session,
      subagent: this.#isCopy ? undefined : this.#subagent,
      subagentType: this.#isCopy ? undefined : this.#subagentType,
      time,
      isCopy: this.#isCopy,
      isIdUnknownToHooks: reading.callId?.includes("#"),
      cwd,
      branch: isElsewhere ? undefined : this.#branch,
      remote: this.#remote,
      permissionMode: reading.kind === "call" ? this.#permissionMode : undefined,
      ...reading,
    });
    if (reading.tool === undefined || isElsewhere) return;
    this.#branch = branchAfter(
      commandOf({ tool: reading.tool, input: reading.input ?? null }) ?? "",
      this.#branch,
    );
  }

  #readContext({ cwd, model, approval_policy: policy }: JsonObject): void {
    this.#model = asText(model) ?? this.#model;
    this.#cwd = asText(cwd) ?? this.#cwd;
    if (policy !== undefined) this.#permissionMode = policy === "never" ? "bypassPermissions" : "default";
  }

  #readMeta(meta: JsonObject): void {
    const id = asText(meta.id) ?? this.#session;
    const isFirst = this.#thread === undefined;
    this.#thread ??= id;
    if (!this.#marksTurns && (isFirst || id !== this.#thread)) this.#turn = id;
    if (id !== this.#thread) return void (this.#isCopy = true);
    this.#cwd = asText(meta.cwd) ?? this.#cwd;
    const git = asObject(meta.git);
    this.#branch = asText(git.branch) ?? (git.commit_hash === undefined ? undefined : "");
    this.#remote = asText(git.repository_url) ?? this.#remote;
    if (!isFirst) return;
    const spawn = asObject(asObject(asObject(meta.source).subagent).thread_spawn);
    const parent = asText(meta.parent_thread_id) ?? asText(spawn.parent_thread_id);
    const isSubagent = parent !== undefined || asObject(meta.source).subagent !== undefined;
    const root = meta.session_id === id ? undefined : asText(meta.session_id);
    this.#session = isSubagent ? (root ?? parent ?? id) : id;
    this.#subagent = isSubagent ? id : undefined;
    this.#subagentType = asText(spawn.agent_role);
    this.#add({ kind: "session-start" });
  }

  #readResponseItem(item: JsonObject): void {
    const id = asText(item.call_id) ?? asText(item.id);
    if (item.type === "message" && item.role === "assistant") this.#hasAnswered = !this.#marksTurns;
    if (item.type === "web_search_call") this.#addSearch(item);
    if (id === undefined) return;
    if (item.type === "function_call_output" || item.type === "custom_tool_call_output") {
      return this.#calls.answer(id, item.output);
    }
    const call = callIn(item);
    if (call === undefined) return;
    this.#hasAnswered = false;
    this.#calls.begin(id, call.tool, this.#withShell(call.tool, call.input), this.#time);
  }

  /** On Windows, a command that names no shell goes to PowerShell. */
  #withShell(tool: string, input: Json): Json {
    const isWindows = this.#cwd !== undefined && toPosixPath(this.#cwd) !== this.#cwd;
    return isWindows && isShellTool(tool) && isObject(input) ? { shell: "powershell", ...input } : input;
  }

  #addSearch(item: JsonObject): void {
    const callId = asText(item.id) ?? `${this.#turn}:search:${++this.#searchesInTurn}`;
    this.#add({ kind: "call", callId, tool: "web_search", input: item.action ?? {} });
    this.#add({ kind: "result", callId, ending: { outcome: item.status === "failed" ? "failed" : "ok" } });
  }

  #readEvent(event: JsonObject): void {
    const item = asObject(event.item);
    if (event.type === "token_count") this.#addTokens(asObject(event.info));
    else if (event.type === "task_started") this.#startTurn(asText(event.turn_id));
    else if (event.type === "task_complete") this.#endTurn();
    else if (event.type === "turn_aborted") this.#abortTurn();
    else if (event.type === "user_message") this.#addPrompt(asText(event.message) ?? "");
    else if (event.type === "item_completed" && item.type === "UserMessage") {
      this.#addPrompt(textOf(item.content));
    } else {
      const finished = itemIn(event);
      if (finished) this.#calls.record(finished);
    }
  }

  #startTurn(turn: string | undefined): void {
    if (turn === undefined) return;
    this.#marksTurns = true;
    this.#turn = turn;
    this.#promptsInTurn = this.#searchesInTurn = 0;
    // Both ids begin with their time, so a copied turn sorts before the fork.
    if (turn > (this.#thread ?? "")) this.#isCopy = false;
  }

  #abortTurn(): void {
    this.#calls.endTurn();
    this.#hasAnswered = false;
  }

  #endTurn(): void {
    this.#abortTurn();
    if (this.#subagent === undefined)
      this.#add({ kind: "turn-end", recordId: `${this.#turn}:${this.#promptsInTurn}` });
  }

  #addPrompt(prompt: string): void {
    if (this.#hasAnswered) this.#endTurn();
    const recordId = `${this.#turn}:${++this.#promptsInTurn}`;
    if (this.#subagent === undefined && !isInjected(prompt)) this.#add({ kind: "prompt", recordId, prompt });
  }

  #addTokens(info: JsonObject): void {
    const total = asNumber(asObject(info.total_token_usage).total_tokens);
    const tokens = tokensOf(info.last_token_usage);
    if (tokens === undefined || (total !== undefined && total === this.#totalTokens)) return;
    this.#totalTokens = total;
    this.#add({
      kind: "tokens",
      recordId: total === undefined ? undefined : `${this.#turn}:${total}`,
      tokens,
      model: this.#model,
    });
  }
}

function callIn(item: JsonObject): { tool: string; input: Json } | undefined {
  if (item.type === "local_shell_call") {
    const action = asObject(item.action);
    return { tool: "local_shell", input: { command: action.command, workdir: action.working_directory } };
  }
  const name = asText(item.name);
  if (name === undefined) return undefined;
  const namespace = asText(item.namespace) ?? "";
  const tool = namespace.startsWith("mcp__")
    ? `${namespace.replace(/_+$/, "")}__${name.replace(/^_+/, "")}`
    : name;
  if (item.type === "custom_tool_call") return { tool, input: item.input ?? "" };
  if (item.type !== "function_call") return undefined;
  const text = asText(item.arguments);
  return { tool, input: text === undefined ? (item.arguments ?? {}) : (parseJson(text) ?? text) };
}
