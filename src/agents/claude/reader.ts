import { asList, asObject, asText, isObject, type Json, type JsonObject } from "../../base/json.ts";
import type { Ending } from "../agent.ts";
import type { Entry, Skipped } from "../transcripts.ts";
import { endingOfError, endingOfSuccess, finishedTask } from "./messages.ts";
import { textOf } from "../shared/values.ts";
import { timeOf } from "../shared/entries.ts";
import { tokensOf } from "./tokens.ts";
import { Turns, type TurnMark } from "./turns.ts";

/** Record types that are known to hold no call, result, prompt or token count. */
export const BOOKKEEPING = new Set(
  `agent-color agent-name agent-setting ai-title api-request api-request-blob api-request-route api-request-shape
  atis-latch attachment bridge-session call-started content-replacement cost-state custom-title file-history-delta
  file-history-snapshot last-prompt mode permission-mode pr-link progress queue-operation relocated summary system tag
  tools-used worktree-state`.split(/\s+/),
);

/** When, where and by whom a record was written. */
type RecordOrigin = Pick<Entry, "session" | "subagent" | "subagentType" | "time" | "cwd" | "branch">;

interface Result {
  readonly block: JsonObject;
  readonly record: JsonObject;
  readonly origin: RecordOrigin;
}

/** Turns the records of one transcript into entries. */
export class TranscriptReader {
  readonly #skipped: Skipped;
  readonly #turns = new Turns();
  /** The input of each call that has no result yet. */
  readonly #openCalls = new Map<string, Json | undefined>();
  readonly #earlyResults = new Map<string, Result>();
  /** Each agent's latest response, which may go on over further lines. */
  readonly #responses = new Map<string | undefined, Entry>();
  /** The call that started each background command. */
  readonly #backgroundTasks = new Map<string, string>();
  #session: string;
  #cwd: string | undefined;
  #permissionMode: string | undefined;
  #entries: Entry[] = [];

  constructor(fileName: string, skipped: Skipped) {
    this.#session = fileName;
    this.#skipped = skipped;
  }

  read(record: JsonObject): Entry[] {
    this.#entries = [];
    this.#session = asText(record.sessionId) ?? this.#session;
    this.#cwd = asText(record.cwd ?? record.relocatedCwd) ?? this.#cwd;
    this.#permissionMode = asText(record.permissionMode) ?? this.#permissionMode;
    if (this.#backgroundTasks.size > 0) this.#readNotification(record);
    if (record.isSidechain !== true) this.#addMarks(this.#turns.read(record));
    if (record.type === "user" || record.type === "assistant")
      this.#readMessage(record, this.#originOf(record));
    else if (record.type === "progress") this.#readProgress(record);
    else if (!BOOKKEEPING.has(asText(record.type) ?? "")) this.#skipped.unknownRecords += 1;
    return this.#entries;
  }

  finish(): Entry[] {
    this.#entries = [...this.#responses.values()];
    // Results whose calls never came are given too: the calls may be in the file that this one continues.
    for (const [callId, result] of this.#earlyResults) this.#addResult(callId, result);
    this.#addMarks(this.#turns.finish());
    return this.#entries;
  }

  #originOf(record: JsonObject): RecordOrigin {
    const branch = typeof record.gitBranch === "string" ? record.gitBranch : undefined;
    return {
      session: this.#session,
      subagent: record.isSidechain === true ? (asText(record.agentId) ?? "sidechain") : undefined,
      subagentType: record.isSidechain === true ? asText(record.attributionAgent) : undefined,
      time: timeOf(record.timestamp),
      cwd: asText(record.cwd) ?? this.#cwd,
      branch: branch === "HEAD" ? "" : branch,
    };
  }

  #addMarks(marks: readonly TurnMark[]): void {
    for (const { kind, recordId, prompt, record } of marks) {
      this.#endResponse(undefined);
      this.#entries.push({ kind, recordId, prompt, ...this.#originOf(record) });
    }
  }

