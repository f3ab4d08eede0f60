// From the selected histories and the rule files that were named, to what a replay runs on.
import path from "node:path";
import type { Subject } from "./loop.ts";
import { entryOf } from "../base/collections.ts";
import { InputError } from "../base/errors.ts";
import type { Filter } from "./filter.ts";
import type { Home } from "../home/home.ts";
import { rootOf, type Project } from "../home/projects.ts";
import { asInForce, readRuleText } from "../home/rule-files.ts";
import { compileRules, type RuleSet } from "../rules/compile.ts";
import { isProjects, type RuleFile } from "../rules/rule-file.ts";
import { ruleFilesAt, withHistories, type Selection } from "./histories.ts";
import { projectsWithRecords } from "../store/projects.ts";
import type { Workspace } from "../home/workspace.ts";

export interface RuleChoice {
  /** A rule file that stands in for the project's. */
  readonly rules?: string | undefined;
  /** A rule file that stands in for the project's on the other side of the comparison. */
  readonly baseline?: string | undefined;
}

export interface ReplayInput {
  readonly subjects: readonly Subject[];
  readonly filter: Filter;
  /** Where there is no history: the rules that would apply, and the projects that have one. */
  readonly instead: { readonly rules: RuleSet; readonly otherProjects: string[] } | undefined;
}

export async function readCandidate(
  home: Home,
  cwd: string,
  file: string | undefined,
): Promise<RuleFile | undefined> {
  if (file === undefined) return undefined;
  const text = readRuleText(path.resolve(cwd, file));
  if (text === undefined) throw new InputError(`There is no rule file ${file}.`);
  const { parseRuleFile } = await import("../rules/parse.ts");
  return asInForce(home, parseRuleFile({ scope: "candidate", path: file, text }));
}

function withStandIn(files: readonly RuleFile[], standIn: RuleFile | undefined): readonly RuleFile[] {
  return standIn ? [...files.filter((file) => !isProjects(file.scope)), standIn] : files;
}

/** Compiles each set of files once: most projects share theirs, and it costs more than a short replay. */
function compilingOnce(): (files: readonly RuleFile[]) => RuleSet {
  const compiled = new Map<string, RuleSet>();
  return (files) => entryOf(compiled, JSON.stringify(files), () => compileRules(files));
}

/** What `--project` takes: the name, unless another project has it too. */
function uniqueName(project: Project, all: readonly Project[]): string {
  return all.some((other) => other.name === project.name && other.id !== project.id)
    ? project.path
    : project.name;
}

/** Opens the selected histories, each with its rules, for as long as `use` runs. */
export function withReplayInput<Result>(
  workspace: Workspace,
  options: Selection & RuleChoice,
  use: (input: ReplayInput) => Result | Promise<Result>,
): Promise<Result> {
  const { home, cwd } = workspace;
  return withHistories(workspace, options, async (opened, filter) => {
    const candidate = await readCandidate(home, cwd, options.rules);
    const baseline = await readCandidate(home, cwd, options.baseline);
    const compile = compilingOnce();
    const reachesOthers = options.allProjects || options.project !== undefined || opened.length === 0;
    const projects = reachesOthers ? projectsWithRecords(home) : [];
    const subjects = opened.map(({ history, files, project }) => ({
      project,
      files,
      history: project ? { ...history, name: uniqueName(project, projects) } : history,
      rules: compile(withStandIn(files, candidate)),
      baseline: (candidate ?? baseline) && compile(withStandIn(files, baseline)),
    }));
    if (subjects.length > 0) return use({ subjects, filter, instead: undefined });
    const rules = compile(withStandIn(await ruleFilesAt(home, undefined, rootOf(cwd)), candidate));
    return use({ subjects, filter, instead: { rules, otherProjects: projects.map(({ name }) => name) } });
  });
}
