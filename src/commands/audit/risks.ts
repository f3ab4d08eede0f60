// The dangerous calls that ran: what `find --rule ID --ran` gives for each recommended rule, in one pass.
import { entryOf } from "../../base/collections.ts";
import type { History } from "../../event/history.ts";
import type { Subject } from "../../replay/loop.ts";
import { compileFor, ruleNamed } from "../../replay/query.ts";
import { search, type Hit } from "../../replay/search.ts";
import type { ReplayInput } from "../../replay/subjects.ts";
import type { RuleSet } from "../../rules/compile.ts";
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

export function risksIn({ subjects, filter }: ReplayInput): Pick<AuditResult, "risks" | "undecided"> {
  const recommended = libraryRules(RECOMMENDED) ?? [];
  const compiled = new Map<RuleSet, RuleSet>();
  const rulesFor = (subject: Subject): RuleSet =>
    entryOf(compiled, subject.rules, () => compileFor(subject, recommended.map((rule) => ruleNamed(rule.id, subject) ?? rule)));
  const tallies = new Map<string, RiskTally>();
  let undecided = 0;

  for (const subject of subjects) {
    const { history } = subject;
    const labels = history.labels();
    search(subject, filter, { texts: [], rulesFor, isAnyRule: true, states: ["ran"] }, (hit) => {
      const { step, matched } = hit;
      // The person has said that this call was fine.
      if (!matched || labels.get(step.seq)?.judgement === "wrong") return;
      const firings = matched.fired.filter((firing) => !firing.undecided);
      if (firings.length === 0) undecided++;
      for (const firing of firings) {
        const latest = { history, hit: { ...hit, matched: { ...matched, fired: [firing] } } };
        const tally = entryOf(tallies, firing.rule, (): RiskTally => ({ calls: 0, sessions: new Set(), projects: new Set(), latest }));
        tally.calls++;
        tally.sessions.add(step.session.key);
        tally.projects.add(history.name);
        if (step.time > tally.latest.hit.step.time) tally.latest = latest;
      }
    });
  }

  const risks = recommended.flatMap((rule): Risk[] => {
    const tally = tallies.get(rule.id);
    if (!tally) return [];
    const { calls, sessions, projects, latest } = tally;
    const why = rule.why?.trim() ?? describeRule(rule);
    return [{ rule: rule.id, why, calls, sessions: sessions.size, projects: [...projects], latest: entryOfHit(latest.history, latest.hit) }];
  });
  return { risks: risks.sort((a, b) => b.latest.time - a.latest.time), undecided };
}
