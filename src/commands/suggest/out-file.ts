// The rule file that `suggest --out` writes.
import { existsSync } from "node:fs";
import path from "node:path";
import type { Suggestion } from "../../suggest/suggest.schema.ts";
import { InputError } from "../../base/errors.ts";
import { isWithin } from "../../base/path.ts";
import { realPathOf } from "../../connect/config-file.ts";
import type { Home } from "../../home/home.ts";
import type { Workspace } from "../../home/workspace.ts";
import { putExceptions, putRule, putUse } from "../../rules/edit.ts";
import { parseRuleDocument } from "../../rules/parse.ts";
import { rootOf } from "../../home/projects.ts";
import { loadRuleFiles, readRuleText, rulePaths } from "../../home/rule-files.ts";
import { withDefaults } from "../../rules/compile.ts";
import { RECOMMENDED } from "../../rules/library.ts";
import { listOf, type RuleFile } from "../../rules/rule-file.ts";
import type { Subject } from "../../replay/loop.ts";
import { rulesHere } from "../rules/here.ts";
import { withUsesMoved } from "../rules/used-files.ts";
import { writeOutputFile, type OutputKind } from "../shared/output-file.ts";

const RULE_FILE: OutputKind = {
  flag: "--out",
  noun: "a rule file",
  mode: 0o666,
  recognises(text) {
    try {
      // Comments alone, such as a Markdown heading, are a valid rule file too, so a rule must be there.
      const { use, rules } = parseRuleDocument({ scope: "candidate", path: "", text });
      return listOf(use).length + listOf(rules).length > 0;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  },
};

/** Also by way of a link, and also the file of another project or of hindcast's home. */
function holdsRulesInForce(file: string, files: readonly RuleFile[], home: Home): boolean {
  if (!existsSync(file)) return false;
  const target = realPathOf(file);
  const own = files.flatMap((inForce) =>
    inForce.path ? [inForce.path, ...(inForce.uses ?? [])].map(realPathOf) : [],
  );
  const { user, project } = rulePaths(home, undefined, path.dirname(target));
  return (
    [...own, project, realPathOf(user)].includes(target) ||
    isWithin(realPathOf(home.path("projects")), target)
  );
}

function withSuggestion(text: string, { kind, id, rule, except, forUserFile }: Suggestion): string {
  if (kind === "library") return putUse(text, id);
  return except && !forUserFile ? putExceptions(text, id, except) : putRule(text, rule);
}

/** The project's present rules and the suggestions. It needs both, since `replay --rules` reads it in place of the project's file. */
function ruleFileWith(
  suggestions: readonly Suggestion[],
  files: readonly RuleFile[],
  target: string,
): string {
  const own = files.find(({ scope }) => scope === "project");
  const usesDefault = withDefaults(files).some(({ scope }) => scope === "default");
  const present = (own && readRuleText(own.path)) ?? (usesDefault ? putUse("", RECOMMENDED) : "");
  return suggestions.reduce(withSuggestion, own ? withUsesMoved(present, own.path, target) : present);
}

export async function writeOut(
  workspace: Workspace,
  name: string,
  suggestions: readonly Suggestion[],
  subjects: readonly Subject[],
): Promise<void> {
  const { home, cwd } = workspace;
  const file = path.resolve(cwd, name);
  const projects = new Set(suggestions.map(({ project }) => project));
  if (projects.size > 1) {
    throw new InputError(
      `A rule file is for one project, and ${projects.size} have suggestions: choose one for --out.`,
    );
  }
  const { files } =
    subjects.find(({ history }) => projects.has(history.name)) ?? subjects[0] ?? (await rulesHere(workspace));
  // The file may lie in another project than the one whose history was read, and be used there.
  const around = await loadRuleFiles(home, undefined, rootOf(path.dirname(file)));
  if (holdsRulesInForce(file, [...files, ...around.files], home)) {
    throw new InputError(
      `${file} holds rules in force: name another file, or adopt a rule with \`hindcast rules add\`.`,
    );
  }
  writeOutputFile(RULE_FILE, cwd, name, ruleFileWith(suggestions, files, file));
}
