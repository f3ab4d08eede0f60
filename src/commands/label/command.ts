import * as Argument from "effect/cli/Argument";
import { JUDGEMENTS } from "../../event/vocabulary.ts";
import { InputError } from "../../base/errors.ts";
import { defineCommand } from "../shared/command.ts";
import { json, rulesFlag, seqArgument } from "../shared/flags.ts";
import { hasKeyboard } from "../shared/keyboard.ts";
import { show } from "../shared/output.ts";
import { storedSelectionFlags } from "../shared/selection.ts";
import { label, unlabelled } from "./operation.ts";
import { labelView, openIncidentsView } from "./view.ts";
import { walkIncidents } from "./walk.ts";

export const command = defineCommand({
  name: "label",
  description: "Judge a refusal right or wrong; alone, walk the unlabelled incidents by keyboard",
  examples: {
    "hindcast label": "One key for each incident",
    "hindcast label 412 wrong": "Call #412 should go through",
  },
  flags: {
    seq: seqArgument.pipe(Argument.withDefault(undefined)),
    judgement: Argument.Literals("judgement", JUDGEMENTS).pipe(
      Argument.withDescription("right: it should be refused; wrong: it should go through"),
      Argument.withDefault(undefined),
    ),
    rules: rulesFlag,
    ...storedSelectionFlags,
    json,
  },
  async run({ seq, judgement, ...flags }, workspace) {
    if (seq === undefined) {
      const open = await unlabelled(flags, workspace);
      if (hasKeyboard() && !flags.json && open.incidents.length > 0)
        return walkIncidents(open, flags, workspace);
      return show(open, flags, openIncidentsView);
    }
    if (!judgement) throw new InputError(`Say which: \`hindcast label ${seq} right\`, or \`wrong\`.`);
    show(await label({ ...flags, seq, judgement }, workspace), flags, labelView);
  },
});
