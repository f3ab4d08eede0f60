import { existsSync } from "node:fs";
import { addCompanions } from "../../connect/companions.ts";
import type { ConnectResult, NextCommand } from "../../connect/connection.schema.ts";
import { describeConnection } from "../../connect/describe.ts";
import { installLauncher } from "../../connect/launcher.ts";
import { changesLimit, limitText } from "./limit.ts";
import { ConnectOptions, writingCommand } from "./options.ts";
import { Plan } from "../../connect/plan.ts";
import { findPresence } from "../../connect/presence.ts";
import { isInstalled, siteAt } from "../../connect/site.ts";
import { AGENT_KEYS, namedTargets, scopeOf, targetsOf, type HookTarget } from "../../connect/target.ts";
import { entryText, wire, type Job } from "../../connect/wire.ts";
import { InputError } from "../../base/errors.ts";
import { MODES } from "../../event/vocabulary.ts";
import { ensureProject, findProject, identify, type Project } from "../../home/projects.ts";
import { changeMode } from "../../store/notes.ts";
import { rulePaths } from "../../home/rule-files.ts";
import { agentsWithHistory, outlookOf } from "./outlook.ts";
import { showChanges } from "../../connect/shown-changes.ts";
import { operation } from "../shared/operation.ts";

const DEFAULT_RULES = "# Your rules for every project. See `hindcast rules list`.\nuse: [recommended]\n";

const NO_AGENT = `Found no agent on this machine; name one of ${AGENT_KEYS.join(", ")}.`;

const INSTRUCTIONS_NOTE =
  "The block in AGENTS.md is the one change inside this project; --hooks-only leaves it out.";

const NAME_AN_AGENT = { command: "hindcast connect AGENT", purpose: "one that was not found" };

function chooseTargets(options: ConnectOptions, { site, plan }: Job): HookTarget[] {
  if (options.agents?.includes("status"))
    throw new InputError("To see what is connected, run `hindcast status`.");
  const named = namedTargets(options, site);
  if (named.length > 0) return named;
  if (options.managed) return targetsOf("managed", site);
  // Lifting a limit is no reason to connect anything.
  if (options.noLimit) return [];
  const installed = targetsOf(scopeOf(options), site).filter(
    (target) => isInstalled(target.wiring, site) || findPresence(target, plan),
  );
  // A limit and a mode hold for any harness that calls the hook, so they need no agent.
  const wantsEntries = options.print || (options.write && !options.mode && !changesLimit(options));
  if (installed.length === 0 && wantsEntries) throw new InputError(NO_AGENT);
  return installed;
}

/** A project's own file stood in for `recommended` until now, so its owner must hear that this ends. */
function planDefaultRules({ home, site, plan }: Job): string[] {
  const { user, project } = rulePaths(home, undefined, site.root);
  if (plan.read(user) !== undefined) return [];
  plan.write(user, "rules", DEFAULT_RULES);
  if (!project || !existsSync(project)) return [];
  return [
    `${user} applies \`recommended\` in every project. hindcast.yaml cannot weaken it: put exceptions to those rules in rules.yaml.`,
  ];
}

function planEntries(targets: readonly HookTarget[], options: ConnectOptions, job: Job): string[] {
  const notes = targets.flatMap((target) => {
    wire(target, job, options.mode !== undefined);
    const other = targetsOf(target.scope, job.site).find(({ key }) => key === target.wiring.sharesWith);
    const isUnasked = other?.file === target.file && !targets.some(({ key }) => key === other.key);
    return [
      ...(isUnasked ? [`${other.title} reads the same file, so it is connected too.`] : []),
      ...(options.hooksOnly ? [] : addCompanions(target, job.site, job.plan)),
    ];
  });
  if (targets.length === 0) return options.noLimit ? [] : [NO_AGENT];
  notes.push(...planDefaultRules(job));
  if (!options.project && job.plan.changes().some(({ purpose }) => purpose === "instructions"))
    notes.push(INSTRUCTIONS_NOTE);
  return [...new Set(notes)];
}

