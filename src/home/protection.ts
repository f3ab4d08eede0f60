// `protect-hindcast` knows the usual places. This adds those of one installation: a home that was moved, and
// hook files that `connect` found elsewhere. The result is stored with the other rules, so replay sees what live saw.
import { homedir } from "node:os";
import path from "node:path";
import { asObject } from "../base/json.ts";
import { isWithin, toPosixPath } from "../base/path.ts";
import { readRecord } from "../base/files.ts";
import type { Home } from "./home.ts";
import { receiptsFile } from "./settings.ts";
import { escapeGlob } from "../rules/glob/tokens.ts";
import { libraryRules, PROTECTING_RULE } from "../rules/library.ts";
import { listOf, type RuleFile } from "../rules/rule-file.ts";

/** By the name of a hook file: the file near it that can switch its hooks off. */
const SWITCHES = new Map([
  ["hooks.json", "config.toml"],
  ["hooks.toml", "config.toml"],
  ["hindcast.json", "../settings.json"],
  ["config.yaml", "shell-hooks-allowlist.json"],
]);

const globOf = (file: string): string => escapeGlob(toPosixPath(file));

function homeGlobs({ folder }: Home, root: string | undefined): string[] {
  if (folder === path.join(homedir(), ".hindcast")) return [];
  const holdsProject = root !== undefined && isWithin(folder, root);
  return [`${globOf(folder)}/${holdsProject ? "{mode,key,rules.yaml,limit.yaml,bin/**,projects/**}" : "**"}`];
}

function hookFileGlobs(home: Home): string[] {
  const receipts = Object.entries(asObject(readRecord(receiptsFile(home)).files));
  return receipts
    .filter(([, receipt]) => asObject(receipt).isMoved === true)
    .flatMap(([file]) => {
      const switchFile = SWITCHES.get(path.basename(file));
      return switchFile ? [file, path.join(file, "..", switchFile)] : [file];
    })
    .map(globOf);
}

export function protectedGlobs(home: Home, root: string | undefined): string[] {
  return [...homeGlobs(home, root), ...hookFileGlobs(home)];
}

/** The built-in rule, with `globs` protected too. */
export function protectingFile(globs: readonly string[]): RuleFile {
  const added = [{ writes: globs }, { run: ["sqlite3", "chmod", "chown"], args: globs }];
  const rules = (libraryRules(PROTECTING_RULE) ?? []).map((rule) => ({
    ...rule,
    match: [...listOf(rule.match), ...added],
  }));
  return { scope: "built-in", path: "", rules, redact: [] };
}
