import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import { MODES } from "../../event/vocabulary.ts";
import { defineCommand, type Subcommand } from "../shared/command.ts";
import {
  choiceFlag,
  json,
  listFlag,
  rulesFlag,
  switchFlag,
  textFlag,
  wordsArgument,
} from "../shared/flags.ts";
import { failCheck, show } from "../shared/output.ts";
import { addRules, setRuleMode } from "./change.ts";
import { listRules } from "./list.ts";
import { removeRules } from "./remove.ts";
import { testRules } from "./test.ts";
import { ruleChangeView, ruleListView, ruleRemovalView, ruleTestsView } from "./view.ts";

const RULE_OR_PACK = "A rule or a pack";

const choiceFlags = {
  ids: wordsArgument("id", RULE_OR_PACK),
  library: switchFlag("library", "The whole library, not the rules in force"),
  rules: rulesFlag,
  json,
};

const list = defineCommand({
  name: "list",
  description: "Show the rules in force, the library, or the named rules in full",
  flags: choiceFlags,
  run: async (flags, workspace) => show(await listRules(flags, workspace), flags, ruleListView),
});

const add = defineCommand({
  name: "add",
  description: "Add library rules or suggestions to the project's rule file",
  flags: {
    ids: wordsArgument("id", "A library rule or pack, a suggestion, or a rule file"),
    from: textFlag("from", "FILE", "Take them from this rule file, such as one that `suggest --out` wrote"),
    mode: choiceFlag("mode", MODES, "Give them this mode of their own"),
    with: listFlag("with", "NAME=VALUE", "A value for a rule that takes some, such as manager=pnpm"),
    user: switchFlag("user", "Add them to your own rule file, for every project"),
    json,
  },
  run: async (flags, workspace) =>
    show(await addRules(flags, workspace), flags, (result) => ruleChangeView(result, flags.mode)),
});

const editFlags = {
  ids: Argument.String("id").pipe(Argument.withDescription(RULE_OR_PACK), Argument.atLeast(1)),
  user: switchFlag("user", "Edit only your own rule file"),
  project: switchFlag("project", "Edit only the project's rule file"),
  json,
};

const remove = defineCommand({
  name: "remove",
  description: "Take rules out of their rule file; one that comes with a pack is turned off",
  flags: editFlags,
  run: async (flags, workspace) => show(await removeRules(flags, workspace), flags, ruleRemovalView),
});

function modeCommand(mode: "observe" | "enforce", description: string): Subcommand {
  return defineCommand({
    name: mode,
    description,
    flags: editFlags,
    async run(flags, workspace) {
      show(await setRuleMode({ ...flags, mode }, workspace), flags, (result) => ruleChangeView(result, mode));
    },
  });
}

const enforce = modeCommand("enforce", "Let these rules block, while the others keep their mode");
const observe = modeCommand("observe", "Let these rules only observe, whatever hindcast's mode");

const test = defineCommand({
  name: "test",
  description: "Run the rules' examples; exit 1 if one fails",
  flags: choiceFlags,
  async run(flags, workspace) {
    const result = await testRules(flags, workspace);
    show(result, flags, ruleTestsView);
    if (!result.ok) failCheck();
  },
});

export const command = defineCommand({
  name: "rules",
  description: "List, add, remove, test and promote rules",
  examples: {
    "hindcast rules list --library": "What there is to add",
    "hindcast rules add tests-before-push": "Add it to hindcast.yaml",
    "hindcast rules enforce no-force-push": "Block with this rule alone",
    "hindcast rules test": "Check every rule against its examples",
  },
  flags: { json },
  run: async (flags, workspace) =>
    show(await listRules({}, workspace), flags, (result) => ruleListView(result, {})),
}).pipe(Command.withSubcommands([list, add, remove, enforce, observe, test]));
