// Sessions that an agent's own history has and the hook never saw. They show that hooks are off for a reason
// that no file reveals: a flag such as `--bare`, a policy from a server, or a setting that is new.
import { statSync } from "node:fs";
import glob from "fast-glob";
import { agentByKey } from "../agents/list.ts";
import { isDatabase } from "../agents/shared/database.ts";
import { readHead } from "../agents/shared/lines.ts";
import type { Transcripts } from "../agents/transcripts.ts";
import { isUnder, type AgentSite } from "../agents/wiring.ts";
import { entryOf } from "../base/collections.ts";
import type { Home } from "../home/home.ts";
import { findProject, identify } from "../home/projects.ts";
import { pinnedProject } from "../home/sessions.ts";
import { lastResumed, modeDespiteDamage } from "../home/settings.ts";
import type { AgentConnection } from "./connection.schema.ts";
import type { Plan } from "./plan.ts";
import type { HookTarget } from "./target.ts";

/** Only an agent's newest files are read, so that a status line stays quick. */
const MOST_FILES = 30;

interface StartedSession {
  readonly id: string;
  readonly time: number;
  readonly cwd: string | undefined;
  hasCall: boolean;
}

export interface Unseen {
  /** Newest first. */
  readonly sessions: readonly StartedSession[];
  /** The agent's newest session is among them, so the cause is likely still there. */
  readonly includesNewest: boolean;
}

function sessionsIn({ path: file, stats }: glob.Entry, transcripts: Transcripts): StartedSession[] {
  const sessions = new Map<string, StartedSession>();
  try {
    const holdsMany = isDatabase(readHead(file));
    for (const entry of transcripts.read(file, { badLines: 0, unknownRecords: 0 })) {
      const { session: id, time = stats?.birthtimeMs ?? 0, cwd, subagent } = entry;
      if (subagent !== undefined && !holdsMany) break;
      if (subagent !== undefined) continue;
      const session = entryOf(sessions, id, () => ({ id, time, cwd, hasCall: false }));
      session.hasCall ||= entry.kind === "call";
      if (session.hasCall && !holdsMany) break;
    }
  } catch {
    // A file that cannot be read shows nothing. `import` is the command that names it.
  }
  return [...sessions.values()];
}

/** A database takes its newest writes in a file beside it. */
function changedAt({ path: file, stats }: glob.Entry): number {
  const journal = file.endsWith(".db") ? statSync(`${file}-wal`, { throwIfNoEntry: false }) : undefined;
  return Math.max(stats?.mtimeMs ?? 0, journal?.mtimeMs ?? 0);
}

async function sessionsSince(since: number, key: string, site: AgentSite): Promise<StartedSession[]> {
  const transcripts = await agentByKey(key)?.transcripts?.();
  if (!transcripts) return [];
  const files = glob.sync(transcripts.locations(site.env, site.userHome), {
    dot: true,
    stats: true,
    suppressErrors: true,
  });
  return files
    .filter((file) => changedAt(file) >= since)
    .sort((one, other) => changedAt(other) - changedAt(one))
    .slice(0, MOST_FILES)
    .flatMap((file) => sessionsIn(file, transcripts))
    .filter(({ time, hasCall }) => hasCall && time >= since)
    .sort((one, other) => other.time - one.time);
}

/** Looks at the sessions that began after `connect`, made a call, and were within the entry's reach. */
export async function unseenSessions(
  { key, wiring }: HookTarget,
  { scope, file }: AgentConnection,
  { home, site, plan }: { home: Home; site: AgentSite; plan: Plan },
): Promise<Unseen> {
  const connectedAt = plan.receiptOf(file)?.connectedAt ?? statSync(file).mtimeMs;
  // A user cannot rewrite a managed entry, so their own `connect` starts its count anew.
  const [ownFile] = scope === "managed" ? wiring.hookFiles(site).user : [];
  const recountedAt = (ownFile && plan.receiptOf(ownFile)?.connectedAt) || 0;
  const started = await sessionsSince(Math.max(connectedAt, recountedAt, lastResumed(home)), key, site);
  const isOff = ({ cwd }: StartedSession): boolean =>
    modeDespiteDamage(home, cwd === undefined ? undefined : findProject(home, identify(cwd))) === "off";
  const due = started.filter(
    ({ cwd }) => scope !== "project" || (cwd !== undefined && isUnder(cwd, site.root)),
  );
  const isSeen = ({ id }: StartedSession): boolean =>
    [key, wiring.sharesWith].some((agent) => agent !== undefined && pinnedProject(home, agent, id));
  const sessions = due.filter((session) => !isSeen(session) && !isOff(session));
  return { sessions, includesNewest: sessions.length > 0 && sessions[0] === due[0] };
}
