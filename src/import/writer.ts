import type { Action } from "../event/action.ts";
import type { EventDraft } from "../event/event.schema.ts";
import type { SessionName } from "../log/log.ts";
import type { Store } from "../store/store.ts";
import { appendTo } from "../base/collections.ts";
import { Ledger, noteResult, type KnownCall } from "./ledger.ts";

export interface Addition {
  readonly draft: { -readonly [Key in keyof EventDraft]: EventDraft[Key] };
  readonly actions?: readonly Action[] | undefined;
  /** The call that this event is, or that it is about. */
  readonly call?: KnownCall | undefined;
}

/** One block of cached steps, and some milliseconds of the write lock: a live hook never waits long. */
const BATCH_EVENTS = 512;

/** Appends to one project's log in batches, and answers as if the waiting events were in it already. */
export class Writer {
  readonly store: Store;
  #waiting: Addition[] = [];
  readonly #waitingCalls = new Map<string, KnownCall[]>();
  #latestLedger: Ledger | undefined;
  #promptKeys: Set<string> | undefined;

  constructor(store: Store) {
    this.store = store;
  }

  /** A session's files are read one after another, so the latest ledger is the one worth keeping. */
  ledgerOf(name: SessionName): Ledger {
    const latest = this.#latestLedger;
    if (latest?.name.session === name.session && latest.name.agent === name.agent) return latest;
    if (this.#waiting.some(({ draft }) => draft.session === name.session)) this.flush();
    return (this.#latestLedger = new Ledger(this.store.log, name));
  }

  /** In any session, as the log has them now. */
  callsWithId(agent: string, callId: string): KnownCall[] {
    return [
      ...(this.#waitingCalls.get(`${agent} ${callId}`) ?? []),
      ...this.store.log.callsWithId(agent, callId),
    ];
  }

  /** Fills in the outcome of a call that `callsWithId` gave. */
  loadOutcome(call: KnownCall): void {
    if (call.seq === undefined) return;
    if (this.#waiting.some(({ draft, call: about }) => draft.kind === "result" && about?.seq === call.seq))
      this.flush();
    for (const result of this.store.log.about(call.seq, "result")) noteResult(call, result);
  }

  /** Those of the imported prompts of every session. */
  get promptKeys(): Set<string> {
    const query = "SELECT input_key FROM events WHERE kind = 'prompt' AND source = 'imported'";
    return (this.#promptKeys ??= new Set(this.store.log.connection.rows<[string]>(query).flat()));
  }

  add(addition: Addition): void {
    const { draft, call } = addition;
    this.#waiting.push(addition);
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
