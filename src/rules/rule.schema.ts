// The rule file's schema: it validates files, and editors complete from the JSON Schema made of it.
import * as Schema from "effect/Schema";
import { RULE_ACTIONS } from "../event/verdict.ts";
import { MODES } from "../event/vocabulary.ts";
import { ProgramEntry } from "../shell/program.schema.ts";
import { DURATION } from "../base/duration.ts";
import { PATTERN_KEYS, type ValueForms } from "./pattern/keys.ts";
import { VARIABLE } from "./pattern/variables.ts";
import { CONDITION_SCOPES, SAME_KEYS, UNDECIDED_ANSWERS } from "./rule-file.ts";
import type * as Written from "./rule-file.ts";

const MAX_TEXT = 1000;

function key<Value extends Schema.Top>(
  schema: Value,
  description: string,
): Schema.optionalKey<Value["Rebuild"]> {
  return Schema.optionalKey(schema.annotate({ description }));
}

function listOf<Item>(item: Schema.Codec<Item>): Schema.Codec<readonly Item[]> {
  return Schema.Array(item).check(Schema.isMinLength(1, { expected: "a list that is not empty" }));
}

function oneOrMany<Item>(item: Schema.Codec<Item>): Schema.Codec<Written.OneOrMany<Item>> {
  return Schema.Union([item, listOf(item)]);
}

const Glob = Schema.String.check(
  Schema.isMinLength(1, { expected: "text that is not empty" }),
  Schema.isMaxLength(MAX_TEXT, { expected: `at most ${MAX_TEXT} characters` }),
);
const Regex = Schema.Struct({
  regex: Glob.annotate({ description: "RE2 syntax; found anywhere in the text" }),
});
const TextTest = Schema.Union([Glob, Schema.Finite, Regex]).annotate({ identifier: "TextTest" });
const Texts = oneOrMany(TextTest);
const Globs = oneOrMany(Glob);
const ValueTest = Schema.Union([Texts, Schema.Boolean]).annotate({ identifier: "ValueTest" });
const NamedTests = Schema.Record(Schema.String, ValueTest);
const Patterns = oneOrMany(Schema.suspend((): Schema.Codec<Written.Pattern> => Pattern));
const Conditions = listOf(Schema.suspend((): Schema.Codec<Written.Condition> => Condition));

const FORMS: { readonly [Form in keyof ValueForms]: Schema.Codec<ValueForms[Form]> } = {
  boolean: Schema.Boolean,
  commands: Globs,
  paths: Globs,
  texts: Texts,
  textsOrBoolean: ValueTest,
  named: Schema.Union([Globs, NamedTests]),
  input: Schema.Union([Texts, NamedTests]),
  patterns: Patterns,
};

const patternKeys = Object.fromEntries(
  Object.entries(PATTERN_KEYS).map(([name, { takes, help }]) => [name, key(FORMS[takes], help)]),
) as { [Key in keyof Written.Pattern]-?: Schema.optionalKey<Schema.Codec<Required<Written.Pattern>[Key]>> };

const Pattern = Schema.Struct(patternKeys).annotate({ identifier: "Pattern" });

const resultKeys = {
  ok: key(
    Schema.Boolean,
    "Count only actions that are known to have succeeded, or with false, to have failed",
  ),
  output: key(Texts, "Count only calls whose stored output fits"),
};

const Since = Schema.Struct({ ...patternKeys, ...resultKeys }).annotate({ identifier: "Since" });

const Variable = Schema.String.check(
  Schema.isPattern(VARIABLE, { expected: `${SAME_KEYS.join(", ")} or a variable such as $plan` }),
) as Schema.Codec<Written.SameKey>;

const windowKeys = {
  since: key(oneOrMany(Since), "Forget what came before the last such action"),
  within: key(
    Schema.String.check(Schema.isPattern(DURATION, { expected: "a time such as 90s, 30m, 2h or 7d" })),
    "Forget what is older than this: 90s, 30m, 2h, 7d",
  ),
  same: key(
    oneOrMany(Schema.Union([Variable, Schema.Literals(SAME_KEYS)])),
    "Count only actions with the same path, host, secret, input, cwd, branch or $variable",
  ),
  scope: key(Schema.Literals(CONDITION_SCOPES), "How far back to look; the default is the session"),
};

const Condition = Schema.Struct({
  ...patternKeys,
  ...windowKeys,
  ...resultKeys,
  times: key(
    Schema.Int.check(Schema.isGreaterThanOrEqualTo(1, { expected: "1 or more" })),
    "Ask for this many such actions",
  ),
  all: key(Conditions, "Each of these"),
  any: key(Conditions, "Any of these"),
}).annotate({ identifier: "Condition" });

