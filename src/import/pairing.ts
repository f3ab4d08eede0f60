// Finds the recorded call, if any, that a transcript's call is. One pairing serves one session of one file.
import type { Entry } from "../agents/transcripts.ts";
import { entryOf } from "../base/collections.ts";
import type { KnownCall, RecordedSession } from "./recorded.ts";
import type { Writer } from "./writer.ts";

/** Providers' ids are random and longer. Local and scripted models count from `call_1` in every session. */
const UNIQUE_ID_LENGTH = 20;

export function isUniqueId(id: string | undefined): boolean {
  return id !== undefined && id.length >= UNIQUE_ID_LENGTH;
}

export class CallPairing {
  readonly #recorded: RecordedSession;
  readonly #writer: Writer;
  /** The calls that earlier entries of this file were, with each entry's own time. */
  readonly #taken = new Map<KnownCall, number | undefined>();
  readonly #untakenByInput = new Map<string, KnownCall[]>();

  constructor(recorded: RecordedSession, writer: Writer) {
    this.#recorded = recorded;
    this.#writer = writer;
  }

  /** `inputKey` is a function because it is costly, and a call with a unique id is found without it. */
  find(entry: Entry, time: number, inputKey: () => string): KnownCall | undefined {
    const namesakes = entry.callId === undefined ? [] : (this.#recorded.callsById.get(entry.callId) ?? []);
    const own = isUniqueId(entry.callId) ? namesakes[0] : this.#byShortId(entry, namesakes, inputKey());
    return own ?? this.#byInput(entry, inputKey()) ?? this.#elsewhere(entry, time, inputKey());
  }

  take(call: KnownCall, entry: Entry): void {
    this.#taken.set(call, entry.time);
  }

  #byShortId(entry: Entry, namesakes: readonly KnownCall[], inputKey: string): KnownCall | undefined {
    const isAlike = (call: KnownCall): boolean =>
      call.inputKey === inputKey && (call.source === "live" || call.subagent === entry.subagent);
    const isRewritten = (call: KnownCall): boolean =>
      entry.time !== undefined && this.#taken.get(call) === entry.time;
    return (
      namesakes.find((call) => isAlike(call) && (!this.#taken.has(call) || isRewritten(call))) ??
      // A live call may have another input, since an agent may fill in default arguments for its hooks.
      namesakes.find((call) => call.source === "live" && !this.#taken.has(call))
    );
  }

  /** Where one side has no id, the nth call with this input is the nth recorded one. */
  #byInput(entry: Entry, inputKey: string): KnownCall | undefined {
    const recorded = this.#recorded.callsByInput.get(inputKey);
    if (!recorded) return undefined;
    const untaken = entryOf(this.#untakenByInput, inputKey, () => [...recorded]);
    while (untaken[0] && this.#taken.has(untaken[0])) untaken.shift();
    const mayBe = (call: KnownCall): boolean =>
      !this.#taken.has(call) &&
      (call.callId === undefined || entry.callId === undefined || entry.isIdUnknownToHooks === true);
    return (
      untaken.find((call) => mayBe(call) && call.subagent === entry.subagent) ??
      untaken.find((call) => mayBe(call) && call.source === "live")
    );
  }

  /** Looks in the session that this one was forked from, and among what the hook has recorded just now. */
  #elsewhere(entry: Entry, time: number, inputKey: string): KnownCall | undefined {
    if (entry.callId === undefined) return undefined;
    const { agent, session } = this.#recorded.name;
    const isUnique = isUniqueId(entry.callId);
    const isSame = (call: KnownCall): boolean =>
      call.session === session
        ? isUnique
        : call.inputKey === inputKey && (isUnique || entry.isCopy === true || call.time === time);
    return this.#writer.findCall(agent, entry.callId, isSame);
  }
}
