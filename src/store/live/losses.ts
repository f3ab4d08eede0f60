// Which sessions have lost events, as on a full disk. Each has an empty file, which needs no room.
import { closeSync, existsSync, openSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import type { SessionName } from "../../log/log.ts";
import { tagOf } from "./spool.ts";

const PREFIX = "lost-";
/** For this long after a loss, a rule that needs the history cannot be trusted. */
const DOUBT_MS = 86_400_000;

/** False where not even that can be written. */
export function noteLoss(projectFolder: string, name: SessionName): boolean {
  try {
    closeSync(openSync(path.join(projectFolder, PREFIX + tagOf(name)), "w", 0o600));
    return true;
  } catch {
    return false;
  }
}

/** Whether this session, or without a name any session of the project, has lost an event lately. */
export function hasLostEvents(projectFolder: string, name: SessionName | undefined): boolean {
  if (!existsSync(projectFolder)) return false;
  const marks = name
    ? [PREFIX + tagOf(name)]
    : readdirSync(projectFolder).filter((file) => file.startsWith(PREFIX));
  return marks.some((mark) => {
    const lostAt = statSync(path.join(projectFolder, mark), { throwIfNoEntry: false })?.mtimeMs;
    return lostAt !== undefined && Date.now() - lostAt < DOUBT_MS;
  });
}
