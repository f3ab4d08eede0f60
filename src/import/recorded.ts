// What a project's log holds of one session, so that import adds only what it lacks.
import { appendTo, Counter } from "../base/collections.ts";
import type { EventKind, Outcome } from "../event/vocabulary.ts";
import type { Log, SessionName } from "../log/log.ts";
import type { Header } from "../log/rows.ts";
import { outcomeAfter } from "../store/projection.ts";

/** A call that is in the log, or on its way there. */
export interface KnownCall extends Pick<
  Header,
  "session" | "subagent" | "callId" | "inputKey" | "time" | "source" | "given"
> {
  /** Undefined until it is written. */
  seq: number | undefined;
  /** Undefined while it has no result. */
  outcome?: Outcome | undefined;
  hasImportedResult?: boolean;
}

export function noteResult(call: KnownCall, result: Pick<Header, "outcome" | "source">): void {
  call.outcome = outcomeAfter(call.outcome, result.outcome);
  call.hasImportedResult ||= result.source === "imported";
}

export class RecordedSession {
  readonly name: SessionName;
  readonly callsById = new Map<string, KnownCall[]>();
  /** The calls that may have to be found by their input: those of the hook, and those without an id. */
  readonly callsByInput = new Map<string, KnownCall[]>();
  readonly livePrompts: Header[];
  readonly hasLiveEvents: boolean;
  /** How many imported events, other than calls and results, there are of each `<kind> <inputKey>`. */
  readonly imported = new Counter();
  /** How many events of each kind the hook recorded. */
  readonly #live = new Counter();
  readonly #paired = new Counter();

  /** An erased event keeps its header, so it is still found here and is never imported again. */
  constructor(log: Log, name: SessionName) {
    const live = Array.from(log.sessionEvents(name, "live"), ({ payload: _payload, facts, ...header }) => {
      this.#live.add(header.kind);
      if (header.kind !== "tokens" && facts.tokens) this.#live.add("tokens");
      return header;
    });
    this.name = name;
    this.livePrompts = live.filter(({ kind }) => kind === "prompt");
    this.hasLiveEvents = live.length > 0;
    const calls = new Map<number | undefined, KnownCall>();
    for (const header of [...live, ...log.sessionHeaders(name, "imported")].sort((a, b) => a.seq - b.seq)) {
      const about = calls.get(header.about);
      if (header.kind === "call")
        calls.set(header.seq, about ? Object.assign(about, header) : this.addCall(header));
      else if (header.kind === "result" && about) noteResult(about, header);
      else if (header.source === "imported") this.imported.add(`${header.kind} ${header.inputKey}`);
    }
  }

  /** Pairs the nth entry of a kind, over all the session's files, with the nth that the hook recorded. */
  pairWithLive(kind: EventKind): boolean {
    return this.#paired.add(kind) <= this.#live.get(kind);
  }

  addCall(call: KnownCall): KnownCall {
    appendTo(this.callsById, call.callId, call);
    if (call.source === "live" || call.callId === undefined) appendTo(this.callsByInput, call.inputKey, call);
    return call;
  }
}
