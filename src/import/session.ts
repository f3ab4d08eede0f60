// Adds one file's entries of one session to a log, leaving out all that the log has already.
import type { Agent } from "../agents/agent.ts";
import { folderLeftBy, lastingLineOf } from "../agents/shared/shell-folder.ts";
import type { Entry } from "../agents/transcripts.ts";
import { storableName, type Header } from "../log/rows.ts";
import { importedPayloadOf } from "../step/reading.ts";
import type { Prepared, Preparer } from "../prepare/prepare.ts";
import { Counter } from "../base/collections.ts";
import { noteResult, type KnownCall, type RecordedSession } from "./recorded.ts";
import { CallPairing, isUniqueId } from "./pairing.ts";
import type { PlaceFinder } from "./places.ts";
import { timeIn, type SessionStart } from "./survey.ts";
import type { Writer } from "./writer.ts";

/** What a file was found to hold for one project. */
export interface FoundCalls {
  readonly calls: KnownCall[];
  readonly rejected: KnownCall[];
  added: number;
}

export interface SessionContext {
  readonly agent: Agent;
  readonly start: SessionStart;
  readonly placeOf: PlaceFinder;
  readonly preparer: Preparer;
  readonly writer: Writer;
  readonly found: FoundCalls;
}

interface UnansweredCall {
  readonly call: KnownCall;
  readonly entry: Entry;
  readonly isNew: boolean;
  readonly prepared: () => Prepared;
}

/** A hook may get a prompt in other words than the transcript has. Two prompts this close are then the same. */
const SAME_MOMENT_MS = 3000;

export class SessionImport {
  readonly #context: SessionContext;
  readonly #recorded: RecordedSession;
  readonly #pairing: CallPairing;
  readonly #open = new Map<string | number, UnansweredCall>();
  readonly #met = new Counter();
  readonly #unpairedPrompts: Header[];
  /** By subagent: where an earlier call left a shell that keeps its folder. */
  readonly #shellFolders = new Map<string | undefined, string>();
  #time = 0;
  // Turn ends and token counts have no ids that a hook or a fork would share. They go with the calls and
  // prompts before them: recorded live if their turn was, and a fork's copy if the latest of those was one.
  #isTurnLive: boolean;
  #isInCopy = false;

