import { explainStep } from "../explain/explanation.ts";
import type { LabelResult, OpenIncidents } from "./result.schema.ts";
import { openIncidents } from "./open-incidents.ts";
import { InputError } from "../../base/errors.ts";
import type { Judgement } from "../../event/vocabulary.ts";
import { recordLabel } from "../../store/notes.ts";
import { onlySubject, type ExplainOptions } from "../explain/operation.ts";
import type { Selection } from "../../replay/histories.ts";
import { withReplayInput, type RuleChoice } from "../../replay/subjects.ts";
import { CurrentWorkspace, inWorkspace, type Operation } from "../shared/operation.ts";

export interface LabelOptions extends ExplainOptions {
  /** `right`: the call should be refused. `wrong`: it should go through. */
  readonly judgement: Judgement;
}

/** Records a judgement of one call or turn end. A later one replaces it. */
export function label({ seq, judgement, project, rules }: LabelOptions): Operation<LabelResult> {
  return CurrentWorkspace.use(({ home }) =>
    inWorkspace((workspace) =>
      withReplayInput(workspace, { project, rules }, (input) => {
        const subject = onlySubject(input);
        const step = explainStep(subject, seq);
        if (step.kind === "prompt")
          throw new InputError(`Event ${seq} is a prompt; only calls and turn ends take labels.`);
        const fired = step.fired.length > 0 ? step.fired : (step.given?.fired ?? []);
        const previous = step.label;
        if (previous !== judgement)
          recordLabel(home, subject.project, { about: step.seq, judgement, rules: fired });
        const { time, agent, session, tool, text, focus } = step;
        const example = { project: step.project, seq: step.seq, time, agent, session, tool, text, focus };
        return { ...example, judgement, previous, rules: step.fired };
      }),
    ),
  );
}

/** The latest incidents that have no label. */
export function unlabelled(
  options: Omit<Selection, "from"> & Pick<RuleChoice, "rules"> = {},
): Operation<OpenIncidents> {
  return inWorkspace((workspace) =>
    withReplayInput(workspace, options, ({ subjects, filter, instead }) => ({
      ...openIncidents(subjects, filter),
      otherProjects: instead?.otherProjects,
    })),
  );
}
