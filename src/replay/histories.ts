import { existsSync } from "node:fs";
import { agentByKey, AGENTS } from "../agents/list.ts";
import { InputError } from "../base/errors.ts";
import { parseMoment } from "../base/moment.ts";
import type { Filter } from "./filter.ts";
import type { Subject } from "./loop.ts";
import type { Home } from "../home/home.ts";
import { findProject, identify, rootOf, type Project } from "../home/projects.ts";
import { historyOf } from "../store/history.ts";
import { loadRuleFiles, patternsOf, RuleLoader, type LoadedRules } from "../home/rule-files.ts";
import { isCacheTrouble, type Store } from "../store/store.ts";
import type { RuleFile } from "../rules/rule-file.ts";
import { chooseProjects, openStore, type ProjectChoice } from "../store/projects.ts";
import type { Workspace } from "../home/workspace.ts";

/** Which history to read. With nothing set, all that is stored for the project in the current folder. */
export interface Selection extends ProjectChoice {
  /** A date (`2026-11-01`) or an age (`30d`). Earlier calls still count as history for later ones. */
  readonly since?: string | undefined;
  readonly agent?: string | undefined;
  /** A session's id, or its start. */
  readonly session?: string | undefined;
  /** Transcripts or exports to read in place of the log. Nothing is stored. */
  readonly from?: readonly string[] | undefined;
}

type OpenHistory = Pick<Subject, "history" | "files" | "project">;

export function filterFor({ since, agent, session }: Selection): Filter {
  const key = agent?.toLowerCase();
  if (key !== undefined && !agentByKey(key)) {
    throw new InputError(
      `There is no agent "${agent}"; the agents are ${AGENTS.map((known) => known.key).join(", ")} and generic.`,
    );
  }
  return {
    since: since === undefined ? -Infinity : parseMoment(since, Date.now()),
    includes: ({ agent: own, id }) => own === (key ?? own) && id.startsWith(session ?? ""),
  };
}

/** Throws if a file is broken. The hook uses its last good rules then, but figures from those would mislead. */
export async function ruleFilesAt(
  home: Home,
  project: Project | undefined,
  root: string | undefined,
): Promise<RuleFile[]> {
  return soundFilesOf(await loadRuleFiles(home, project, root));
}

function soundFilesOf({ files, problems }: LoadedRules): RuleFile[] {
  if (problems[0] !== undefined) throw new InputError(problems[0]);
  return files;
}

async function transientHistories(
  { home, cwd, env, warn }: Workspace,
  paths: readonly string[],
): Promise<OpenHistory[]> {
  const { readTransient } = await import("../import/transient.ts");
  const files = await ruleFilesAt(home, findProject(home, identify(cwd)), rootOf(cwd));
  const { histories, problems } = await readTransient(paths, {
    cwd,
    env,
    patterns: patternsOf(files),
    key: home.keyOrStandIn(false),
  });
  for (const problem of problems) warn(problem);
  return histories.map((history) => ({ history, files, project: undefined }));
}

async function storedHistories(
  home: Home,
  cwd: string,
  selection: Selection,
  stores: Store[],
): Promise<OpenHistory[]> {
  const here = findProject(home, identify(cwd));
  // The loader saves each parsed rule file, so that the next command need not parse it again.
  const loader = new RuleLoader(home, true);
  const opened: OpenHistory[] = [];
  for (const project of chooseProjects(home, cwd, selection)) {
    const elsewhere = existsSync(project.path) ? project.path : undefined;
    const root = project.id === here?.id ? rootOf(cwd) : elsewhere;
    const store = openStore(project);
    stores.push(store);
    // A project whose folder is gone has no rule file of its own, so the current folder's is used.
    const files = soundFilesOf(await loader.load(project, root ?? rootOf(cwd)));
    opened.push({ history: historyOf(store, project.name, root), files, project });
  }
  return opened;
}

/** Opens the selected histories for as long as `use` runs. There are none where nothing is stored. */
export async function withHistories<Result>(
  workspace: Workspace,
  selection: Selection,
  use: (opened: OpenHistory[], filter: Filter) => Result | Promise<Result>,
): Promise<Result> {
  const filter = filterFor(selection);
  const stores: Store[] = [];
  try {
    const opened = selection.from?.length
      ? await transientHistories(workspace, selection.from)
      : await storedHistories(workspace.home, workspace.cwd, selection, stores);
    try {
      return await use(opened, filter);
    } catch (error) {
      if (!isCacheTrouble(error)) throw error;
      for (const store of stores) store.resetCache();
      return await use(opened, filter);
    }
  } finally {
    for (const store of stores) store.close();
  }
}
