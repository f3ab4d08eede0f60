import path from "node:path";
import * as Schema from "effect/Schema";
import { sum } from "../../base/collections.ts";
import { InputError } from "../../base/errors.ts";
import { Plan } from "../../connect/plan.ts";
import { showChanges } from "../../connect/shown-changes.ts";
import { patternsOf } from "../../home/rule-files.ts";
import { SYSTEMS, type Pool } from "../../permissions/pool.ts";
import type { AgentPermissions, PermissionsResult } from "../../permissions/suggest.schema.ts";
import { suggestEntries } from "../../permissions/suggest.ts";
import { withReplayInput } from "../../replay/subjects.ts";
import { operation } from "../shared/operation.ts";
import { selectionOptions, Switch } from "../shared/options.ts";
import { ListReader, rootFor } from "./lists.ts";

const SuggestPermissionsOptions = Schema.Struct({
  ...selectionOptions,
  /** Adds the entries to the agents' settings in the project. Without it nothing is changed. */
  write: Switch,
});

/** Plans the edit of one agent's file. Gives why it cannot be made, if it cannot. */
function planEntries(
  plan: Plan,
  { entries, project }: AgentPermissions,
  { system, files }: Pool,
  root: string | undefined,
): string | undefined {
  if (root === undefined)
    return `The folder of ${project} is not on this machine, so its entries cannot be added.`;
  const file = path.join(root, system.ownFile);
  const problem = files.find((list) => list.path === file)?.problem;
  if (problem) return `Mend ${file} before entries are added to it. ${problem}`;
  const texts = entries.map(({ entry }) => entry);
  plan.write(file, "permissions", system.withEntries(plan.read(file) ?? "", texts));
  return undefined;
}

/** Allow entries in each agent's own syntax, with the changes that add them to its settings. */
export const suggestPermissions = operation(
  SuggestPermissionsOptions,
  ({ write = false, ...selection }, workspace) =>
    withReplayInput(workspace, selection, ({ subjects, filter, instead }): PermissionsResult => {
      const ruleFiles = subjects[0]?.files ?? [];
      const reader = new ListReader(workspace, ruleFiles);
      const plan = new Plan(workspace.home);
      const results = subjects.map((subject) => {
        const root = rootFor(subject, workspace.cwd);
        const pools = SYSTEMS.map((system) => reader.pool(system, root));
        const result = suggestEntries(subject, pools, filter);
        for (const pool of pools) {
          const found = result.permissions.find(({ agent }) => agent === pool.system.agent);
          const obstacle = found?.entries.length ? planEntries(plan, found, pool, root) : undefined;
          if (obstacle && write && root !== undefined) throw new InputError(obstacle);
          if (obstacle && (write || root !== undefined)) workspace.warn(obstacle);
        }
        return result;
      });
      const changes = showChanges(plan.changes(), patternsOf(ruleFiles));
      if (write && changes.length > 0) plan.apply();
      const permissions = results.flatMap((result) => result.permissions);
      return {
        permissions,
        promptsSaved: sum(permissions, ({ promptsSaved }) => promptsSaved),
        written: write,
        changes: changes.map(({ file, action, diff }) => ({ file, action, diff })),
        otherAgents: [...new Set(results.flatMap(({ otherAgents }) => otherAgents))].sort(),
        projects: results.flatMap(({ projects }) => projects),
        otherProjects: instead?.otherProjects,
      };
    }),
);
