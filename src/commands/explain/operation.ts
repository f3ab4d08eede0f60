import { explainStep } from "./explanation.ts";
import type { Explanation } from "./result.schema.ts";
import { InputError } from "../../base/errors.ts";
import type { Project } from "../../home/projects.ts";
import type { Subject } from "../../replay/loop.ts";
import type { Selection } from "../../replay/histories.ts";
import { withReplayInput, type ReplayInput, type RuleChoice } from "../../replay/subjects.ts";
import { inWorkspace, type Operation } from "../shared/operation.ts";

export interface ExplainOptions extends Pick<Selection, "project">, Pick<RuleChoice, "rules"> {
  readonly seq: number;
}

/** The project in which a `seq` counts. */
export function onlySubject({ subjects: [subject], instead }: ReplayInput): Subject & { project: Project } {
  if (subject?.project) return { ...subject, project: subject.project };
  throw new InputError(
    instead?.otherProjects.length
      ? "No calls are recorded for this folder; name the project with --project NAME."
      : "Nothing is recorded for this project yet; run `hindcast import` or `hindcast connect`.",
  );
}

/** One call or turn end: what it was, what it was answered, and what each rule says of it now. */
export function explain({ seq, project, rules }: ExplainOptions): Operation<Explanation> {
  return inWorkspace((workspace) =>
    withReplayInput(workspace, { project, rules }, (input) => explainStep(onlySubject(input), seq)),
  );
}
