// Finds the recorded call, if any, that a transcript's call is. One pairing serves one session of one file.
import type { Entry } from "../agents/transcripts.ts";
import type { KnownCall, Ledger } from "./ledger.ts";
import type { Writer } from "./writer.ts";

/** Providers' ids are random and longer. Local and scripted models count from `call_1` in every session. */
const UNIQUE_ID_LENGTH = 20;

export function isUniqueId(id: string | undefined): boolean {
  return id !== undefined && id.length >= UNIQUE_ID_LENGTH;
}

export class CallPairing {
  readonly #ledger: Ledger;
  readonly #writer: Writer;
  /** The calls that earlier entries of this file were, with each entry's own time. */
  readonly #taken = new Map<KnownCall, number | undefined>();
  readonly #untakenByInput = new Map<string, KnownCall[]>();

  constructor(ledger: Ledger, writer: Writer) {
    this.#ledger = ledger;
    this.#writer = writer;
  }

  /** `inputKey` is costly, and not needed for a call that the session has under a unique id. */
  find(entry: Entry, time: number, inputKey: () => string): KnownCall | undefined {
    const namesakes = entry.callId === undefined ? [] : (this.#ledger.callsById.get(entry.callId) ?? []);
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
      // An agent may fill in default arguments for its hooks.
      namesakes.find((call) => call.source === "live" && !this.#taken.has(call))
    );
  }

  /** The nth call with this input is the nth recorded one, where ids cannot say. */
  #byInput(entry: Entry, inputKey: string): KnownCall | undefined {
    const recorded = this.#ledger.callsByInput.get(inputKey);
    if (!recorded) return undefined;
    const untaken = this.#untakenByInput.get(inputKey) ?? [...recorded];
    this.#untakenByInput.set(inputKey, untaken);
    while (untaken[0] && this.#taken.has(untaken[0])) untaken.shift();
    const mayBe = (call: KnownCall): boolean =>
      !this.#taken.has(call) &&
      (call.callId === undefined || entry.callId === undefined || entry.isIdUnknownToHooks === true);
    return (
      untaken.find((call) => mayBe(call) && call.subagent === entry.subagent) ??
      untaken.find((call) => mayBe(call) && call.source === "live")
    );
  }

  /** In the session that this one was forked from, or just now recorded by the hook. */
  #elsewhere(entry: Entry, time: number, inputKey: string): KnownCall | undefined {
    if (entry.callId === undefined) return undefined;
    const { agent, session } = this.#ledger.name;
    const isUnique = isUniqueId(entry.callId);
    const isSame = (call: KnownCall): boolean =>
      call.session === session
        ? isUnique
        : call.inputKey === inputKey && (isUnique || entry.isCopy === true || call.time === time);
    const call = this.#writer.callsWithId(agent, entry.callId).find(isSame);
    if (call) this.#writer.loadOutcome(call);
    return call;
  }
}
