import type { OpenIncident, OpenIncidents } from "./result.schema.ts";
import type { ReplayInput } from "../../replay/subjects.ts";
import { replay } from "../../replay/replay.ts";

/** Incidents listed for each rule. Older ones appear as these get their labels. */
const MOST_FOR_A_RULE = 100;

export function openIncidents(input: ReplayInput): OpenIncidents {
  const { rules, projects, otherProjects } = replay(input, {
    examples: MOST_FOR_A_RULE,
    unlabelledOnly: true,
  });
  const incidents = new Map<string, OpenIncident>();
  for (const { id, why, examples } of rules) {
    for (const incident of examples.filter((example) => !example.label)) {
      const key = `${incident.project}\n${incident.seq}`;
      const known = incidents.get(key);
      incidents.set(key, { ...incident, ...known, rules: [...(known?.rules ?? []), { id, why }] });
    }
  }
  return {
    incidents: [...incidents.values()].sort((a, b) => b.time - a.time || b.seq - a.seq),
    more: rules.some((rule) => rule.labels.unlabelled > MOST_FOR_A_RULE),
    projects,
    otherProjects,
  };
}
