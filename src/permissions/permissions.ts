// Allow entries for agents' own settings: calls that were frequent, harmless and never rejected.
import { sum } from "../base/collections.ts";
import type { Filter } from "../replay/filter.ts";
import type { Subject } from "../replay/loop.ts";
import { callStepOf } from "../step/steps.ts";
import { coverageOf, takeSample } from "../suggest/sample.ts";
import { agentEntries, type AgentSettings } from "./agent-entries.ts";
import { Guard } from "./guard.ts";
import type { PermissionsResult } from "./permissions.schema.ts";

function permissionsFor(
  { history, rules }: Subject,
  agents: readonly AgentSettings[],
  filter: Filter,
): Omit<PermissionsResult, "promptsSaved"> {
  // A rejected or denied call counts against an entry however old it is, in any session.
  const refusals: number[] = [];
  const sample = takeSample(history, filter, (step) => {
    if (step.kind === "result" && (step.outcome === "rejected" || step.outcome === "denied"))
      refusals.push(step.call);
  });
  const refused = refusals.flatMap((seq) => history.event(seq) ?? []).map((event) => callStepOf(event));
  const guard = new Guard(rules);
  const permissions = agents.flatMap((settings) => {
    const sessions = sample.all.filter(({ session }) => session.agent === settings.allowlist.agent);
    if (sessions.length === 0) return [];
    return [{ project: history.name, ...agentEntries(sessions, { ...settings, guard, refused }) }];
  });
  const otherAgents = sample.all
    .map(({ session }) => session.agent)
    .filter((agent) => !agents.some(({ allowlist }) => allowlist.agent === agent));
  return { permissions, otherAgents, projects: [coverageOf(history, sample)] };
}

export function suggestPermissions(
  subjects: readonly Subject[],
  filter: Filter,
  settingsOf: (subject: Subject) => readonly AgentSettings[],
): PermissionsResult {
  const results = subjects.map((subject) => permissionsFor(subject, settingsOf(subject), filter));
  const permissions = results.flatMap((result) => result.permissions);
  return {
    permissions,
    promptsSaved: sum(permissions, ({ promptsSaved }) => promptsSaved),
    otherAgents: [...new Set(results.flatMap(({ otherAgents }) => otherAgents))].sort(),
    projects: results.flatMap(({ projects }) => projects),
  };
}
