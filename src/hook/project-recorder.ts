import { isBusy } from "../log/sqlite.ts";
import { withWitnessesQuoted } from "../store/live/message.ts";
import { OpenLog, type Recorded, type Submission } from "./open-log.ts";
import { Spool } from "../store/live/spool.ts";
import { setAside } from "./unstored.ts";

/** A lock whose holder commits nothing for this long is taken to be stuck. */
const STUCK_AFTER_MS = 1500;
/** While others do commit, the lock is only contended, and waiting keeps a `limit` exact. */
const LONGEST_WAIT_MS = 8000;

/** Records deliveries in one project's log, and answers them whatever state that log is in. */
export class ProjectRecorder {
  /** Undefined where not even the project's folder could be made. */
  readonly #place: { readonly folder: string; readonly spool: Spool } | undefined;
  #open: OpenLog | undefined;

  constructor(folder: string | undefined) {
    this.#place = folder === undefined ? undefined : { folder, spool: new Spool(folder) };
  }

  #commitPatiently(folder: string, spool: Spool, submissions: readonly Submission[]): Recorded[] {
    const started = Date.now();
    let progress = { seq: -1, time: started };
    for (;;) {
      try {
        if (this.#open?.store.log.connection.isOrphaned) this.close();
        return (this.#open ??= new OpenLog(folder, spool)).commit(submissions);
      } catch (error) {
        if (!isBusy(error)) throw error;
        const now = Date.now();
        const seq = this.#open?.store.log.head().seq ?? -1;
        const hasMoved = seq !== progress.seq && progress.seq !== -1;
        progress = { seq, time: hasMoved ? now : progress.time };
        // Events in the spool say that an earlier hook has already waited in vain.
        const isStuck = now - progress.time > STUCK_AFTER_MS || (!hasMoved && spool.names().length > 0);
        if (isStuck || now - started > LONGEST_WAIT_MS) throw error;
      }
    }
  }

  #quoted(recorded: Recorded): Recorded {
    const { ruling } = recorded;
    if (ruling?.reason === undefined) return recorded;
    const reason = withWitnessesQuoted(ruling.reason, (seq) =>
      this.#open?.store.projected(seq)?.steps.at(-1),
    );
    return { ...recorded, ruling: { ...ruling, reason } };
  }

  record(submissions: readonly Submission[]): Recorded[] {
    const place = this.#place;
    try {
      const recorded = place && this.#commitPatiently(place.folder, place.spool, submissions);
      if (recorded) return recorded.map((one) => this.#quoted(one));
    } catch (error) {
      if (process.env.HINDCAST_DEBUG) console.error(error);
    }
    try {
      return submissions.map((submission) => setAside(submission, { ...place, store: this.#open?.store }));
    } finally {
      // After a failed write the next delivery starts from what is really on disk.
      this.close();
    }
  }

  /** Work that can wait until the answer has gone out. */
  tidy(): void {
    try {
      this.#open?.store.projectWhenDue();
    } catch {
      // The next reader packs what is left.
    }
  }

  close(): void {
    this.#open?.store.close();
    this.#open = undefined;
  }
}
