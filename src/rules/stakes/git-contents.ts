// What git's own commands do to the contents of a worktree: which they throw away, and which they save.
import { isWithin } from "../../base/path.ts";
import type { Command } from "../../event/action.ts";
import { resolvePath } from "../../shell/paths.ts";

/** Content that is in no commit. One file can have both staged and unstaged changes. */
export const CONTENTS = ["unstaged", "staged", "untracked", "ignored"] as const;
export type Content = (typeof CONTENTS)[number];

interface Spelling {
  /** The subcommands and leading arguments. */
  readonly args: readonly string[];
  /** Any of these options. */
  readonly has?: readonly string[];
  /** None of these options. */
  readonly lacks?: readonly string[];
}

export interface Discard extends Spelling {
  /** `targets` are the paths of the command's own actions. */
  readonly of: "targets" | "worktree" | "named worktree" | "stash";
  readonly takes: readonly Content[];
}

interface Move extends Spelling {
  readonly from: readonly Content[];
  /** Without it, the content leaves the worktree. */
  readonly to?: Content;
}

/** A move, and the paths to which one command applies it. */
export interface Saving extends Pick<Move, "from" | "to"> {
  readonly paths: readonly string[];
}

const CHANGES = ["unstaged", "staged"] as const;

/** The first that fits counts. */
const DISCARDS: readonly Discard[] = [
  { args: ["reset"], has: ["hard"], of: "worktree", takes: CHANGES },
  { args: ["checkout"], has: ["ours", "theirs", "patch"], of: "targets", takes: [] },
  { args: ["checkout"], has: ["force"], lacks: ["pathspec"], of: "worktree", takes: CHANGES },
  { args: ["checkout"], of: "targets", takes: ["unstaged"] },
  { args: ["switch"], has: ["discard-changes"], of: "worktree", takes: CHANGES },
  { args: ["restore"], has: ["staged"], of: "targets", takes: CHANGES },
  { args: ["restore"], lacks: ["patch"], of: "targets", takes: ["unstaged"] },
  { args: ["checkout-index"], has: ["all"], of: "worktree", takes: ["unstaged"] },
  { args: ["read-tree"], has: ["u"], lacks: ["m"], of: "worktree", takes: CHANGES },
  { args: ["filter-repo"], has: ["force"], of: "worktree", takes: CHANGES },
  { args: ["rm"], has: ["force"], of: "targets", takes: CHANGES },
  { args: ["rm"], of: "targets", takes: [] },
  { args: ["clean"], has: ["x"], of: "targets", takes: ["untracked", "ignored"] },
  { args: ["clean"], has: ["X"], of: "targets", takes: ["ignored"] },
  { args: ["clean"], of: "targets", takes: ["untracked"] },
  { args: ["worktree", "remove"], has: ["force"], of: "named worktree", takes: CONTENTS },
  { args: ["worktree", "remove"], of: "targets", takes: [] },
  { args: ["stash", "clear"], of: "stash", takes: CONTENTS },
  { args: ["stash", "drop"], of: "stash", takes: CONTENTS },
];

const NOT_A_PUSH = new Set(["list", "show", "pop", "apply", "drop", "clear", "branch", "create", "store"]);

/** The first that fits counts. */
const MOVES: readonly Move[] = [
  { args: ["add"], has: ["update"], from: ["unstaged"], to: "staged" },
  { args: ["add"], lacks: ["patch", "intent-to-add"], from: ["unstaged", "untracked"], to: "staged" },
  { args: ["commit"], has: ["all"], from: CHANGES },
  { args: ["commit"], from: ["staged"] },
  { args: ["stash"], has: ["all"], from: CONTENTS },
  { args: ["stash"], has: ["include-untracked"], from: [...CHANGES, "untracked"] },
  { args: ["stash"], lacks: ["patch", "staged"], from: CHANGES },
  { args: ["reset"], has: ["hard"], from: CHANGES },
  { args: ["reset"], lacks: ["soft"], from: ["staged"], to: "unstaged" },
  { args: ["restore"], has: ["staged"], from: ["staged"], to: "unstaged" },
];

