// What helps to write a draft: the edits that `rules` makes in a file, made in its text, and the words to complete.
import * as Schema from "effect/Schema";
import { isObject } from "../../base/json.ts";
import { describeRule } from "../../rules/describe.ts";
import { hasEntry, putExceptions, putRule, putUse, setMode, turnOn } from "../../rules/edit.ts";
import { libraryEntries, libraryPacks, libraryRules } from "../../rules/library.ts";
import { parseRuleDocument } from "../../rules/parse.ts";
import type { Pattern } from "../../rules/rule-file.ts";
import { RuleDefinition, RuleDocument } from "../../rules/rule.schema.ts";
import { idFrom } from "../../suggest/candidate.ts";
import { operation } from "../shared/operation.ts";
import { Draft } from "./draft.ts";

/** The draft's next replay checks what it holds. */
const AnyPattern = Schema.declare((value): value is Pattern => isObject(value));

const Edit = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("use"), id: Schema.String }),
  Schema.Struct({ kind: Schema.Literal("adopt"), rule: RuleDefinition }),
  Schema.Struct({ kind: Schema.Literal("except"), id: Schema.String, except: Schema.Array(AnyPattern) }),
  Schema.Struct({
    kind: Schema.Literal("mode"),
    id: Schema.String,
    mode: Schema.Literals(["observe", "enforce"]),
  }),
  Schema.Struct({ kind: Schema.Literal("start"), deed: Schema.String, pattern: AnyPattern }),
]);
export type Edit = typeof Edit.Type;

const LONGEST_ID = 60;

/** `no-git-push` for "runs `git push`", or `no-git-push-2` if that is taken. */
function newId(text: string, deed: string): string {
  const wanted = idFrom("no", deed.replace(/^(runs|uses) /, "")).slice(0, LONGEST_ID);
  let id = wanted;
  for (let copy = 2; hasEntry(text, id) || libraryRules(id); copy++) id = `${wanted}-${copy}`;
  return id;
}

function edited(text: string, edit: Edit): string {
  switch (edit.kind) {
    case "use":
      return hasEntry(text, edit.id) ? turnOn(text, edit.id) : putUse(text, edit.id);
    case "adopt":
      return libraryRules(edit.rule.id)
        ? edited(text, { kind: "use", id: edit.rule.id })
        : putRule(text, edit.rule);
    case "except":
      return putExceptions(text, edit.id, edit.except);
    case "mode":
      return setMode(text, edit.id, edit.mode);
    case "start":
      return putRule(text, { id: newId(text, edit.deed), match: edit.pattern });
  }
}

/** Gives the new text, with its comments kept. It saves nothing. */
export const editDraft = operation(Schema.Struct({ draft: Draft, edit: Edit }), ({ draft, edit }) => {
  // Only a valid text can be edited.
  parseRuleDocument({ scope: "candidate", ...draft });
  return { text: edited(draft.text, edit) };
});

/** The rule file's JSON Schema, and the library. */
export const vocabulary = operation(Schema.Struct({}), () => {
  const { schema, definitions } = Schema.toJsonSchemaDocument(RuleDocument, { onExcessProperty: "error" });
  return {
    schema: { ...schema, $defs: definitions } as object,
    packs: libraryPacks().map(({ id, description }) => ({ id, description })),
    rules: libraryEntries().map(({ pack, rule }) => ({
      id: rule.id,
      pack,
      description: rule.why ?? describeRule(rule),
    })),
  };
});