  /** A background command's exit code arrives in a later notification. */
  #readNotification(record: JsonObject): void {
    const content =
      record.type === "user" ? asObject(record.message).content : asObject(record.attachment).prompt;
    const finished = finishedTask(textOf(content));
    const callId = finished && this.#backgroundTasks.get(finished.task);
    if (!finished || callId === undefined) return;
    this.#backgroundTasks.delete(finished.task);
    this.#entries.push({ kind: "result", callId, ending: finished.ending, ...this.#originOf(record) });
  }

  /** A parent's file repeats its subagents' messages, and may be the only place where they were kept. */
  #readProgress(record: JsonObject): void {
    const { message, agentId } = asObject(record.data);
    if (!isObject(message)) return;
    const origin = this.#originOf(record);
    const time = timeOf(message.timestamp) ?? origin.time;
    const task = asObject(this.#openCalls.get(asText(record.parentToolUseID) ?? ""));
    const subagent = { subagent: asText(agentId) ?? "sidechain", subagentType: asText(task.subagent_type) };
    this.#readMessage(message, { ...origin, time, ...subagent });
  }

  #readMessage(record: JsonObject, origin: RecordOrigin): void {
    const message = asObject(record.message);
    if (record.type === "assistant") this.#noteTokens(message, origin);
    for (const block of asList(message.content).filter(isObject)) {
      if (block.type === "tool_use") this.#addCall(block, origin);
      const callId = block.type === "tool_result" ? asText(block.tool_use_id) : undefined;
      if (callId === undefined) continue;
      if (this.#openCalls.has(callId)) this.#addResult(callId, { block, record, origin });
      else this.#earlyResults.set(callId, { block, record, origin });
    }
  }

  #addCall(block: JsonObject, origin: RecordOrigin): void {
    const callId = asText(block.id);
    const call = {
      callId,
      tool: asText(block.name),
      input: block.input,
      permissionMode: this.#permissionMode,
    };
    this.#entries.push({ kind: "call", ...call, ...origin });
    if (callId === undefined) return;
    this.#openCalls.set(callId, block.input);
    const early = this.#earlyResults.get(callId);
    if (early) this.#addResult(callId, early);
  }

  #addResult(callId: string, { block, record, origin }: Result): void {
    const output = textOf(block.content);
    const ending =
      block.is_error === true
        ? endingOfRefusal(endingOfError(output), asText(record.toolDenialKind))
        : endingOfSuccess(this.#openCalls.get(callId), record.toolUseResult);
    this.#entries.push({ kind: "result", callId, output, ending, ...origin });
    const task = asText(asObject(record.toolUseResult).backgroundTaskId);
    if (task !== undefined) this.#backgroundTasks.set(task, callId);
    this.#openCalls.delete(callId);
    this.#earlyResults.delete(callId);
  }

  #noteTokens(message: JsonObject, origin: RecordOrigin): void {
    const recordId = asText(message.id);
    if (recordId === undefined || this.#responses.get(origin.subagent)?.recordId !== recordId) {
      this.#endResponse(origin.subagent);
    }
    if (!isObject(message.usage) || message.model === "<synthetic>") return;
    const tokens = tokensOf(message.usage, this.#responses.get(origin.subagent)?.tokens);
    this.#responses.set(origin.subagent, {
      kind: "tokens",
      recordId,
      tokens,
      model: asText(message.model),
      ...origin,
    });
  }

  #endResponse(subagent: string | undefined): void {
    const response = this.#responses.get(subagent);
    if (response) this.#entries.push(response);
    this.#responses.delete(subagent);
  }
}

/** Recent versions say outright who refused. */
function endingOfRefusal(byText: Ending, denialKind: string | undefined): Ending {
  if (denialKind === undefined || byText.outcome !== "failed" || byText.exitCode !== undefined) return byText;
  if (denialKind === "user-rejected") return { outcome: "rejected" };
  return /^(?:automode|permission|hook)/.test(denialKind) ? { outcome: "denied" } : byText;
}