const SUMMARIES = ["stat", "numstat", "shortstat", "name-only", "name-status"];

/** These save changes where their output goes to a file. The first that fits counts. */
const PATCHES: readonly Move[] = [
  { args: ["diff"], has: ["cached", "staged"], lacks: SUMMARIES, from: ["staged"] },
  { args: ["diff", "HEAD"], lacks: SUMMARIES, from: CHANGES },
  { args: ["diff"], lacks: SUMMARIES, from: ["unstaged"] },
];

const LISTINGS: readonly (Spelling & { readonly lists: readonly Content[] })[] = [
  { args: ["diff"], has: ["name-only"], lacks: ["diff-filter", "cached", "staged"], lists: ["unstaged"] },
  { args: ["ls-files"], has: ["m", "modified"], lists: ["unstaged"] },
  { args: ["ls-files"], has: ["o", "others"], lacks: ["i", "ignored"], lists: ["untracked"] },
];

/** The subcommands that discard or move content. Other commands need not be decoded. */
export const SUBCOMMANDS: ReadonlySet<string | undefined> = new Set(
  [...DISCARDS, ...MOVES].map(({ args }) => args[0]),
);

export function hasOption({ options }: Command, ...names: readonly string[]): boolean {
  return options.some(({ name }) => names.includes(name));
}

function entryFor<Entry extends Spelling>(table: readonly Entry[], command: Command): Entry | undefined {
  if (command.program !== "git" || hasOption(command, "dry-run", "help", "h")) return undefined;
  return table.find(
    ({ args, has, lacks = [] }) =>
      args.every((arg, at) => command.args[at] === arg) &&
      (!has || hasOption(command, ...has)) &&
      !hasOption(command, ...lacks),
  );
}

export function discardOf(command: Command): Discard | undefined {
  return entryFor(DISCARDS, command);
}

/** `git stash pop` and its kin bring content back into the worktree. */
export function appliesStash({ program, args }: Command): boolean {
  return program === "git" && args[0] === "stash" && ["pop", "apply", "branch"].includes(args[1] ?? "");
}

export function pushesStash({ program, args }: Command): boolean {
  return program === "git" && args[0] === "stash" && !NOT_A_PUSH.has(args[1] ?? "");
}

/** What a command takes if it is given the names that this one prints: `git diff --name-only | xargs rm`. */
export function contentsListedBy(command: Command): readonly Content[] | undefined {
  return command.args.length === 1 ? entryFor(LISTINGS, command)?.lists : undefined;
}

function namedPaths({ args: [subcommand, ...rest], cwd }: Command): string[] {
  const isPush = subcommand === "stash" && rest[0] !== "save";
  const names =
    subcommand === "add" || subcommand === "diff"
      ? rest.filter((word) => word !== "HEAD")
      : isPush
        ? rest.filter((word) => word !== "push")
        : [];
  return names.map((name) => resolvePath(cwd, name));
}

/** `root` is the project's. A command that names no path acts on all of the worktree that it runs in. */
export function savingOf(command: Command, root: string | undefined, writesFile = false): Saving | undefined {
  if (command.args[0] === "stash" && !pushesStash(command)) return undefined;
  const move = entryFor(MOVES, command) ?? (writesFile ? entryFor(PATCHES, command) : undefined);
  if (!move) return undefined;
  const named = namedPaths(command);
  return { ...move, paths: named.length > 0 ? named : [worktreeOf(command.cwd, root)] };
}

/** The worktree's root as far as it is known without the disk. */
export function worktreeOf(cwd: string, root: string | undefined): string {
  return root !== undefined && isWithin(root, cwd) ? root : cwd;
}

/** What is left at `path` of these contents once the savings are done. */
export function contentsAfter(
  path: string,
  contents: readonly Content[],
  savings: readonly Saving[],
): readonly Content[] {
  let left = contents;
  for (const { paths, from, to } of savings) {
    if (!paths.some((folder) => isWithin(folder, path))) continue;
    left = [...new Set(left.flatMap((content) => (from.includes(content) ? (to ?? []) : content)))];
  }
  return left;
}
