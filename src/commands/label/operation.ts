import * as Schema from "effect/Schema";
import { explainStep } from "../explain/explanation.ts";
import type { LabelResult, OpenIncident, OpenIncidents } from "./result.schema.ts";
import { InputError } from "../../base/errors.ts";
import { JUDGEMENTS } from "../../event/vocabulary.ts";
import { writeNote } from "../../store/notes.ts";
import { onlySubject } from "../explain/operation.ts";
import { withReplayInput, type ReplayInput } from "../../replay/subjects.ts";
import { operation } from "../shared/operation.ts";
import { storedSelectionOptions, Text } from "../shared/options.ts";
import { replay } from "../../replay/replay.ts";

/** Incidents listed for each rule. Older ones appear as these get their labels. */
const MOST_FOR_A_RULE = 100;

function openIncidents(input: ReplayInput): OpenIncidents {
  const { rules, projects, otherProjects } = replay(input, {
    examples: MOST_FOR_A_RULE,
    unlabelledOnly: true,
  });
  const incidents = new Map<string, OpenIncident>();
  for (const { id, why, examples } of rules) {
    for (const incident of examples.filter((example) => !example.label)) {
      const key = `${incident.project}\n${incident.seq}`;
      const known = incidents.get(key);
      incidents.set(key, { ...incident, ...known, rules: [...(known?.rules ?? []), { id, why }] });
    }
  }
  return {
    incidents: [...incidents.values()].sort((a, b) => b.time - a.time || b.seq - a.seq),
    more: rules.some((rule) => rule.labels.unlabelled > MOST_FOR_A_RULE),
    projects,
    otherProjects,
  };
}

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
