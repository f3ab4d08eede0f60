import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as Schema from "effect/Schema";
import { appendTo } from "../../base/collections.ts";
import { InputError } from "../../base/errors.ts";
import type { Mode } from "../../event/vocabulary.ts";
import { readRuleText } from "../../home/rule-files.ts";
import { putExceptions, putRule, putUse, setMode, turnOn, useIn } from "../../rules/edit.ts";
import { libraryRules } from "../../rules/library.ts";
import { meaningOf, mergeRules } from "../../rules/merge.ts";
import { parseRuleDocument, parseRuleFile } from "../../rules/parse.ts";
import { didYouMean } from "../../rules/problem.ts";
import {
  isFileUse,
  listOf,
  type LibraryUse,
  type Pattern,
  type RuleDefinition,
  type RuleDocument,
} from "../../rules/rule-file.ts";
import { RuleDrafts, type Editable } from "./drafts.ts";
import { rulesHere, type RulesHere } from "./here.ts";
import { chosenRules, noSuchRule, withCaveats } from "./list.ts";
import type { RuleChange } from "./result.schema.ts";
import type { Workspace } from "../../home/workspace.ts";
import { operation } from "../shared/operation.ts";
import { AnyMode, Switch, Text, Texts } from "../shared/options.ts";

const AddOptions = Schema.Struct({
  /** Library rules or packs, or suggestions. With `from`, entries of that file; by default all of them. */
  ids: Texts,
  /** A rule file, such as one that `suggest --out` wrote. */
  from: Text,
  mode: AnyMode,
  /** `NAME=VALUE`, for a rule that takes values. A name that is given several times gets a list. */
  with: Texts,
  /** Add them to the user's file, for every project. */
  user: Switch,
});

const RuleModeOptions = Schema.Struct({
  ids: Schema.ArrayEnsure(Schema.String),
  mode: Schema.Literals(["observe", "enforce"]),
  /** Edit only that file. By default, each that holds the rule. */
  file: Schema.optional(Schema.Literals(["user", "project"])),
  /** Short for `file`. */
  user: Switch,
  project: Switch,
});

type RuleAddition = {
  readonly forUserFile?: boolean | undefined;
  /** It is no library rule, and some file has it already. */
  readonly isInForce?: boolean;
} & (
  | { readonly use: string | LibraryUse }
  | { readonly rule: RuleDefinition; readonly except?: readonly Pattern[] | undefined }
);

function idOf(addition: RuleAddition): string {
  if ("rule" in addition) return addition.rule.id;
  return typeof addition.use === "string" ? addition.use : (addition.use.as ?? addition.use.id);
}

/** Refuses a file whose `programs` or `tools` are not in force here, since its rules would match less without them. */
function checkDescriptions(document: RuleDocument, file: string, { files }: RulesHere): void {
  for (const key of ["programs", "tools"] as const) {
    const known = new Set(files.flatMap((one) => Object.keys(one[key] ?? {})));
    const missing = Object.keys(document[key] ?? {}).filter((name) => !known.has(name));
    if (missing.length === 0) continue;
    throw new InputError(
      `${file} has \`${key}\` entries that your rule files lack (${missing.join(", ")}); copy those first.`,
    );
  }
}

function additionsIn(here: RulesHere, cwd: string, file: string, ids: readonly string[]): RuleAddition[] {
  const text = readRuleText(path.resolve(cwd, file));
  if (text === undefined) throw new InputError(`There is no rule file ${file}.`);
  const written = parseRuleDocument({ scope: "candidate", path: file, text });
  checkDescriptions(written, file, here);
  const all: RuleAddition[] = [
    ...listOf(written.use).map((use) => ({ use })),
    ...listOf(written.rules).map((rule) => ({ rule })),
  ];
  if (ids.length === 0) return all;
  const { rules } = parseRuleFile({ scope: "candidate", path: file, text }, (used) =>
    readRuleText(path.resolve(cwd, used)),
  );
  const known = [...all.map(idOf), ...rules.map((rule) => rule.id)];
  return ids.map((id) => {
    const rule = rules.find((one) => one.id === id);
    const found =
      all.findLast((one) => idOf(one) === id) ?? (rule && (libraryRules(id) ? { use: id } : { rule }));
    if (found) return found;
    throw new InputError(
      `${file} has no rule \`${id}\`; ${didYouMean(id, known, "leave the id out to add all that it has.")}`,
    );
  });
}

