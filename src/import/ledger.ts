// What a project's log holds of one session, so that import adds only what it lacks.
import type { Event } from "../event/event.schema.ts";
import type { EventKind, Outcome } from "../event/vocabulary.ts";
import type { Log, SessionName } from "../log/log.ts";
import type { Header } from "../log/rows.ts";
import { appendTo, Counter } from "../base/collections.ts";

/** A call that is in the log, or on its way there. */
export interface KnownCall extends Pick<
  Header,
  "session" | "subagent" | "callId" | "inputKey" | "time" | "source" | "given"
> {
  /** Undefined until it is written. */
  seq: number | undefined;
  /** The best that its results say. */
  outcome?: Outcome | undefined;
  hasImportedResult?: boolean;
}

export function noteResult(call: KnownCall, { outcome, source }: Pick<Header, "outcome" | "source">): void {
  if (outcome !== "unknown" || call.outcome === undefined) call.outcome = outcome;
  if (source === "imported") call.hasImportedResult = true;
}

export class Ledger {
  readonly name: SessionName;
  readonly callsById = new Map<string, KnownCall[]>();
  /** The calls that may have to be known by their input: those of the hook, and those without an id. */
  readonly callsByInput = new Map<string, KnownCall[]>();
  readonly livePrompts: Header[] = [];
  /** How many events of each kind the hook recorded. */
  readonly #live = new Counter();
  readonly #paired = new Counter();
  /** How many imported events, other than calls and results, have each `markOf`. */
  readonly imported = new Counter();
  hasLiveEvents = false;

  /** Headers outlive erasure, so an erased event is still known and never comes back. */
  constructor(log: Log, name: SessionName) {
    this.name = name;
    const live = Array.from(log.sessionEvents(name, "live"), (event) => this.#noteLive(event));
    const calls = new Map<number | undefined, KnownCall>();
    const headers = [...live, ...log.sessionHeaders(name, "imported")].sort((a, b) => a.seq - b.seq);
    for (const header of headers) {
      const about = calls.get(header.about);
      if (header.kind === "call")
        calls.set(header.seq, about ? Object.assign(about, header) : this.addCall(header));
      else if (header.kind === "result" && about) noteResult(about, header);
      else if (header.source === "imported") this.imported.add(markOf(header.kind, header.inputKey));
    }
  }

  #noteLive({ payload: _payload, facts, ...header }: Event): Header {
    this.hasLiveEvents = true;
    this.#live.add(header.kind);
    if (header.kind !== "tokens" && facts.tokens) this.#live.add("tokens");
    if (header.kind === "prompt") this.livePrompts.push(header);
    return header;
  }

  /** The nth of a kind, over all the session's files, is the nth that the hook recorded, if it has as many. */
  pairWithLive(kind: EventKind): boolean {
    return this.#paired.add(kind) <= this.#live.get(kind);
  }

  addCall(call: KnownCall): KnownCall {
    appendTo(this.callsById, call.callId, call);
    if (call.source === "live" || call.callId === undefined) appendTo(this.callsByInput, call.inputKey, call);
    return call;
  }
}

export function markOf(kind: EventKind, inputKey: string | undefined): string {
  return `${kind} ${inputKey}`;
}
