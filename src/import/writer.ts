import type { Action } from "../event/action.ts";
import type { Event, EventDraft } from "../event/event.schema.ts";
import type { SessionName } from "../log/log.ts";
import { sessionEventsWithSecrets } from "../log/secrets.ts";
import type { Store } from "../store/store.ts";
import { appendTo } from "../base/collections.ts";
import { RecordedSession, noteResult, type KnownEvent, type RecordedEvent } from "./recorded.ts";

export interface WaitingEvent {
  readonly draft: Omit<EventDraft, "about"> & { about: number | undefined };
  readonly actions?: readonly Action[] | undefined;
  /** The call that this event is, or the event that it is about. */
  readonly call?: KnownEvent | undefined;
}

/** A batch fills one block of cached steps, and holds the write lock so briefly that no hook waits long. */
const BATCH_EVENTS = 512;

/** Appends to one project's log in batches, and answers as if the waiting events were in it already. */
export class Writer {
  readonly store: Store;
  #waiting: WaitingEvent[] = [];
  readonly #waitingCalls = new Map<string, KnownEvent[]>();
  #latestSession: RecordedSession | undefined;
  #promptKeys: Set<string> | undefined;

  constructor(store: Store) {
    this.store = store;
  }

  /** A session's files are read one after another, so only the latest session is kept at hand. */
  recordedSession(name: SessionName): RecordedSession {
    const latest = this.#latestSession;
    if (latest?.name.session === name.session && latest.name.agent === name.agent) return latest;
    if (this.#waiting.some(({ draft }) => draft.session === name.session)) this.flush();
    const secrets = sessionEventsWithSecrets(this.store.log, name, 0).flatMap(
      ({ facts }) => facts.secrets ?? [],
    );
    return (this.#latestSession = new RecordedSession(name, this.#eventsOf(name), secrets));
  }

  #eventsOf(name: SessionName): RecordedEvent[] {
    const { log } = this.store;
    const live = Array.from(log.sessionEvents(name, "live"), ({ payload: _payload, facts, ...header }) => ({
      ...header,
      tokens: facts.tokens,
    }));
    const imported = log
      .sessionHeaders(name, "imported")
      .map((header) =>
        header.kind === "tokens" ? { ...header, tokens: log.event(header.seq)?.facts.tokens } : header,
      );
    return [...live, ...imported].sort((a, b) => a.seq - b.seq);
  }

  event(seq: number): Event | undefined {
    return this.store.log.event(seq);
  }

  /** Whether the call, or any result that it has so far, was erased. */
  isErased({ seq }: KnownEvent): boolean {
    const { log } = this.store;
    return (
      seq !== undefined && [{ seq }, ...log.about(seq, "result")].some((event) => !log.hasBody(event.seq))
    );
  }

  /** A call with this id in any session, with its outcome as the log has it now. */
  findCall(agent: string, callId: string, fits: (call: KnownEvent) => boolean): KnownEvent | undefined {
    const { log } = this.store;
    const call: KnownEvent | undefined =
      this.#waitingCalls.get(`${agent} ${callId}`)?.find(fits) ?? log.callsWithId(agent, callId).find(fits);
    if (call?.seq === undefined) return call;
    if (this.#waiting.some((waiting) => waiting.call?.seq === call.seq)) this.flush();
    for (const result of log.about(call.seq, "result")) noteResult(call, result);
    return call;
  }

  /** The `inputKey` of every imported prompt, in any session. */
  get promptKeys(): Set<string> {
    const query = "SELECT input_key FROM events WHERE kind = 'prompt' AND source = 'imported'";
    return (this.#promptKeys ??= new Set(this.store.log.connection.column<string>(query)));
  }

  add(event: WaitingEvent): void {
    const { draft, call } = event;
    this.#waiting.push(event);
    if (draft.kind === "call" && call) appendTo(this.#waitingCalls, `${draft.agent} ${draft.callId}`, call);
    if (this.#waiting.length >= BATCH_EVENTS) this.flush();
  }

  flush(): void {
    const waiting = this.#waiting;
    if (waiting.length === 0) return;
    this.#waiting = [];
    this.#waitingCalls.clear();
    this.store.write(() => {
      for (const { draft, actions, call } of waiting) {
        if (draft.kind !== "call") draft.about = call?.seq;
        const { seq } = this.store.append(draft, actions);
        if (draft.kind === "call" && call) call.seq = seq;
      }
    });
    this.store.projectWhenDue();
  }

  finish(): void {
    this.flush();
    this.store.project();
  }
}
