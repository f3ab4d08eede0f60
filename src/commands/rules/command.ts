import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { MODES } from "../../event/vocabulary.ts";
import { addRules, setRuleMode } from "./change.ts";
import { listRules, type RuleChoice } from "./list.ts";
import { testRules } from "./test.ts";
import { HindcastError, type Operation } from "../shared/operation.ts";
import { ruleChangeView, ruleListView, ruleTestsView } from "./view.ts";
import { fileFlag, rulesFlag } from "../shared/flags.ts";
import { failCheck, json, optionalFlag, show, switchFlag } from "../shared/output.ts";

const id = Argument.String("id").pipe(Argument.withDescription("A rule or a pack"));
const choice = {
  ids: Argument.variadic(id),
  library: switchFlag("library", "The whole library, not the rules in force"),
  rules: rulesFlag,
  json,
};

function showList(flags: RuleChoice & { readonly json: boolean }): Operation<void> {
  return Effect.flatMap(listRules(flags), (result) =>
    show(result, flags.json, () => ruleListView(result, flags)),
  );
}

const list = Command.make("list", choice, showList).pipe(
  Command.withDescription("Show the rules in force, the library, or the named rules in full"),
);

const add = Command.make(
  "add",
  {
    ids: Argument.variadic(Argument.withDescription(id, "A library rule or pack, or a suggestion")),
    from: fileFlag("from", "Take them from this rule file, such as one that `suggest --out` wrote"),
    mode: optionalFlag(Flag.Literals("mode", MODES), "Give them this mode of their own"),
    user: switchFlag("user", "Add them to your own rule file, for every project"),
    json,
  },
  Effect.fnUntraced(function* (flags) {
    const result = yield* addRules(flags);
    yield* show(result, flags.json, () => ruleChangeView(result, flags.mode));
  }),
).pipe(Command.withDescription("Add library rules or suggestions to the project's rule file"));

const modeConfig = {
  ids: Argument.atLeast(id, 1),
  user: switchFlag("user", "Edit only your own rule file"),
  project: switchFlag("project", "Edit only the project's rule file"),
  json,
};

const changeMode = Effect.fnUntraced(function* (
  mode: "observe" | "enforce",
  flags: Command.Command.Config.Infer<typeof modeConfig>,
) {
  if (flags.user && flags.project)
    return yield* new HindcastError({ message: "Give --user or --project, not both." });
  const file = flags.user ? "user" : flags.project ? "project" : undefined;
  const result = yield* setRuleMode({ ids: flags.ids, mode, file });
  yield* show(result, flags.json, () => ruleChangeView(result, mode));
});

const enforce = Command.make("enforce", modeConfig, (flags) => changeMode("enforce", flags)).pipe(
  Command.withDescription("Let these rules block, while the others keep their mode"),
);

const observe = Command.make("observe", modeConfig, (flags) => changeMode("observe", flags)).pipe(
  Command.withDescription("Let these rules only observe, whatever hindcast's mode"),
);

const test = Command.make(
  "test",
  choice,
  Effect.fnUntraced(function* (flags) {
    const result = yield* testRules(flags);
    yield* show(result, flags.json, () => ruleTestsView(result, flags));
    if (!result.ok) yield* failCheck;
  }),
).pipe(Command.withDescription("Run the rules' examples; exit 1 if one fails"));

export const command = Command.make("rules", { json }, showList).pipe(
  Command.withDescription("List, add, test and promote rules"),
  Command.withSubcommands([list, add, enforce, observe, test]),
  Command.withExamples([
    { command: "hindcast rules list --library", description: "What there is to add" },
    { command: "hindcast rules add tests-before-push", description: "Add it to hindcast.yaml" },
    { command: "hindcast rules enforce no-force-push", description: "Block with this rule alone" },
    { command: "hindcast rules test", description: "Check every rule against its examples" },
  ]),
);
