// What `status` says about the records. While a log can be opened, nothing here depends on its size.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { sum } from "../base/collections.ts";
import { InputError, messageOf } from "../base/errors.ts";
import type { Home } from "../home/home.ts";
import type { Project } from "../home/projects.ts";
import type { Header } from "../log/rows.ts";
import { isBusy } from "../log/sqlite.ts";
import { timedApprovalsAt, type TimedApproval } from "./approvals.ts";
import { Spool } from "./live/spool.ts";
import { cacheFileIn, hasLog, logFileIn, Store } from "./store.ts";

const LOCK_WAIT_MS = 1000;

export interface LogHealth {
  readonly events: number;
  /** Of the log and its projections. */
  readonly bytes: number;
  /** Events that wait in the spool, since the log could not be written. */
  readonly spooled: number;
  /** The latest live event of each agent that has any. */
  readonly lastEvents: readonly Pick<Header, "agent" | "seq" | "time" | "kind">[];
  /** The approvals for a while that still hold. */
  readonly approvals: readonly TimedApproval[];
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

type LogContents = Pick<LogHealth, "events" | "lastEvents" | "approvals">;

const NOTHING: LogContents = { events: 0, lastEvents: [], approvals: [] };

function contentsOf({ log }: Store): LogContents {
  const lastEvents = log
    .latestOfEachAgent()
    .map(({ agent, seq, time, kind }) => ({ agent, seq, time, kind }));
  return { events: log.head().seq, lastEvents, approvals: timedApprovalsAt(log, Date.now()) };
}

function contentsOfCopy(folder: string): LogContents {
  try {
    return Store.copyOf(folder).use(contentsOf);
  } catch {
    return NOTHING;
  }
}

function problemOf(file: string, error: unknown): string {
  if (error instanceof InputError) return error.message;
  if (isBusy(error)) return `${file} is locked by another program.`;
  return `${file} cannot be opened (${messageOf(error)}); its disk may be full or read-only.`;
}

function readLog(folder: string): LogContents & Pick<LogHealth, "problem"> {
  if (!hasLog(folder)) return { ...NOTHING, problem: undefined };
  const file = logFileIn(folder);
  try {
    const contents = Store.open(folder, LOCK_WAIT_MS).use(contentsOf);
    return { ...contents, problem: canWrite(folder) && canWrite(file) ? undefined : `${file} is read-only.` };
  } catch (error) {
    return { ...contentsOfCopy(folder), problem: problemOf(file, error) };
  }
}

export function logHealth({ folder }: Project): LogHealth {
  const files = [logFileIn(folder), `${logFileIn(folder)}-wal`, cacheFileIn(folder)];
  const bytes = sum(files, (file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0);
  return { ...readLog(folder), bytes, spooled: new Spool(folder).names().length };
}