const Amount = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0, { expected: "0 or more" }));

const clauseKeys = {
  match: key(Patterns, "The actions that the rule is about"),
  except: key(Patterns, "Actions to excuse; never the rest of their line"),
  after: key(oneOrMany(Condition), "Fire only if such an action came earlier"),
  requires: key(oneOrMany(Condition), "Fire unless such an action came earlier"),
  limit: key(
    Schema.Struct({
      calls: key(Amount, "How many matching calls may pass"),
      tokens: key(Amount, "How many tokens may be spent"),
      ...windowKeys,
    }),
    "Fire once this much is used up",
  ),
  finally: key(oneOrMany(Condition), "Send the agent back if its turn ends without such an action"),
};

const Id = Schema.String.check(
  Schema.isPattern(/^[A-Za-z0-9_][\w./@+-]{0,99}$/, { expected: "a short name such as no-prod-deletes" }),
);
const Sentence = Schema.String.check(
  Schema.isMaxLength(2 * MAX_TEXT, { expected: "at most 2,000 characters" }),
);

const settingKeys = {
  mode: key(Schema.Literals(MODES), "The rule's own mode, which wins over hindcast's"),
  action: key(Schema.Literals(RULE_ACTIONS), "What to do when it fires; the default is deny"),
  undecided: key(Schema.Literals(UNDECIDED_ANSWERS), "What to do when it cannot tell; the default is pass"),
  why: key(Sentence, "The reason, which the agent is told"),
  fix: key(Sentence, "What the agent should do instead"),
  with: key(
    Schema.Record(Schema.String, oneOrMany(Schema.Union([Glob, Schema.Finite]))),
    "Values for the rule's ${placeholders}",
  ),
  from: key(Sentence, "Where the rule came from, such as AGENTS.md:31"),
};

const Examples = Schema.Array(oneOrMany(Schema.String));

const examples = key(
  Schema.Struct({
    refuses: key(Examples, "Steps, or lists of steps, on whose last the rule fires"),
    allows: key(Examples, "Steps, or lists of steps, on whose last it does not"),
  }),
  "What `hindcast rules test` checks",
);

export const RuleDefinition: Schema.Codec<Written.RuleDefinition> = Schema.Struct({
  id: Id,
  ...clauseKeys,
  also: key(listOf(Schema.Struct(clauseKeys)), "Further ways for the rule to fire"),
  ...settingKeys,
  examples,
}).annotate({ identifier: "Rule" });

const Used = Schema.String.check(
  Schema.isPattern(/^([A-Za-z0-9_][\w./@+-]{0,99}|.{1,1000}\.[yY][aA]?[mM][lL])$/, {
    expected: "a rule or a pack such as no-force-push, or a file that ends in .yaml",
  }),
);
const Use = Schema.Union([
  Used,
  Schema.Struct({
    id: Used,
    as: key(Id, "Another id, to use one rule twice"),
    except: clauseKeys.except,
    ...settingKeys,
    examples,
  }),
]);

const ArgumentNames = Schema.Union([Schema.NonEmptyString, Schema.Array(Schema.NonEmptyString)]);
const ToolEntry = Schema.Struct({
  command: key(ArgumentNames, "The argument that holds a shell line"),
  cwd: key(ArgumentNames, "The argument that holds the folder in which the line runs"),
  reads: key(ArgumentNames, "Arguments that hold paths whose contents the model is shown"),
  writes: key(ArgumentNames, "Arguments that hold paths that it writes"),
  content: key(ArgumentNames, "The argument that holds the text that it writes"),
  deletes: key(ArgumentNames, "Arguments that hold paths that it deletes"),
  host: key(ArgumentNames, "Arguments that hold addresses or hosts that it fetches from"),
});

export const RuleDocument: Schema.Codec<Written.RuleDocument> = Schema.Struct({
  $schema: key(Schema.String, "Where an editor finds this schema"),
  use: key(Schema.Union([Use, Schema.Array(Use)]), "Packs and rules from the library, and other rule files"),
  rules: key(Schema.Array(RuleDefinition), "Rules of your own"),
  programs: key(Schema.Record(Schema.String, ProgramEntry), "What programs do with their arguments"),
  tools: key(Schema.Record(Schema.String, ToolEntry), "What a harness's own tools do with their arguments"),
  redact: key(
    Schema.Array(Schema.Union([Glob, Regex])),
    "Regular expressions for further secrets; user's file only",
  ),
}).annotate({ title: "hindcast rules" });

export const published = { rules: RuleDocument };
