import { writeFileSync } from "node:fs";
import path from "node:path";
import type { Suggestion, SuggestResult } from "../../suggest/suggest.schema.ts";
import { suggest as suggestFor } from "../../suggest/suggest.ts";
import { InputError } from "../../base/errors.ts";
import { readRuleText } from "../../home/rule-files.ts";
import { withDefaults } from "../../rules/compile.ts";
import { RECOMMENDED } from "../../rules/library.ts";
import type { RuleFile } from "../../rules/rule-file.ts";
import type { Selection } from "../../replay/histories.ts";
import { withReplayInput } from "../../replay/subjects.ts";
import type { Subject } from "../../replay/loop.ts";
import { CurrentWorkspace, inWorkspace, type Operation } from "../shared/operation.ts";

export interface SuggestOptions extends Selection {
  /** Every suggestion that passed its check, not only the best five. */
  readonly all?: boolean | undefined;
  /** Writes the project's rule file, as it would be with the suggestions, to this path. */
  readonly out?: string | undefined;
}

/** `replay --rules` takes the file in place of the project's, so it must hold the present rules too. */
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
  file: string,
  { suggestions }: SuggestResult,
  subjects: readonly Subject[],
): Promise<void> {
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
  writeFileSync(file, await ruleFileWith(suggestions, files));
}

/** Rules that fit the history, each with its evidence. It changes no rule in force. */
export function suggest(options: SuggestOptions = {}): Operation<SuggestResult> {
  const { all = false, out } = options;
  return CurrentWorkspace.use(({ cwd }) =>
    inWorkspace((workspace) =>
      withReplayInput(workspace, options, async ({ subjects, filter, instead }) => {
        const result = { ...suggestFor(subjects, filter, all), otherProjects: instead?.otherProjects };
        if (out !== undefined) await writeOut(path.resolve(cwd, out), result, subjects);
        return { ...result, out };
      }),
    ),
  );
}
