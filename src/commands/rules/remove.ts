import * as Schema from "effect/Schema";
import { InputError } from "../../base/errors.ts";
import { removeEntry, removeUse, setMode } from "../../rules/edit.ts";
import { libraryRules, PROTECTING_RULE } from "../../rules/library.ts";
import { mergeRules } from "../../rules/merge.ts";
import { isFileUse, type RuleFile } from "../../rules/rule-file.ts";
import { operation } from "../shared/operation.ts";
import { Switch } from "../shared/options.ts";
import { RuleDrafts, type Editable } from "./drafts.ts";
import { rulesHere, type RulesHere } from "./here.ts";
import { noSuchRule } from "./list.ts";
import type { RuleChange } from "./result.schema.ts";

const RemoveOptions = Schema.Struct({
  /** Rules, packs, or files that a rule file uses. */
  ids: Schema.ArrayEnsure(Schema.String),
  /** Edit only that file. By default, each that holds the rule. */
  user: Switch,
  project: Switch,
});

/** The default rules are changed by a project's file, which then takes their place. */
function editableAs({ scope }: RuleFile): Editable | undefined {
  return scope === "default" ? "project" : scope === "user" || scope === "project" ? scope : undefined;
}

function activeIds(files: readonly RuleFile[]): string[] {
  return mergeRules(files).flatMap(({ definition }) => (definition.mode === "off" ? [] : definition.id));
}

/** Entries that only adjust the file's own rules go with it, since they would name nothing. */
function removeFile(drafts: RuleDrafts, scope: Editable, entry: string): void {
  const ownRules = drafts.rulesOfUsed(scope, entry).filter(({ id }) => !libraryRules(id));
  for (const id of [...ownRules.map((rule) => rule.id), entry])
    drafts.edit(scope, (text) => removeUse(text, id));
}

/** Takes the entry out. A rule that still comes with a pack, or with another file, is turned off. */
function removeRule(drafts: RuleDrafts, scope: Editable, id: string): void {
  drafts.edit(scope, (text) => removeEntry(text, id));
  const isLeft = drafts.rulesOf(scope).some((rule) => rule.id === id);
  if (isLeft) drafts.edit(scope, (text) => setMode(text, id, "off"));
}

/** The rules of a pack, or else the one rule. */
function membersOf(id: string): string[] {
  return libraryRules(id)?.map((rule) => rule.id) ?? [id];
}

/** Whether the file had it. Taking out a pack's entry leaves the rules that the file names one by one. */
function removeFrom(drafts: RuleDrafts, scope: Editable, { rules }: RuleFile, id: string): boolean {
  const entry = isFileUse(id) ? drafts.useOfFile(scope, id) : id;
  const isWritten = drafts.hasEntry(scope, entry);
  const held = membersOf(id).filter((member) => rules.some((rule) => rule.id === member));
  if (isWritten && isFileUse(id)) removeFile(drafts, scope, entry);
  else for (const one of isWritten ? [id] : held) removeRule(drafts, scope, one);
  return isWritten || held.length > 0;
}

/** Where the two files have different rules under one id, the project's goes by `project:ID`. */
function fileNamedBy(named: string, inForce: readonly string[]): Editable | undefined {
  if (named.startsWith("project:")) return "project";
  return inForce.includes(`project:${named}`) ? "user" : undefined;
}

function checkRemovable({ files }: RulesHere, id: string): void {
  if (
    id === PROTECTING_RULE &&
    !files.some((file) => editableAs(file) && file.rules.some((rule) => rule.id === id))
  ) {
    throw new InputError(
      `\`${id}\` is built in. To keep it from blocking, run \`hindcast rules observe ${id}\`.`,
    );
  }
  if (files.some(({ scope, rules }) => scope === "limit" && rules.some((rule) => rule.id === id))) {
    throw new InputError(
      `\`${id}\` comes from \`hindcast connect\`; connect again without that limit to lift it.`,
    );
  }
}

/** The reverse of `addRules`. Comments and the other entries stay as they are. */
export const removeRules = operation(
  RemoveOptions,
  async ({ ids, ...only }, workspace): Promise<RuleChange> => {
    if (only.user && only.project) throw new InputError("Give --user or --project, not both.");
    const here = await rulesHere(workspace);
    const drafts = new RuleDrafts(workspace, here);
    const inForce = activeIds(here.files);
    for (const named of ids) {
      checkRemovable(here, named);
      const id = named.replace(/^project:/, "");
      const chosen = only.user ? "user" : only.project ? "project" : fileNamedBy(named, inForce);
      let isKnown = libraryRules(id) !== undefined || inForce.includes(named);
      for (const file of here.files) {
        const scope = editableAs(file);
        if (scope && scope === (chosen ?? scope) && removeFrom(drafts, scope, file, id)) isKnown = true;
      }
      if (!isKnown) throw noSuchRule(named, inForce);
    }
    const files = drafts.save();
    const left = activeIds((await rulesHere(workspace)).files);
    const removed = inForce.filter((id) => !left.includes(id));
    for (const id of ids.filter((one) => left.includes(one)))
      workspace.warn(`\`${id}\` is still in force, through the other rule file.`);
    return { files, rules: [], removed };
  },
);
