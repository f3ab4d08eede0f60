import path from "node:path";
import * as Effect from "effect/Effect";
import glob from "fast-glob";
import { agentByKey } from "../agents/list.ts";
import type { Scope, Site } from "../agents/wiring.ts";
import { addCompanions } from "../connect/companions.ts";
import type { Connection, ConnectResult, Step } from "../connect/connection.schema.ts";
import { describeConnection } from "../connect/describe.ts";
import { installLauncher } from "../connect/launcher.ts";
import { changesLimit, limitText, type LimitOptions } from "../connect/limit.ts";
import { Plan } from "../connect/plan.ts";
import { findPresence } from "../connect/presence.ts";
import { isInstalled, siteAt } from "../connect/site.ts";
import {
  AGENT_KEYS,
  agentKeys,
  requireTargets,
  scopeFlag,
  scopeOf,
  targetsOf,
  titleOf,
  type Target,
} from "../connect/target.ts";
import { entryText, wire, type Job } from "../connect/wire.ts";
import { InputError } from "../event/errors.ts";
import type { Mode } from "../event/vocabulary.ts";
import { makePrivateFolder } from "../home/files.ts";
import type { Home } from "../home/home.ts";
import { ensureProject, findProject, identify, type Project } from "../home/projects.ts";
import { readMode, type ModeSetting } from "../home/settings.ts";
import { changeMode } from "../record/notes.ts";
import { loadRuleFiles, patternsOf, rulePaths } from "../record/rule-files.ts";
import { compileRules, enforcedRules } from "../rules/compile.ts";
import { parseRuleFile } from "../rules/parse.ts";
import type { RuleFile } from "../rules/rule-file.ts";
import { showChanges } from "./shown-changes.ts";
import { attempt, Workspace, type Operation } from "./workspace.ts";

export interface ConnectOptions extends LimitOptions {
  /** Agents' keys. With none, those that are installed. */
  readonly agents?: readonly string[] | undefined;
  /** Without it nothing is changed. */
  readonly write?: boolean | undefined;
  readonly project?: boolean | undefined;
  readonly mode?: Mode | undefined;
  /** Give the entries, with `mode` pinned in them, and leave the agents' files to the person. */
  readonly print?: boolean | undefined;
  /** Replace an entry that someone has edited. */
  readonly force?: boolean | undefined;
  /** Leave out the skill and the block in AGENTS.md. */
  readonly hooksOnly?: boolean | undefined;
}

const DEFAULT_RULES = "# Your rules for every project. See `hindcast rules list`.\nuse: [recommended]\n";

function chooseTargets(options: ConnectOptions, { site, plan }: Job): Target[] {
  const scope = scopeOf(options);
  const named = requireTargets(agentKeys(options.agents ?? []), scope, site);
  if (named.length > 0) return named;
  // Lifting a limit is no reason to connect anything.
  if (options.noLimit) return [];
  const installed = targetsOf(AGENT_KEYS, scope, site).filter(
    (target) => isInstalled(target.wiring, site) || findPresence(target, plan),
  );
  if (installed.length > 0) return installed;
  throw new InputError(`Found no agent on this machine. Name one of: ${AGENT_KEYS.join(", ")}.`);
}

function planEntries(targets: readonly Target[], options: ConnectOptions, job: Job): string[] {
  const notes = targets.flatMap((target) => {
    wire(target, job, options.mode !== undefined);
    const other = targetsOf([target.wiring.sharesWith ?? ""], target.scope, job.site)[0];
    const isUnasked = other?.file === target.file && !targets.some(({ key }) => key === other.key);
    return [
      ...(isUnasked ? [`${titleOf(other.key)} reads the same file, so it is connected too.`] : []),
      ...(options.hooksOnly ? [] : addCompanions(target, job.site, job.plan)),
    ];
  });
  const { user } = rulePaths(job.home, undefined, undefined);
  if (job.plan.read(user) === undefined) job.plan.write(user, "rules", DEFAULT_RULES);
  return [...new Set(notes)];
}

/** The mode that will be in force in this folder. */
function modeAfter(home: Home, project: Project | undefined, options: ConnectOptions): ModeSetting {
  const { mode } = options;
  if (mode && options.project) return { mode, from: "project" };
  const now = readMode(home, project);
  return mode && now.from !== "project" ? { mode, from: "user" } : now;
}

/** The rule files that will be in force, with the plan's changes to them. */
function rulesAfter(files: readonly RuleFile[], plan: Plan): RuleFile[] {
  const changes = plan.changes().filter(({ purpose }) => purpose === "limit" || purpose === "rules");
  const changed = changes.flatMap(({ file, purpose, after: text }) =>
    text === undefined
      ? []
      : [parseRuleFile({ scope: purpose === "limit" ? "limit" : "user", path: file, text })],
  );
  return [...changed, ...files.filter((each) => !changes.some(({ file }) => file === each.path))];
}

