// What `status` says about the records. Nothing here depends on the size of a log.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { messageOf } from "../event/errors.ts";
import type { Home } from "../home/home.ts";
import type { Project } from "../home/projects.ts";
import type { Header } from "../log/rows.ts";
import { Spool } from "./live/spool.ts";
import { cacheFileIn, hasLog, logFileIn, Store } from "./store.ts";

export interface LastEvent {
  readonly agent: string;
  readonly seq: number;
  readonly time: number;
  readonly kind: Header["kind"];
}

export interface LogHealth {
  readonly events: number;
  /** Of the log and its projections. */
  readonly bytes: number;
  /** Events that wait in the spool, since the log could not be written. */
  readonly spooled: number;
  /** The latest live event of each agent that has any. */
  readonly lastEvents: readonly LastEvent[];
  /** Why the log cannot be read or written. */
  readonly problem: string | undefined;
}

function canWrite(file: string): boolean {
  try {
    if (existsSync(file)) accessSync(file, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

export function isHomeWritable(home: Home): boolean {
  return canWrite(home.folder);
}

function readLog(folder: string): Pick<LogHealth, "events" | "lastEvents" | "problem"> {
  if (!hasLog(folder)) return { events: 0, lastEvents: [], problem: undefined };
  let store: Store | undefined;
  try {
    store = Store.open(folder, 1000);
    const lastEvents = store.log
      .latestOfEachAgent()
      .map(({ agent, seq, time, kind }) => ({ agent, seq, time, kind }));
    const isWritable = canWrite(folder) && canWrite(logFileIn(folder));
    return {
      events: store.log.head().seq,
      lastEvents,
      problem: isWritable ? undefined : `${logFileIn(folder)} is read-only.`,
    };
  } catch (error) {
    return { events: 0, lastEvents: [], problem: messageOf(error) };
  } finally {
    store?.close();
  }
}

export function logHealth({ folder }: Project): LogHealth {
  const files = [logFileIn(folder), `${logFileIn(folder)}-wal`, cacheFileIn(folder)];
  const bytes = files.reduce(
    (total, file) => total + (statSync(file, { throwIfNoEntry: false })?.size ?? 0),
    0,
  );
  return { ...readLog(folder), bytes, spooled: new Spool(folder).names().length };
}
