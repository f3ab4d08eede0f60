import * as Schema from "effect/Schema";
import { explainStep } from "../explain/explanation.ts";
import type { LabelResult } from "./result.schema.ts";
import { openIncidents } from "./open-incidents.ts";
import { InputError } from "../../base/errors.ts";
import { JUDGEMENTS } from "../../event/vocabulary.ts";
import { writeNote } from "../../store/notes.ts";
import { onlySubject } from "../explain/operation.ts";
import { withReplayInput } from "../../replay/subjects.ts";
import { operation } from "../shared/operation.ts";
import { storedSelectionOptions, Text } from "../shared/options.ts";

const UnlabelledOptions = Schema.Struct({ ...storedSelectionOptions, rules: Text });

const LabelOptions = Schema.Struct({
  ...UnlabelledOptions.fields,
  seq: Schema.Int,
  /** `right`: the call should be refused. `wrong`: it should go through. */
  judgement: Schema.Literals(JUDGEMENTS),
});

/** Records a judgement of one call or turn end. A later one replaces it. */
export const label = operation(LabelOptions, ({ seq, judgement, project, allProjects, rules }, workspace) => {
  if (allProjects) throw new InputError("A seq counts within one project; name it with --project NAME.");
  return withReplayInput(workspace, { project, rules }, (input): LabelResult => {
    const subject = onlySubject(input);
    const step = explainStep(subject, seq);
    if (step.kind === "prompt")
      throw new InputError(`Event ${seq} is a prompt; only calls and turn ends take labels.`);
    const fired = step.fired.length > 0 ? step.fired : (step.given?.fired ?? []);
    const previous = step.label;
    if (previous !== judgement)
      writeNote(workspace.home, subject.project, {
        kind: "label",
        about: step.seq,
        payload: { judgement, rules: fired },
      });
    const { time, agent, session, tool, text, focus } = step;
    const example = { project: step.project, seq: step.seq, time, agent, session, tool, text, focus };
    return { ...example, judgement, previous, rules: step.fired };
  });
});

/** The latest incidents that have no label. */
export const unlabelled = operation(UnlabelledOptions, (options, workspace) =>
  withReplayInput(workspace, options, openIncidents),
);
