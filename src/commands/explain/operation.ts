import * as Schema from "effect/Schema";
import { explainStep } from "./explanation.ts";
import type { Explanation } from "./result.schema.ts";
import { InputError } from "../../base/errors.ts";
import type { Project } from "../../home/projects.ts";
import { withReplayInput, type ReplayInput } from "../../replay/subjects.ts";
import type { Subject } from "../../replay/loop.ts";
import { operation } from "../shared/operation.ts";
import { Text } from "../shared/options.ts";

const ExplainOptions = Schema.Struct({ seq: Schema.Int, project: Text, rules: Text });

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
export const explain = operation(ExplainOptions, (options, workspace) =>
  withReplayInput(workspace, options, (input): Explanation => explainStep(onlySubject(input), options.seq)),
);
