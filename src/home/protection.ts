// `protect-hindcast` knows the usual places. This adds those of one installation: a home that was moved, and
// hook files that `connect` found elsewhere. The result is stored with the other rules, so replay sees what live saw.
import { existsSync, lstatSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { AGENTS } from "../agents/list.ts";
import { asObject } from "../base/json.ts";
import { isWithin, toPosixPath } from "../base/path.ts";
import { readRecord } from "../base/files.ts";
import type { Home } from "./home.ts";
import { receiptsFile } from "./settings.ts";
import { escapeGlob } from "../rules/glob/tokens.ts";
import { libraryRules, PROTECTING_RULE } from "../rules/library.ts";
import { listOf, type RuleFile } from "../rules/rule-file.ts";

function homeGlobs({ folder }: Home, root: string | undefined): string[] {
  if (folder === path.join(homedir(), ".hindcast")) return [];
  const holdsProject = root !== undefined && isWithin(folder, root);
  const inside = holdsProject ? "{mode,mode.last,pause,key,rules.yaml,limit.yaml,bin/**,projects/**}" : "**";
  return [`${escapeGlob(toPosixPath(folder))}/${inside}`];
}

/** A hook file, and the files beside it that can switch its hooks off, such as Codex's config.toml. */
function withSwitches(hookFile: string): string[] {
  const lists = AGENTS.flatMap(({ protectedFiles }) => Object.values(protectedFiles));
  const switches = lists.flatMap(([own = "", ...others]) =>
    hookFile.endsWith(`/${own}`) ? others.map((other) => hookFile.slice(0, -own.length) + other) : [],
  );
  return [...new Set([hookFile, ...switches])];
}

function hookFileGlobs(home: Home): string[] {
  return Object.entries(asObject(readRecord(receiptsFile(home)).files))
    .filter(([, receipt]) => asObject(receipt).isMoved === true)
    .flatMap(([file]) => withSwitches(toPosixPath(file)))
    .map(escapeGlob);
}

/** A file within the project is named from its root, so that the rule holds in every worktree. */
export function usedFileGlob(file: string, root: string | undefined): string {
  const isInside = root !== undefined && isWithin(root, file);
  return isInside ? `./${escapeGlob(toPosixPath(path.relative(root, file)))}` : escapeGlob(toPosixPath(file));
}

/** A symbolic link to something that exists. */
export function isLink(file: string): boolean {
  return existsSync(file) && lstatSync(file).isSymbolicLink();
}

/** A used file may be a link, and writing to its target changes the rules as well. */
function withLinkTarget(file: string): string[] {
  return isLink(file) ? [file, realpathSync.native(file)] : [file];
}

export function protectedGlobs(home: Home, root: string | undefined, usedFiles: readonly string[]): string[] {
  return [
    ...homeGlobs(home, root),
    ...hookFileGlobs(home),
    ...usedFiles.flatMap(withLinkTarget).map((file) => usedFileGlob(file, root)),
  ];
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