function planLimit(options: ConnectOptions, { home, plan }: Job, project: Project | undefined): void {
  const [ofUser = "", ofProject] = rulePaths(home, project, undefined).limits;
  // A project's limit lives beside its log, and a dry run makes no folder for a new project.
  const file = options.project
    ? (ofProject ?? home.path("projects", "<this project>", "limit.yaml"))
    : ofUser;
  plan.write(file, "limit", limitText(options, scopeOf(options)));
}

function nextAfter(options: ConnectOptions, hasChanges: boolean, hasHistory: boolean): NextCommand[] {
  if (!options.write && !options.print && (hasChanges || options.mode)) {
    return [{ command: writingCommand(options), purpose: "make these changes" }];
  }
  const check = { command: "hindcast status", purpose: "prove that the hooks run" };
  return hasHistory
    ? [{ command: "hindcast import", purpose: "add the sessions that your agents already have" }, check]
    : [check, { command: "hindcast review", purpose: "after a session, see what happened" }];
}

/** `--enforce` is short for `--mode enforce`, and `--allow A,B` for two names. */
function withoutShorthands(flags: ConnectOptions): ConnectOptions {
  const [mode, other] = MODES.filter((each) => flags[each] || flags.mode === each);
  if (other) throw new InputError(`Choose one mode, not both ${mode} and ${other}.`);
  return {
    ...flags,
    print: flags.print || flags.managed,
    mode,
    allow: flags.allow?.flatMap((names) => names.split(/\s*,\s*/)),
  };
}

/** Wires agents to hindcast. Without `write` it only says what it would change. */
export const connect = operation(
  ConnectOptions,
  async (flags, { home, cwd, env }): Promise<ConnectResult> => {
    const options = withoutShorthands(flags);
    const site = siteAt(cwd, env);
    const { write = false, print } = options;
    const setsLimit = changesLimit(options);
    if (options.managed && (write || setsLimit || options.project)) {
      throw new InputError(
        "--managed prints an entry for an administrator to put in place. It takes only agents and a mode.",
      );
    }
    if (print && (write || setsLimit)) {
      throw new InputError("--print only prints: give --write or a limit in a run of its own.");
    }
    const plan = new Plan(home);
    const job = { home, site, plan, force: options.force };
    const targets = chooseTargets(options, job);
    const notes = print ? [] : planEntries(targets, options, job);
    plan.check();

    // A limit is checked first, so that a bad one leaves no new project behind.
    if (setsLimit) limitText(options, scopeOf(options));
    const needsProject = write && options.project && (setsLimit || options.mode);
    const project = (needsProject ? ensureProject : findProject)(home, identify(site.root));
    if (setsLimit) planLimit(options, job, project);
    const outlook = await outlookOf(options, job, project);
    const changes = showChanges(plan.changes(), outlook.patterns);
    // A printed entry names the launcher too.
    if (write || print) installLauncher(home);
    if (write) plan.apply();
    if (write && options.mode) changeMode(home, options.project ? project : undefined, options.mode);

    const history = await agentsWithHistory(targets, site);
    const printed = print ? targets : [];
    return {
      written: write,
      scope: scopeOf(options),
      mode: outlook.mode,
      modeFrom: outlook.from,
      enforced: outlook.enforcedIn(outlook.mode).map(({ id }) => id),
      connections: targets.map((target) => describeConnection(target, outlook)),
      changes,
      entries: printed.map((each) => ({
        agent: each.key,
        file: each.file,
        text: entryText(each, job, options.mode),
      })),
      history,
      notes: [...notes, ...outlook.notes],
      next:
        targets.length + changes.length === 0 && !options.mode && !setsLimit
          ? [NAME_AN_AGENT]
          : nextAfter(options, changes.length > 0, history.length > 0),
    };
  },
);
