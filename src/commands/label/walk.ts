import type { Judgement } from "../../event/vocabulary.ts";
import type { Workspace } from "../../home/workspace.ts";
import type { GivenFlags } from "../../view/selection.ts";
import { explain } from "../explain/operation.ts";
import { explanationBody } from "../explain/view.ts";
import { withKeyboard, type NextKey } from "../shared/keyboard.ts";
import { print } from "../shared/output.ts";
import { label } from "./operation.ts";
import type { OpenIncidents } from "./result.schema.ts";
import { incidentCard, walkAnswer, walkQuestion, walkSummary } from "./view.ts";

type Choice = Judgement | "skip" | "back" | "explain" | "quit";

const CHOICES = new Map<string, Choice>([
  ["r", "right"],
  ["w", "wrong"],
  ["s", "skip"],
  ["space", "skip"],
  ["right", "skip"],
  ["b", "back"],
  ["left", "back"],
  ["e", "explain"],
  ["q", "quit"],
  ["escape", "quit"],
]);

async function ask(nextKey: NextKey, earlier: Judgement | undefined): Promise<Choice> {
  process.stdout.write(`\n${walkQuestion(earlier)}`);
  let choice: Choice | undefined;
  while (!choice) choice = CHOICES.get(await nextKey());
  print(`${walkAnswer(choice)}\n`);
  return choice;
}

/** Shows the incidents one at a time, and saves each judgement as its key is pressed. */
export async function walkIncidents(
  open: OpenIncidents,
  invocation: GivenFlags,
  workspace: Workspace,
): Promise<void> {
  const judged = new Map<number, Judgement>();
  await withKeyboard(async (nextKey) => {
    for (let index = 0, choice: Choice | undefined; choice !== "quit";) {
      const incident = open.incidents[index];
      if (!incident) return;
      const project = invocation.allProjects ? incident.project : invocation.project;
      const call = { seq: incident.seq, project, rules: invocation.rules };
      print(
        choice === "explain"
          ? explanationBody(await explain(call, workspace))
          : incidentCard(open, incident, index + 1),
      );
      choice = await ask(nextKey, judged.get(index));
      if (choice === "right" || choice === "wrong") {
        await label({ ...call, judgement: choice }, workspace);
        judged.set(index, choice);
      }
      if (choice !== "explain") index = choice === "back" ? Math.max(index - 1, 0) : index + 1;
    }
  });
  print(walkSummary([...judged.values()], open.incidents.length, invocation));
}