/** Mining the history takes a while, so it is done only for an id that may be a suggestion's. */
async function additionsNamed(
  ids: readonly string[],
  here: RulesHere,
  workspace: Workspace,
): Promise<RuleAddition[]> {
  const inForce = idsIn(here);
  const mayBeSuggested = ids.some((id) => !isFileUse(id) && (!libraryRules(id) || inForce.includes(id)));
  const mining = mayBeSuggested ? await import("../suggest/operation.ts") : undefined;
  const { suggestions = [] } = (await mining?.suggest({ all: true }, workspace)) ?? {};
  return ids.flatMap((id): RuleAddition[] => {
    const suggestion = suggestions.find((one) => one.id === id);
    if (suggestion && (inForce.includes(id) || !libraryRules(id))) return [suggestion];
    if (libraryRules(id) || isFileUse(id)) return [{ use: id }];
    if (inForce.includes(id))
      return [
        {
          use: id,
          forUserFile: !holdersOf(here, id).some(({ scope }) => scope === "project"),
          isInForce: true,
        },
      ];
    throw noSuchRule(id, [...inForce, ...suggestions.map((one) => one.id)]);
  });
}

/** A rule that is replaced keeps its mode, so that adopting an exception does not stop it being enforced. */
function withAddition(text: string, addition: RuleAddition, { files }: RulesHere, scope: Editable): string {
  const present = files
    .find((file) => file.scope === scope)
    ?.rules.find((rule) => rule.id === idOf(addition));
  const kept = present?.mode && { mode: present.mode };
  if ("rule" in addition) {
    // An exception is added where the rule comes from: this file, or the default rules that a new one keeps.
    const isHere = present ?? (scope === "project" && libraryRules(addition.rule.id));
    if (addition.except && isHere) return putExceptions(text, addition.rule.id, addition.except);
    const rule = { ...addition.rule, ...(!addition.rule.mode && kept) };
    return isDeepStrictEqual(rule, present) ? text : putRule(text, rule);
  }
  const { use } = addition;
  if (typeof use === "string") return present || addition.isInForce ? turnOn(text, use) : putUse(text, use);
  return putUse(text, { ...use, ...(!use.mode && kept) });
}

function valuesOf(pairs: readonly string[]): NonNullable<LibraryUse["with"]> {
  const values = new Map<string, string[]>();
  for (const pair of pairs) {
    const [, name, value] = /^(\w+)=(.+)$/s.exec(pair) ?? [];
    if (value === undefined)
      throw new InputError(`--with takes NAME=VALUE, such as manager=pnpm, not ${pair}.`);
    appendTo(values, name, value);
  }
  return Object.fromEntries([...values].map(([name, all]) => [name, all.length === 1 ? all.join() : all]));
}

function withValues(text: string, id: string, pairs: readonly string[]): string {
  const use = useIn(text, id) ?? { id };
  return putUse(text, { ...use, with: { ...use.with, ...valuesOf(pairs) } });
}

/** The addition, with a file that it uses named as the edited rule file must name it. */
function placed(addition: RuleAddition, rename: (file: string) => string): RuleAddition {
  if ("rule" in addition || !isFileUse(idOf(addition))) return addition;
  const id = rename(idOf(addition));
  return { use: typeof addition.use === "string" ? id : { ...addition.use, id } };
}

function idsIn({ files }: RulesHere): string[] {
  return mergeRules(files).map(({ definition }) => definition.id);
}

async function saved(
  workspace: Workspace,
  before: RulesHere,
  drafts: RuleDrafts,
  ids: readonly string[],
): Promise<RuleChange> {
  const files = drafts.save();
  const here = await rulesHere(workspace);
  const named = ids.filter((id) => !isFileUse(id));
  // A file stands for the rules that it brought.
  const brought = named.length < ids.length ? idsIn(here).filter((id) => !idsIn(before).includes(id)) : [];
  const shown = [...named, ...brought];
  return { files, rules: shown.length > 0 ? withCaveats(chosenRules(here, { ids: shown }), workspace) : [] };
}

