import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { JUDGEMENTS } from "../../event/vocabulary.ts";
import { label, unlabelled } from "./operation.ts";
import { HindcastError } from "../shared/operation.ts";
import { labelView, openIncidentsView } from "./view.ts";
import { rulesFlag, seqArgument } from "../shared/flags.ts";
import { hasKeyboard } from "../shared/keyboard.ts";
import { walkIncidents } from "./walk.ts";
import { json, show } from "../shared/output.ts";
import { selectionFlags } from "../shared/selection.ts";

const { since, agent, session, project, allProjects } = selectionFlags;

const config = {
  seq: Argument.withDefault(seqArgument, undefined),
  judgement: Argument.Literals("judgement", JUDGEMENTS).pipe(
    Argument.withDescription("right: it should be refused; wrong: it should go through"),
    Argument.withDefault(undefined),
  ),
  rules: rulesFlag,
  since,
  agent,
  session,
  project,
  allProjects,
  json,
};

export const command = Command.make(
  "label",
  config,
  Effect.fnUntraced(function* (flags) {
    const { seq, judgement } = flags;
    if (seq === undefined) {
      const open = yield* unlabelled(flags);
      if (hasKeyboard() && !flags.json && open.incidents.length > 0) return yield* walkIncidents(open, flags);
      return yield* show(open, flags.json, () => openIncidentsView(open, flags));
    }
    if (!judgement)
      return yield* new HindcastError({
        message: `Say which: \`hindcast label ${seq} right\`, or \`wrong\`.`,
      });
    if (flags.allProjects) {
      return yield* new HindcastError({
        message: "A seq counts within one project; name it with --project NAME.",
      });
    }
    const result = yield* label({ ...flags, seq, judgement });
    return yield* show(result, flags.json, () => labelView(result, flags));
  }),
).pipe(
  Command.withDescription("Judge a refusal right or wrong; alone, walk the unlabelled incidents by keyboard"),
  Command.withExamples([
    { command: "hindcast label", description: "One key for each incident" },
    { command: "hindcast label 412 wrong", description: "Call #412 should go through" },
  ]),
);
