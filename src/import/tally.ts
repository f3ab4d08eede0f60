// Sums what the files hold, counting once a call that several of them repeat.
import { agentByKey } from "../agents/list.ts";
import { entryOf, sum } from "../base/collections.ts";
import { isAtItsPath, type Project } from "../home/projects.ts";
import type { KnownEvent } from "./recorded.ts";
import type { FileSummary } from "./memo.ts";
import type { FileReading } from "./pipeline.ts";
import type { SourceFile } from "./files.ts";
import type { ImportResult } from "./result.schema.ts";
import type { FileProblem } from "./survey.ts";

/** A set of `seq` numbers. It takes a byte for each event of a log, where a `Set` takes forty for each call. */
class SeqSet {
  #marks = new Uint8Array(1024);
  size = 0;

  add(seq: number): void {
    if (seq >= this.#marks.length) {
      const marks = new Uint8Array(seq * 2);
      marks.set(this.#marks);
      this.#marks = marks;
    }
    if (this.#marks[seq] === 0) this.size += 1;
    this.#marks[seq] = 1;
  }
}

class ProjectTally {
  readonly calls = new SeqSet();
  readonly rejected = new SeqSet();
  added = 0;
}

function spanOf(times: readonly number[]): number[] {
  return times.length === 0
    ? []
    : [times.reduce((a, b) => Math.min(a, b)), times.reduce((a, b) => Math.max(a, b))];
}

export function summaryOf({ transcript, found, skipped }: FileReading): FileSummary {
  const seqsOf = (calls: readonly KnownEvent[]): number[] => calls.map(({ seq }) => seq ?? 0);
  const projects = [...found].map(([project, { calls, rejected }]) => ({
    project,
    calls: seqsOf(calls),
    rejected: seqsOf(rejected),
    span: spanOf(calls.map(({ time }) => time)),
  }));
  return { agent: transcript.agent.key, projects, ...skipped };
}

export class ImportTally {
  /** The files that held no session. */
  readonly passedOver: string[] = [];
  readonly #projects = new Map<string, ProjectTally>();
  readonly #filesByAgent = new Map<string, number>();
  #span: number[] = [];
  #skippedLines = 0;
  #unknownRecords = 0;
  #unchangedFiles = 0;

  /** `reading` is absent for a file that has not changed. */
  add(file: SourceFile, summary: FileSummary, reading?: FileReading): void {
    if (summary.projects.length === 0 && !reading?.problem) this.passedOver.push(file.path);
    this.#filesByAgent.set(summary.agent, (this.#filesByAgent.get(summary.agent) ?? 0) + 1);
    this.#skippedLines += summary.badLines;
    this.#unknownRecords += summary.unknownRecords;
    this.#unchangedFiles += reading ? 0 : 1;
    for (const { project, calls, rejected, span } of summary.projects) {
      const tally = entryOf(this.#projects, project, () => new ProjectTally());
      for (const seq of calls) tally.calls.add(seq);
      for (const seq of rejected) tally.rejected.add(seq);
      tally.added += reading?.found.get(project)?.added ?? 0;
      this.#span = spanOf([...this.#span, ...span]);
    }
  }

  /** `into` is the project that `--into` names, or null if that has yet to be created. */
  result(
    known: Project[],
    { current, into }: { current?: Project; into?: Project | null },
    problems: FileProblem[],
  ): ImportResult {
    const tallies = [...this.#projects.values()];
    const projects = known.flatMap((each) => {
      const { id, name, path } = each;
      const tally = this.#projects.get(id);
      if (!tally) return [];
      const project = { id, name, path, exists: isAtItsPath(each), current: id === current?.id };
      return { ...project, calls: tally.calls.size, added: tally.added };
    });
    const agents = [...this.#filesByAgent].map(([agent, files]) => ({
      agent,
      title: agentByKey(agent)?.title ?? agent,
      files,
    }));
    const [from, to] = this.#span.map((time) => new Date(time).toISOString());
    return {
      files: sum(agents, ({ files }) => files),
      calls: sum(tallies, ({ calls }) => calls.size),
      added: sum(tallies, ({ added }) => added),
      rejected: sum(tallies, ({ rejected }) => rejected.size),
      skippedLines: this.#skippedLines,
      unknownRecords: this.#unknownRecords,
      unchangedFiles: this.#unchangedFiles,
      from,
      to,
      agents: agents.sort((a, b) => b.files - a.files),
      projects: projects.sort((a, b) => b.calls - a.calls),
      keptElsewhere: sum(projects, ({ id, calls }) => (into === undefined || id === into?.id ? 0 : calls)),
      passedOver: this.passedOver.toSorted(),
      problems,
    };
  }
}