/** Adds rules to the project's file, or the user's, and keeps its comments. */
export const addRules = operation(AddOptions, async (options, workspace) => {
  const { ids = [], from, mode, user, with: pairs = [] } = options;
  if (ids.length === 0 && from === undefined)
    throw new InputError(
      "Name what to add: `hindcast rules list --library` and `hindcast suggest` show ids.",
    );
  const here = await rulesHere(workspace);
  const additions =
    from === undefined
      ? await additionsNamed(ids, here, workspace)
      : additionsIn(here, workspace.cwd, from, ids);
  const drafts = new RuleDrafts(workspace, here);
  const folder = path.resolve(workspace.cwd, from === undefined ? "." : path.dirname(from));
  for (const given of additions) {
    const scope = user || given.forUserFile ? "user" : "project";
    const addition = placed(given, (file) => drafts.useOfFile(scope, file, folder));
    drafts.edit(scope, (text) => withAddition(text, addition, here, scope));
    if (pairs.length > 0) drafts.edit(scope, (text) => withValues(text, idOf(addition), pairs));
    if (mode && !given.isInForce) drafts.edit(scope, (text) => setMode(text, idOf(addition), mode));
  }
  return saved(workspace, here, drafts, ids.length > 0 ? ids : additions.map(idOf));
});

/** The files that hold a rule, and its id there. A project's rule may go by `project:ID` here. */
function holdersOf({ files }: RulesHere, id: string): { scope: Editable; id: string }[] {
  const rule = mergeRules(files).find(({ definition }) => definition.id === id);
  if (rule?.scope === "limit")
    throw new InputError(`\`${id}\` comes from \`hindcast connect\`, and is always enforced.`);
  const ownId = id.slice(id.lastIndexOf(":") + 1);
  const members = libraryRules(id)?.map((member) => member.id) ?? [];
  const isIt = (other: RuleDefinition): boolean =>
    rule ? other.id === ownId && meaningOf(other) === meaningOf(rule.definition) : members.includes(other.id);
  return files.flatMap(({ scope, rules }) => {
    const holds = rule
      ? rules.some(isIt)
      : members.length > 0 && rules.filter(isIt).length === members.length;
    return holds && (scope === "user" || scope === "project") ? { scope, id: ownId } : [];
  });
}

function editsFor(
  here: RulesHere,
  id: string,
  mode: Mode,
  file: Editable | undefined,
): { scope: Editable; id: string }[] {
  const holders = holdersOf(here, id);
  const chosen = holders.filter(({ scope }) => scope === (file ?? scope));
  // To enforce, only one file is edited, since the stronger mode wins. It is the project's, which affects no other project.
  if (chosen.length > 0) return mode === "enforce" ? chosen.slice(-1) : chosen;
  // A project cannot weaken the built-in rule.
  const isBuiltIn = here.files.some(({ scope, rules }) => scope === "built-in" && rules[0]?.id === id);
  if (libraryRules(id)) return [{ scope: file ?? (isBuiltIn ? "user" : "project"), id }];
  if (holders[0])
    throw new InputError(`\`${id}\` is in the ${holders[0].scope}'s rule file, not the ${file}'s.`);
  throw noSuchRule(id, idsIn(here));
}

/** Sets rules' own modes in their files. A library rule that is not in force yet is added. */
export const setRuleMode = operation(RuleModeOptions, async ({ ids, mode, ...only }, workspace) => {
  const [file, other] = (["user", "project"] as const).filter((scope) => only[scope] || only.file === scope);
  if (other) throw new InputError("Give --user or --project, not both.");
  const here = await rulesHere(workspace);
  const drafts = new RuleDrafts(workspace, here);
  for (const { scope, id } of ids.flatMap((named) => editsFor(here, named, mode, file))) {
    drafts.edit(scope, (text) => setMode(text, id, mode));
  }
  return saved(workspace, here, drafts, ids);
});
