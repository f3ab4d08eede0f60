// `import`: transcripts into the logs of their projects.
import { statSync } from "node:fs";
import path from "node:path";
import { InputError } from "../base/errors.ts";
import type { Environment } from "../event/vocabulary.ts";
import { userHomeOf, type Home } from "../home/home.ts";
import {
  ensureProject,
  findProject,
  identify,
  listProjects,
  type ProjectIdentity,
} from "../home/projects.ts";
import { pinnedProject } from "../home/sessions.ts";
import { Preparer } from "../prepare/prepare.ts";
import { userPatterns } from "../home/rule-files.ts";
import { Store } from "../store/store.ts";
import { findFiles, findOwnFiles, loadFormats, type Format, type SourceFile } from "./files.ts";
import { Grouping } from "./grouping.ts";
import { withMemo, type Memo } from "./memo.ts";
import { Pipeline, type Destination } from "./pipeline.ts";
import type { ImportResult } from "./result.schema.ts";
import { nothingReadable, problemWith, Sessions, surveyFiles, type Problem, type Start } from "./survey.ts";
import { summaryOf, Tally } from "./tally.ts";

export interface ImportOptions {
  /** Files, folders or globs. With none, the agents' own folders. */
  readonly paths?: readonly string[] | undefined;
  /** A folder whose project takes every session. */
  readonly into?: string | undefined;
  readonly onProgress?: ((bytesDone: number, bytes: number) => void) | undefined;
}

interface Surroundings {
  readonly home: Home;
  readonly cwd: string;
  readonly env: Environment;
}

interface Job extends Surroundings, Pick<ImportOptions, "onProgress"> {
  readonly into: ProjectIdentity | undefined;
  readonly formats: readonly Format[];
  readonly patterns: readonly string[];
  readonly tally: Tally;
}

const IS_EXPORT = "It is an export of hindcast's, which is read with --from and never imported.";

class OnDisk implements Destination {
  readonly #job: Job;
  readonly #memo: Memo;
  readonly #grouping: Grouping;
  readonly #projects = new Map<ProjectIdentity, string>();

  constructor(job: Job, memo: Memo, starts: readonly Start[]) {
    this.#job = job;
    this.#memo = memo;
    const current = identify(job.cwd);
    this.#grouping = new Grouping(starts, [...(current.remote ? [current] : []), ...listProjects(job.home)]);
  }

  /** A session stays with the project that has a part of it, whatever has become of its folder since. */
  projectOf(start: Start): string {
    const { home, into } = this.#job;
    const project =
      pinnedProject(home, start.agent, start.session)?.project.id ??
      (into
        ? this.#ensure(into)
        : (this.#memo.projectOf(start) ?? this.#ensure(this.#grouping.projectOf(start))));
    this.#memo.noteSession(start, project);
    return project;
  }

  #ensure(identity: ProjectIdentity): string {
    const id = this.#projects.get(identity) ?? ensureProject(this.#job.home, identity).id;
    this.#projects.set(identity, id);
    return id;
  }

  open(project: string): Store {
    return Store.open(this.#job.home.path("projects", project));
  }

  close(project: string, store: Store): void {
    this.#memo.noteLog(project, store.log.head());
    store.close();
  }
}

function importChanged(files: readonly SourceFile[], job: Job, memo: Memo): Problem[] {
  const changed = files.filter((file) => {
    const summary = memo.summaryOf(file);
    if (summary) job.tally.add(summary);
    return !summary;
  });
  const { transcripts, exports, problems } = surveyFiles(changed, job.formats);
  problems.push(...exports.map((file) => problemWith(file, IS_EXPORT)));
  if (transcripts.length === 0) return problems;
  const sessions = new Sessions(transcripts);
  const bytes = transcripts.reduce((total, { file }) => total + file.bytes, 0);
  job.onProgress?.(0, bytes);
  new Pipeline({
    sessions,
    destination: new OnDisk(job, memo, sessions.starts),
    preparer: new Preparer(job.home.key(), job.patterns),
    userHome: userHomeOf(job.env),
    onProgress: (bytesDone) => job.onProgress?.(bytesDone, bytes),
    onStored(reading) {
      const summary = summaryOf(reading);
      job.tally.add(summary, reading);
      if (reading.problem) problems.push(reading.problem);
      else memo.noteFile(reading.transcript.file, summary);
    },
  }).run(transcripts);
  return problems;
}

function projectIn(folder: string, cwd: string): ProjectIdentity {
  const target = path.resolve(cwd, folder);
  if (!statSync(target, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`--into takes a project's folder, and there is no folder ${folder}.`);
  }
  return identify(target);
}

export async function importTranscripts(
  options: ImportOptions,
  surroundings: Surroundings,
): Promise<ImportResult> {
  const { home, cwd, env } = surroundings;
  const { paths = [], onProgress } = options;
  const into = options.into === undefined ? undefined : projectIn(options.into, cwd);
  const formats = await loadFormats();
  const files = paths.length > 0 ? findFiles(paths, cwd, env) : findOwnFiles(formats, cwd, env);
  const tally = new Tally();
  if (files.length === 0) return tally.result([], undefined, []);

  const job = { ...surroundings, into, formats, patterns: await userPatterns(home), tally, onProgress };
  const problems = withMemo(home, into?.path, (memo) => importChanged(files, job, memo));
  const result = tally.result(listProjects(home), findProject(home, identify(cwd)), problems);
  const refusal = result.files === 0 ? nothingReadable(paths, files, problems) : undefined;
  if (refusal) throw refusal;
  return result;
}