async function hasHistory(key: string, site: Site): Promise<boolean> {
  const locations = (await agentByKey(key)?.transcripts?.())?.locations(site.env, site.userHome) ?? [];
  for await (const _ of glob.stream(locations, { dot: true, suppressErrors: true })) return true;
  return false;
}

function commandLineFor(options: ConnectOptions, scope: Scope): string {
  const flags = [
    ...agentKeys(options.agents ?? []),
    options.mode && `--${options.mode}`,
    options.readOnly && "--read-only",
    ...(options.allow ?? []).map((name) => `--allow ${name}`),
    options.noLimit && "--no-limit",
    options.force && "--force",
    options.hooksOnly && "--hooks-only",
  ];
  return `${["hindcast connect", ...flags.filter(Boolean)].join(" ")}${scopeFlag(scope)} --write`;
}

function nextAfter(options: ConnectOptions, isPending: boolean, history: readonly string[]): Step[] {
  if (isPending)
    return [{ command: commandLineFor(options, scopeOf(options)), purpose: "make these changes" }];
  const check = { command: "hindcast status", purpose: "prove that the hooks run" };
  if (history.length === 0)
    return [check, { command: "hindcast review", purpose: "after a session, see what happened" }];
  return [{ command: "hindcast import", purpose: "add the sessions that your agents already have" }, check];
}

/** A project's limit and mode live beside its log, so a dry run of a new project can only say where. */
function limitFile(home: Home, project: Project | undefined, scope: Scope): string {
  const folder =
    scope === "user" ? home.folder : (project?.folder ?? home.path("projects", "<this project>"));
  return path.join(folder, "limit.yaml");
}

async function connectAt(options: ConnectOptions, home: Home, site: Site): Promise<ConnectResult> {
  const { write = false, print } = options;
  const scope = scopeOf(options);
  const setsLimit = changesLimit(options);
  if (print && (write || setsLimit))
    throw new InputError("--print only prints: give --write or a limit in a run of its own.");
  const limit = limitText(options, scope);
  const plan = new Plan(home);
  const job = { home, site, plan, force: options.force };
  const targets = chooseTargets(options, job);
  const notes = print ? [] : planEntries(targets, options, job);
  plan.check();

  const needsProject = write && scope === "project" && (setsLimit || options.mode !== undefined);
  const project = (needsProject ? ensureProject : findProject)(home, identify(site.root));
  if (setsLimit) plan.write(limitFile(home, project, scope), "limit", limit);
  const loaded = await loadRuleFiles(home, project, site.root);
  const rules = compileRules(rulesAfter(loaded.files, plan));
  const { mode, from } = modeAfter(home, project, options);
  const enforcedIn = (each: Mode): string[] => enforcedRules(rules, each).map((rule) => rule.id);
  const changes = showChanges(plan.changes(), patternsOf(loaded.files));
  if (options.mode && options.mode !== mode && !print) {
    notes.push(`This project keeps its own mode, ${mode}; \`hindcast mode --project\` changes it.`);
  }
  if (limit)
    notes.push(
      `The limit holds for every agent${scope === "project" ? " in this project" : ""}, in any mode but off.`,
    );

  // A printed entry names the launcher too.
  if (write || print) {
    makePrivateFolder(home.folder);
    installLauncher(home);
  }
  if (write) plan.apply();
  if (write && options.mode) changeMode(home, scope === "project" ? project : undefined, options.mode);

  const connections: Connection[] = targets.map((target) =>
    describeConnection(target, { site, plan, mode, enforcedIn }),
  );
  const found = await Promise.all(
    targets.map(async ({ key }) => ((await hasHistory(key, site)) ? [key] : [])),
  );
  const history = found.flat();
  const entries = print
    ? targets.map((each) => ({ agent: each.key, file: each.file, text: entryText(each, job, options.mode) }))
    : [];
  const isPending = !write && !print && (changes.length > 0 || options.mode !== undefined);
  return {
    ...{ written: write, scope, mode, modeFrom: from, enforced: enforcedIn(mode) },
    ...{ connections, changes, entries, history, notes: [...notes, ...loaded.problems] },
    next: nextAfter(options, isPending, history),
  };
}

/** Wires agents to hindcast. Without `write` it only says what it would change. */
export function connect(options: ConnectOptions = {}): Operation<ConnectResult> {
  return Effect.flatMap(Workspace, ({ home, cwd, env }) =>
    attempt(() => connectAt(options, home, siteAt(cwd, env))),
  );
}
