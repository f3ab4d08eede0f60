import * as Console from "effect/Console";
import * as Effect from "effect/Effect";
import type { OpenIncidents } from "./result.schema.ts";
import type { Judgement } from "../../event/vocabulary.ts";
import { explain } from "../explain/operation.ts";
import { label } from "./operation.ts";
import type { Operation } from "../shared/operation.ts";
import { explanationBody } from "../explain/view.ts";
import { incidentCard, walkAnswer, walkQuestion, walkSummary } from "./view.ts";
import type { GivenFlags } from "../../view/selection.ts";
import { withKeyboard } from "../shared/keyboard.ts";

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

const ask = Effect.fnUntraced(function* (nextKey: Effect.Effect<string>, earlier: Judgement | undefined) {
  process.stdout.write(`\n${walkQuestion(earlier)}`);
  let choice: Choice | undefined;
  while (!choice) choice = CHOICES.get(yield* nextKey);
  yield* Console.log(`${walkAnswer(choice)}\n`);
  return choice;
});

/** Shows the incidents one at a time, and saves each judgement as its key is pressed. */
export function walkIncidents(open: OpenIncidents, invocation: GivenFlags): Operation<void> {
  const judged = new Map<number, Judgement>();
  const walk = Effect.fnUntraced(function* (nextKey: Effect.Effect<string>) {
    for (let index = 0, choice: Choice | undefined; choice !== "quit";) {
      const incident = open.incidents[index];
      if (!incident) return;
      const project = invocation.allProjects ? incident.project : invocation.project;
      const call = { seq: incident.seq, project, rules: invocation.rules };
      yield* Console.log(
        choice === "explain"
          ? explanationBody(yield* explain(call))
          : incidentCard(open, incident, index + 1),
      );
      choice = yield* ask(nextKey, judged.get(index));
      if (choice === "right" || choice === "wrong") {
        yield* label({ ...call, judgement: choice });
        judged.set(index, choice);
      }
      if (choice !== "explain") index = choice === "back" ? Math.max(index - 1, 0) : index + 1;
    }
  });
  return withKeyboard(walk).pipe(
    Effect.andThen(() => Console.log(walkSummary([...judged.values()], open.incidents.length, invocation))),
  );
}