  constructor(context: SessionContext) {
    this.#context = context;
    this.#recorded = context.writer.recordedSession({
      agent: context.agent.key,
      session: storableName(context.start.session),
    });
    this.#pairing = new CallPairing(this.#recorded, context.writer);
    this.#unpairedPrompts = [...this.#recorded.livePrompts];
    this.#isTurnLive = this.#recorded.hasLiveEvents;
  }

  add(entry: Entry): void {
    this.#time = Math.max(this.#time, timeIn(entry) ?? (this.#time || this.#context.start.time));
    if (entry.kind === "call") this.#addCall(this.#inShellFolder(entry));
    else if (entry.kind === "result") this.#addResult(entry);
    else if (entry.kind === "permission") this.#addPermission(entry);
    else if (entry.kind === "prompt") this.#addPrompt(entry);
    else this.#addMarker(entry);
    if (entry.tokens && entry.kind !== "tokens") {
      const { session, subagent, time, cwd, recordId, tokens } = entry;
      this.#addMarker({ kind: "tokens", session, subagent, time, cwd, recordId, tokens });
    }
  }

  #inShellFolder(call: Entry): Entry {
    const cwd = this.#shellFolders.get(call.subagent);
    return cwd !== undefined && lastingLineOf(this.#context.agent, call) ? { ...call, cwd } : call;
  }

  #followShell(call: Entry, { ending }: Entry): void {
    const { agent, placeOf, start } = this.#context;
    const line = lastingLineOf(agent, call);
    const folder = line && folderLeftBy(line, ending, placeOf(call.cwd ?? start.cwd));
    if (folder) this.#shellFolders.set(call.subagent, folder);
  }

  #prepare(entry: Entry, ofSecretFile?: boolean): Prepared {
    const { agent, start, placeOf, preparer } = this.#context;
    const { kind, ending } = entry;
    const { cwd, root, home } = placeOf(entry.cwd ?? start.cwd);
    const place = { cwd, root, home, branch: entry.branch };
    const tokens = kind === "tokens" ? entry.tokens : undefined;
    const payload = importedPayloadOf(entry);
    const source = "imported";
    return preparer.prepare({ agent, source, kind, payload, place, ending, tokens, ofSecretFile });
  }

  /** An event about a call goes where the call is, which for a fork's copy is another session. */
  #append(entry: Entry, prepared: Prepared, inputKey: string | undefined, call?: KnownCall): void {
    const draft = {
      time: Math.max(this.#time, call?.time ?? 0),
      kind: entry.kind,
      source: "imported",
      mode: "observe",
      agent: this.#context.agent.key,
      session: call?.session ?? this.#recorded.name.session,
      subagent: call ? call.subagent : entry.subagent,
      callId: call?.callId,
      about: undefined,
      outcome: entry.ending?.outcome,
      inputKey,
      facts: prepared.facts,
      payload: prepared.payload,
    } as const;
    this.#context.writer.add({ draft, actions: prepared.actions, call });
  }

  #addCall(entry: Entry): void {
    let ready: Prepared | undefined;
    const prepared = (): Prepared => (ready ??= this.#prepare(entry));
    const recorded = this.#pairing.find(entry, this.#time, () => prepared().inputKey);
    const call = recorded ?? this.#appendCall(entry, prepared());
    this.#pairing.take(call, entry);
    this.#isTurnLive ||= call.source === "live";
    this.#isInCopy = call.session !== this.#recorded.name.session;
    const { calls } = this.#context.found;
    this.#open.set(entry.callId ?? calls.length, { call, entry, isNew: !recorded, prepared });
    calls.push(call);
  }

  #appendCall(entry: Entry, prepared: Prepared): KnownCall {
    const call = this.#recorded.addCall({
      seq: undefined,
      time: this.#time,
      source: "imported",
      session: this.#recorded.name.session,
      subagent: entry.subagent,
      callId: entry.callId,
      inputKey: prepared.inputKey,
    });
    this.#context.found.added += 1;
    this.#append(entry, prepared, prepared.inputKey, call);
    return call;
  }

  /** Which open call a result or permission is about. Without an id: the oldest with its input, else the latest. */
  #keyOfCall({ callId, tool, input }: Entry): string | number {
    if (callId !== undefined) return callId;
    const open = [...this.#open];
    const text = JSON.stringify(input);
    const alike = open.find(([, { entry }]) => entry.tool === tool && JSON.stringify(entry.input) === text);
    return (alike ?? open.at(-1))?.[0] ?? "";
  }

  #addResult(entry: Entry): void {
    const key = this.#keyOfCall(entry);
    const open = this.#open.get(key);
    this.#open.delete(key);
    if (open) this.#followShell(open.entry, entry);
    const call = open?.call ?? this.#recorded.callsById.get(entry.callId ?? "")?.at(-1);
    const { ending = { outcome: "unknown" } } = entry;
    if (!call) return;
    if (ending.outcome === "rejected") this.#context.found.rejected.push(call);
    if (call.given?.blocked || !isNews(ending.outcome, call)) return;
    // The output is kept only with a call's first result, and only if the call is at hand to say whether it is secret.
    const keepsOutput =
      open !== undefined && call.outcome === undefined && (open.isNew || !this.#isErased(call));
    const { session, time, cwd } = entry;
    const output = keepsOutput ? entry.output : undefined;
    const result: Entry = { kind: "result", session, time, cwd, tool: open?.entry.tool, output, ending };
    const prepared = this.#prepare(result, keepsOutput && open.prepared().touchesSecretFile);
    noteResult(call, { outcome: ending.outcome, source: "imported" });
    this.#append(result, prepared, undefined, call);
  }

  #isErased({ seq }: KnownCall): boolean {
    return seq !== undefined && this.#context.writer.store.log.event(seq)?.payload === null;
  }

  #addPermission(entry: Entry): void {
    const open = this.#open.get(this.#keyOfCall(entry));
    if (!open?.isNew) return;
    this.#append(entry, this.#prepare({ ...entry, input: undefined }), undefined, open.call);
  }

  #addPrompt(entry: Entry): void {
    const { preparer, writer } = this.#context;
    const prepared = this.#prepare(entry);
    const { recordId, time } = entry;
    const identity = isUniqueId(recordId) ? recordId : `${recordId} ${time} ${prepared.inputKey}`;
    const key = recordId === undefined ? prepared.inputKey : preparer.digest(`prompt ${identity}`);
    const isImported = this.#isImported(entry, key);
    const isLive = !isImported && this.#pairWithLivePrompt(prepared.inputKey);
    if (this.#recorded.livePrompts.length > 0) this.#isTurnLive = isLive;
    this.#isInCopy = !isImported && recordId !== undefined && writer.promptKeys.has(key);
    if (isImported || isLive || this.#isInCopy) return;
    if (recordId !== undefined) writer.promptKeys.add(key);
    this.#recorded.imported.add(`prompt ${key}`);
    this.#append(entry, prepared, key);
  }

  #pairWithLivePrompt(inputKey: string): boolean {
    const prompts = this.#unpairedPrompts;
    if (prompts.length === 0) return false;
    const wordless = this.#context.preparer.digest("");
    const sameWords = prompts.findIndex(
      (prompt) => prompt.inputKey === inputKey || prompt.inputKey === wordless,
    );
    const index =
      sameWords === -1
        ? prompts.findIndex(({ time }) => Math.abs(time - this.#time) < SAME_MOMENT_MS)
        : sameWords;
    return index !== -1 && prompts.splice(index, 1).length > 0;
  }

  /** The nth entry with this key and no id of its own is imported if the log has n of them. */
  #isImported({ kind, recordId }: Entry, key: string): boolean {
    const mark = `${kind} ${key}`;
    return this.#recorded.imported.get(mark) >= (recordId === undefined ? this.#met.add(mark) : 1);
  }

  #addMarker(entry: Entry): void {
    const { kind, recordId, subagent } = entry;
    const isOfSession = kind === "session-start" || kind === "session-end";
    if (isOfSession ? subagent !== undefined : this.#isInCopy) return;
    if ((isOfSession || this.#isTurnLive) && this.#recorded.pairWithLive(kind)) return;
    const identity = isUniqueId(recordId)
      ? recordId
      : `${subagent} ${recordId ?? JSON.stringify(entry.tokens)}`;
    const key = this.#context.preparer.digest(`${kind} ${identity}`);
    if (this.#isImported(entry, key)) return;
    this.#recorded.imported.add(`${kind} ${key}`);
    this.#append(entry, this.#prepare(entry), key);
  }
}

/** Whether a result adds to the log: it is the first, it settles an unknown outcome, or it corrects the hook's. */
function isNews(outcome: KnownCall["outcome"], call: KnownCall): boolean {
  if (call.outcome === undefined) return true;
  if (outcome === "unknown" || outcome === call.outcome) return false;
  return call.outcome === "unknown" || !call.hasImportedResult;
}
