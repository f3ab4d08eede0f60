// What will be in force once connect's plan is applied. A dry run must tell it without writing anything.
import glob from "fast-glob";
import { agentByKey } from "../../agents/list.ts";
import type { AgentSite } from "../../agents/wiring.ts";
import type { Circumstances } from "../../connect/describe.ts";
import type { ConnectOptions } from "./options.ts";
import type { Plan } from "../../connect/plan.ts";
import type { HookTarget } from "../../connect/target.ts";
import type { Job } from "../../connect/wire.ts";
import type { Mode } from "../../event/vocabulary.ts";
import type { Home } from "../../home/home.ts";
import type { Project } from "../../home/projects.ts";
import { readMode, type ModeSetting } from "../../home/settings.ts";
import { loadRuleFiles, patternsOf } from "../../home/rule-files.ts";
import { compileRules, enforcedRules } from "../../rules/compile.ts";
import { readRuleText } from "../../home/rule-files.ts";
import { parseRuleFile } from "../../rules/parse.ts";
import type { RuleFile, RuleDefinition } from "../../rules/rule-file.ts";

export interface Outlook extends Circumstances, ModeSetting {
  /** The user's own redaction patterns. */
  readonly patterns: readonly string[];
  readonly notes: readonly string[];
}

function modeAfter(home: Home, project: Project | undefined, options: ConnectOptions): ModeSetting {
  const mode = options.print ? undefined : options.mode;
  if (mode && options.project) return { mode, from: "project" };
  const now = readMode(home, project);
  return mode && now.from !== "project" ? { mode, from: "user" } : now;
}

function rulesAfter(files: readonly RuleFile[], plan: Plan): RuleFile[] {
  const changes = plan.changes().filter(({ purpose }) => purpose === "limit" || purpose === "rules");
  const changed = changes.flatMap(({ file, purpose, after: text }) => {
    const scope = purpose === "limit" ? "limit" : "user";
    return text === undefined ? [] : [parseRuleFile({ scope, path: file, text }, readRuleText)];
  });
  return [...changed, ...files.filter((each) => !changes.some(({ file }) => file === each.path))];
}

export async function outlookOf(
  options: ConnectOptions,
  job: Job,
  project: Project | undefined,
): Promise<Outlook> {
  const { home, site, plan } = job;
  const { files, problems } = await loadRuleFiles(home, project, site.root);
  const rules = compileRules(rulesAfter(files, plan));
  const { mode, from } = modeAfter(home, project, options);
  const notes = [...problems];
  if (options.mode && options.mode !== mode && !options.print) {
    notes.push(`This project keeps its own mode, ${mode}; \`hindcast mode --project\` changes it.`);
  }
  if (options.readOnly || options.allow?.length) {
    notes.push(
      `The limit holds for every agent${options.project ? " in this project" : ""}, in any mode but off.`,
    );
  }
  const enforcedIn = (each: Mode): RuleDefinition[] =>
    enforcedRules(rules, each).map(({ definition }) => definition);
  return { site, plan, mode, from, enforcedIn, patterns: patternsOf(files), notes };
}

async function hasHistory({ key }: HookTarget, site: AgentSite): Promise<boolean> {
  const locations = (await agentByKey(key)?.transcripts?.())?.locations(site.env, site.userHome) ?? [];
  for await (const _ of glob.stream(locations, { dot: true, suppressErrors: true })) return true;
  return false;
}

export async function agentsWithHistory(targets: readonly HookTarget[], site: AgentSite): Promise<string[]> {
  const found = await Promise.all(targets.map((target) => hasHistory(target, site)));
  return targets.filter((_, index) => found[index]).map(({ key }) => key);
}
