// Some agents give the hook no way to count tokens. Wherever a limit on them is shown as enforced, that is said.
import type { Agent } from "../agents/agent.ts";
import { AGENTS } from "../agents/list.ts";
import { clausesOf, type RuleDefinition } from "../rules/rule-file.ts";

/** Undefined unless one of the `enforced` rules limits tokens and one of the agents does not report them. */
export function tokenLimitCaveat(
  enforced: readonly RuleDefinition[],
  agents: readonly Agent[] = AGENTS,
): string | undefined {
  const limiting = enforced.filter((rule) =>
    clausesOf(rule).some(({ limit }) => limit?.tokens !== undefined),
  );
  const ids = new Set(limiting.map(({ id }) => id));
  const titles = agents.filter(({ lacksLiveTokens }) => lacksLiveTokens).map(({ title }) => title);
  if (ids.size === 0 || titles.length === 0) return undefined;
  return `The token limit of ${[...ids].join(", ")} does not block under ${titles.join(", ")}: the hook is told of no tokens there.`;
}
