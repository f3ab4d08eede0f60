import * as Schema from "effect/Schema";
import type { HookScope } from "../../agents/wiring.ts";
import { removeCompanions } from "../../connect/companions.ts";
import type { DisconnectResult } from "../../connect/connection.schema.ts";
import { stopResident } from "../../connect/launcher.ts";
import { Plan } from "../../connect/plan.ts";
import { findPresence } from "../../connect/presence.ts";
import { siteAt } from "../../connect/site.ts";
import { namedTargets, scopeFlag, scopeOf, targetsOf, type HookTarget } from "../../connect/target.ts";
import { unwire, type Job } from "../../connect/wire.ts";
import { findProject, identify } from "../../home/projects.ts";
import { loadRuleFiles, patternsOf, rulePaths } from "../../home/rule-files.ts";
import { showChanges } from "../../connect/shown-changes.ts";
import { operation } from "../shared/operation.ts";
import { Switch, Texts } from "../shared/options.ts";

const DisconnectOptions = Schema.Struct({
  /** Agents' keys. With none, all that are connected. */
  agents: Texts,
  project: Switch,
  /** Remove an entry that someone has edited. */
  force: Switch,
  dryRun: Switch,
  /** Has no effect. Those who learnt `connect --write` give it here too. */
  write: Switch,
});

function connectedAt(scope: HookScope, { site, plan }: Job): HookTarget[] {
  return targetsOf(scope, site).filter((target) => findPresence(target, plan));
}

/** An unreadable file stops the command only if hindcast is known to be in it, or its agent was named. */
function chooseTargets(options: typeof DisconnectOptions.Type, { site, plan }: Job): HookTarget[] {
  const named = namedTargets(options, site);
  if (named.length > 0) return named;
  return targetsOf(scopeOf(options), site).filter(
    (target) => plan.receiptOf(target.file) || findPresence(target, plan),
  );
}

/** The limit came with connect, so it goes with the last agent of its scope. */
function liftLimit(scope: HookScope, { home, site, plan }: Job): void {
  const [ofUser, ofProject] = rulePaths(home, findProject(home, identify(site.root)), undefined).limits;
  const file = scope === "user" ? ofUser : ofProject;
  if (file) plan.write(file, "limit", undefined);
}

/** Removes what connect installed. The records stay. */
export const disconnect = operation(
  DisconnectOptions,
  async (options, { home, cwd, env }): Promise<DisconnectResult> => {
    const site = siteAt(cwd, env);
    const scope = scopeOf(options);
    const otherScope = scope === "user" ? "project" : "user";
    const plan = new Plan(home);
    const job = { home, site, plan, force: options.force };
    const targets = chooseTargets(options, job);
    const before = connectedAt(scope, job);
    const removed = targets.filter((target) => unwire(target, job));
    const left = connectedAt(scope, job);
    const notes = removeCompanions(targets, site, plan, left.length === 0);

    const isAsked = ({ key }: HookTarget): boolean =>
      !options.agents?.length || targets.some((each) => each.key === key);
    const handwritten = left.filter(isAsked);
    notes.push(
      ...handwritten.map(
        ({ title }) => `${title} still has an entry that was written by hand; remove that yourself.`,
      ),
    );
    const elsewhere = connectedAt(otherScope, job);
    // The user's limit also holds for hooks at project scope, in any project.
    const servesProjects = scope === "user" && plan.receipts().some(([, receipt]) => receipt.handlers);
    if (removed.length > 0 && left.length === 0 && !servesProjects) liftLimit(scope, job);

    const changes = showChanges(
      plan.changes(),
      patternsOf((await loadRuleFiles(home, undefined, undefined)).files),
    );
    if (!options.dryRun) plan.apply();
    if (!options.dryRun && left.length + elsewhere.length === 0) stopResident(home);

    const gone = before.filter((target) => removed.some(({ file }) => file === target.file));
    const also = elsewhere.filter(isAsked).map(({ key }) => key);
    const command = `hindcast disconnect ${also.join(" ")}${scopeFlag(otherScope)}`;
    const next = [
      ...(also.length > 0 ? [{ command, purpose: `still connected at ${otherScope} scope` }] : []),
      { command: "hindcast status", purpose: "see what is connected" },
    ];
    const disconnected = gone.map(({ key }) => key);
    return { written: !options.dryRun, scope, disconnected, changes, home: home.folder, notes, next };
  },
);
