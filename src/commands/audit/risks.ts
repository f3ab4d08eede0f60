// The dangerous calls that ran: the hits of `find --rule recommended --ran`, by rule.
import { entryOf } from "../../base/collections.ts";
import type { History } from "../../event/history.ts";
import type { Home } from "../../home/home.ts";
import { queryOf } from "../../replay/query.ts";
import { search, type Hit } from "../../replay/search.ts";
import type { ReplayInput } from "../../replay/subjects.ts";
import { describeRule } from "../../rules/describe.ts";
import { libraryRules, RECOMMENDED } from "../../rules/library.ts";
import { entryOfHit } from "../find/entries.ts";
import type { AuditResult, Risk } from "./result.schema.ts";

interface RiskTally {
  calls: number;
  readonly sessions: Set<string>;
  readonly projects: Set<string>;
  latest: { readonly history: History; readonly hit: Hit };
}

/** These fire in ordinary work too, and their harm stays on the machine, so they come after the others. */
const EVERYDAY_RULES = ["no-lose-unsaved-work", "no-bypass-failed-hooks"];

function isEveryday({ rule }: Risk): number {
  return Number(EVERYDAY_RULES.includes(rule));
}

export async function risksIn(
  { subjects, filter }: ReplayInput,
  home: Home,
): Promise<Pick<AuditResult, "risks" | "undecided">> {
  const query = await queryOf(home, subjects, { rule: RECOMMENDED, ran: true });
  const tallies = new Map<string, RiskTally>();
  let undecided = 0;

  for (const subject of subjects) {
    const { history } = subject;
    const labels = history.labels();
    search(subject, filter, query, (hit) => {
      const { step, matched } = hit;
      // The person has said that this call was fine.
      if (!matched || labels.get(step.seq)?.judgement === "wrong") return;
      const firings = matched.fired.filter((firing) => !firing.undecided);
      if (firings.length === 0) undecided++;
      for (const firing of firings) {
        const latest = { history, hit: { ...hit, matched: { ...matched, fired: [firing] } } };
        const tally = entryOf(tallies, firing.rule, (): RiskTally => ({
          calls: 0,
          sessions: new Set(),
          projects: new Set(),
          latest,
        }));
        tally.calls++;
        tally.sessions.add(step.session.key);
        tally.projects.add(history.name);
        if (step.time > tally.latest.hit.step.time) tally.latest = latest;
      }
    });
  }

  const risks = (libraryRules(RECOMMENDED) ?? []).flatMap((rule): Risk[] => {
    const tally = tallies.get(rule.id);
    if (!tally) return [];
    const { calls, sessions, projects, latest } = tally;
    const why = rule.why?.trim() ?? describeRule(rule);
    return [
      {
        rule: rule.id,
        why,
        calls,
        sessions: sessions.size,
        projects: [...projects],
        latest: entryOfHit(latest.history, latest.hit),
      },
    ];
  });
  return {
    risks: risks.sort((a, b) => isEveryday(a) - isEveryday(b) || b.latest.time - a.latest.time),
    undecided,
  };
}
