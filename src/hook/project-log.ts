// One project's log as the hook writes it: it waits for the lock, and commits together what arrives together.
import { isBusy } from "../log/sqlite.ts";
import { LiveState } from "../store/live/live-state.ts";
import { drainSpool, Spool } from "../store/live/spool.ts";
import { Store } from "../store/store.ts";
import type { Recorded } from "./commit.ts";

type Work = (store: Store, state: LiveState) => Recorded;

/** One wait for the write lock. Cline gives a hook three seconds in all. */
const LOCK_WAIT_MS = 250;
/** A lock whose holder commits nothing for this long is taken to be stuck. */
const STUCK_AFTER_MS = 1500;
/** While other hooks do commit, the lock is only contended, and waiting keeps a `limit` exact. */
const LONGEST_WAIT_MS = 8000;
const LIVE_STATE = { firstSaveAfter: 1, saveEvery: 64, budgetMs: 4000 };
const MAX_OPEN_LOGS = 16;

/** The logs that this process holds open, the least recently used first. */
const openLogs = new Set<ProjectLog>();

export class ProjectLog {
  readonly folder: string;
  readonly spool: Spool;
  #open: { readonly store: Store; readonly state: LiveState } | undefined;
  /** The last write was rolled back, so what is in memory may be ahead of the disk. */
  #hasFailed = false;
  #batch: { readonly works: Work[]; readonly committed: Promise<Recorded[]> } | undefined;

  constructor(folder: string) {
    this.folder = folder;
    this.spool = new Spool(folder);
  }

  /** Undefined if the log could not be opened. */
  get store(): Store | undefined {
    return this.#open?.store;
  }

  #opened(): { readonly store: Store; readonly state: LiveState } {
    if (this.store?.log.connection.isOrphaned) this.close();
    const store = this.store ?? Store.open(this.folder, LOCK_WAIT_MS);
    this.#open ??= { store, state: new LiveState(store, LIVE_STATE) };
    openLogs.delete(this);
    openLogs.add(this);
    if (openLogs.size > MAX_OPEN_LOGS) openLogs.values().next().value?.close();
    return this.#open;
  }

  #commitPatiently(works: readonly Work[]): Recorded[] {
    if (this.#hasFailed) this.close();
    const started = Date.now();
    let progress = { seq: -1, time: started };
    for (;;) {
      try {
        const { store, state } = this.#opened();
        store.refresh();
        drainSpool(store, this.spool);
        return store.write(() => works.map((work) => work(store, state)));
      } catch (error) {
        if (!isBusy(error)) throw error;
        const now = Date.now();
        const seq = this.store?.log.head().seq ?? -1;
        const hasMoved = seq !== progress.seq && progress.seq !== -1;
        progress = { seq, time: hasMoved ? now : progress.time };
        // Events in the spool say that an earlier hook has already waited in vain.
        const isStuck = now - progress.time > STUCK_AFTER_MS || (!hasMoved && this.spool.names().length > 0);
        if (isStuck || now - started > LONGEST_WAIT_MS) throw error;
      }
    }
  }

  async #commitSoon(works: readonly Work[]): Promise<Recorded[]> {
    await new Promise((resolve) => setImmediate(resolve));
    this.#batch = undefined;
    try {
      return this.#commitPatiently(works);
    } catch (error) {
      if (process.env.HINDCAST_DEBUG) console.error(error);
      this.#hasFailed = true;
      throw error;
    }
  }

  /**
   * Runs `work` under the write lock, and resolves once it is on disk. All work that is handed in during
   * one turn of the event loop shares a transaction, and so one wait for the disk.
   */
  async write(work: Work): Promise<Recorded> {
    const works = this.#batch?.works ?? [];
    this.#batch ??= { works, committed: this.#commitSoon(works) };
    const index = works.push(work) - 1;
    return (await this.#batch.committed)[index] as Recorded;
  }

  tidy(): void {
    try {
      if (this.#hasFailed) this.close();
      this.store?.projectWhenDue();
    } catch {
      // The next reader packs what is left.
    }
  }

  close(): void {
    this.store?.close();
    this.#open = undefined;
    this.#hasFailed = false;
    openLogs.delete(this);
  }
}
