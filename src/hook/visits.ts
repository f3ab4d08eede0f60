// Adds to a session's rules those of the other projects that it acts in.
import { readRecord, replaceFile } from "../base/files.ts";
import { asList } from "../base/json.ts";
import type { EventDraft } from "../event/event.schema.ts";
import { NO_SESSION } from "../home/sessions.ts";
import { readPause } from "../home/settings.ts";
import { loadVisitedRules } from "../home/visited-rules.ts";
import { isJudged } from "../store/live/ruling.ts";
import { tagOf } from "../store/live/spool.ts";
import type { HookCaches } from "./caches.ts";
import type { Venue } from "./locate.ts";
import type { Delivery } from "./payload.ts";

/** A session keeps the rules of this many projects that it has left, for their `finally` and their stops. */
const VISITS_KEPT = 16;

/** Every delivery takes a turn here, so that none overtakes one whose rules are still being read. */
export function withVisitedRules(
  caches: HookCaches,
  venue: Venue,
  draft: EventDraft,
  delivery: Delivery,
): Promise<Venue> {
  return caches.inTurn(async () => {
    if (!isJudged(draft)) return venue;
    const { home } = caches;
    const file = draft.session === NO_SESSION ? undefined : home.path("sessions", `${tagOf(draft)}.visits`);
    const earlier = file ? readVisits(file) : [];
    const present = draft.facts.visits ?? [];
    const modes = { sessionMode: venue.mode, forcedMode: delivery.mode };
    const visited = [];
    for (const root of new Set([...earlier, ...present]))
      visited.push({ root, ...(await loadVisitedRules(home, caches.loader, root, modes)) });
    const ruled = visited.filter(({ good }) => good.length > 0).map(({ root }) => root);
    if (file && ruled.some((root) => !earlier.includes(root))) writeVisits(file, ruled.slice(-VISITS_KEPT));
    if (visited.length === 0) return venue;

    const here = visited.filter(({ root }) => present.includes(root));
    return {
      ...venue,
      rules: caches.compile([...venue.good, ...visited.flatMap(({ good }) => good)]).rules,
      unreadRules: venue.unreadRules ?? here.find(({ unread }) => unread)?.unread,
      pausedUntil: () =>
        venue.pausedUntil() ?? here.map(({ project }) => readPause(home, project)?.until).find(Boolean),
    };
  });
}

function readVisits(file: string): string[] {
  try {
    return asList(readRecord(file).roots).map(String);
  } catch {
    return [];
  }
}

function writeVisits(file: string, roots: readonly string[]): void {
  try {
    replaceFile(file, JSON.stringify({ roots }));
  } catch {
    // Each call in such a project still finds its rules.
  }
}
