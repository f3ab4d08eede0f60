import path from "node:path";
import * as Schema from "effect/Schema";
import type { Suggestion, SuggestResult } from "../../suggest/suggest.schema.ts";
import { suggest as suggestFor } from "../../suggest/suggest.ts";
import { InputError } from "../../base/errors.ts";
import { readRuleText } from "../../home/rule-files.ts";
import { withDefaults } from "../../rules/compile.ts";
import { RECOMMENDED } from "../../rules/library.ts";
import type { RuleFile } from "../../rules/rule-file.ts";
import { withReplayInput } from "../../replay/subjects.ts";
import type { Subject } from "../../replay/loop.ts";
import { operation } from "../shared/operation.ts";
import { selectionOptions, Switch, Text } from "../shared/options.ts";
import { writeOutputFile, type OutputKind } from "../shared/output-file.ts";

const SuggestOptions = Schema.Struct({
  ...selectionOptions,
  /** Every suggestion that passed its check, not only the best five. */
  all: Switch,
  /** Writes the project's rule file, as it would be with the suggestions, to this path. */
  out: Text,
});

const RULE_FILE: OutputKind = { flag: "--out", noun: "a rule file", mode: 0o666, recognises: () => true };

/** The project's present rules and the suggestions. It needs both, since `replay --rules` reads it in place of the project's file. */
async function ruleFileWith(suggestions: readonly Suggestion[], files: readonly RuleFile[]): Promise<string> {
  const { putRule, putUse } = await import("../../rules/edit.ts");
  const own = files.find(({ scope }) => scope === "project");
  const usesDefault = withDefaults(files).some(({ scope }) => scope === "default");
  const present = (own && readRuleText(own.path)) ?? (usesDefault ? putUse("", RECOMMENDED) : "");
  return suggestions.reduce(
    (text, { kind, id, rule }) => (kind === "library" ? putUse(text, id) : putRule(text, rule)),
    present,
  );
}

async function writeOut(
  cwd: string,
  name: string,
  { suggestions }: SuggestResult,
  subjects: readonly Subject[],
): Promise<void> {
  const file = path.resolve(cwd, name);
  const projects = new Set(suggestions.map(({ project }) => project));
  if (projects.size > 1) {
    throw new InputError(
      `A rule file is for one project, and ${projects.size} have suggestions: choose one for --out.`,
    );
  }
  const { files = [] } = subjects.find(({ history }) => projects.has(history.name)) ?? subjects[0] ?? {};
  if (files.some((inForce) => inForce.path === file)) {
    throw new InputError(
      `${file} holds rules in force: name another file, or adopt a rule with \`hindcast rules add\`.`,
    );
  }
  writeOutputFile(RULE_FILE, cwd, name, await ruleFileWith(suggestions, files));
}

/** Rules that fit the history, each with its evidence. It changes no rule in force. */
export const suggest = operation(SuggestOptions, ({ all = false, out, ...selection }, workspace) =>
  withReplayInput(workspace, selection, async ({ subjects, filter, instead }): Promise<SuggestResult> => {
    const result = { ...suggestFor(subjects, filter, all), otherProjects: instead?.otherProjects };
    if (out !== undefined) await writeOut(workspace.cwd, out, result, subjects);
    return { ...result, out };
  }),
);
