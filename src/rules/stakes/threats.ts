// What an action would destroy if it were there. The hook then looks on the disk for what is there.
import type { Action, Command } from "../../event/action.ts";
import { ANY_TEXT, isKnown } from "../../event/partial-text.ts";
import type { CallStep } from "../../event/step.ts";
import { resolvePath } from "../../shell/paths.ts";
import {
  appliesStash,
  CONTENTS,
  discardOf,
  hasOption,
  savingOf,
  SUBCOMMANDS,
  worktreeOf,
  type Content,
  type Saving,
} from "./git-contents.ts";
import { isRemade } from "./remade.ts";

export interface Threat {
  /** `mirror` deletes what its source lacks. `discard` is git's own. `reset` discards in a whole worktree. */
  readonly way: "delete" | "replace" | "mirror" | "discard" | "reset" | "drop-stash";
  /** It may be a shell glob, or partly unknown. For `reset` and `drop-stash`, any folder of the worktree. */
  readonly path: string;
  readonly takes: readonly Content[];
  readonly takesFolders: boolean;
  /** It may spare some of what its path names, as `find -mtime` does. */
  readonly maySpare: boolean;
  /** What the line saves before it gets this far. */
  readonly savings: readonly Saving[];
}

/** The part of a call that its threats depend on. */
export type Call = Pick<CallStep, "tool" | "root" | "home" | "actions">;

type Reach = Pick<Threat, "way" | "path"> & Partial<Threat>;

/** Staged content outlives its file, in git's index. */
const IN_THE_FILE = ["unstaged", "untracked", "ignored"] as const;
/** These remove only empty folders, or move files to the trash. */
const LOSE_NOTHING = new Set(["rmdir", "trash", "trash-put"]);
const COPIERS = new Set(["cp", "mv", "rsync", "tar", "zip", "ditto", "install", "scp"]);
/** The words of `find` that leave out no file whose name fits. */
const FINDS_ALL = new Set("name iname type delete exec execdir mindepth depth print print0 o or".split(" "));
/** How the shell reader says "something in this folder". */
const SOMETHING = `/${ANY_TEXT}`;
/** Looking back over a line costs its length, so only this many actions of one line are weighed. */
const MAX_ACTIONS = 2000;

const UNKNOWN_THREAT: Threat = {
  way: "delete",
  path: ANY_TEXT,
  takes: CONTENTS,
  takesFolders: true,
  maySpare: true,
  savings: [],
};

/** Names a threat among the facts of its call. */
export function nameOf({ way, path }: Threat): string {
  return `${way} ${path}`;
}

/** A quick test that every action with a threat passes. It decodes no command. */
export function mayThreaten(action: Action, { tool }: Pick<Call, "tool">): boolean {
  if (action.effect === "delete" || action.replaces) return true;
  if (action.program === "git") return SUBCOMMANDS.has(action.firstArg ?? action.command?.args[0]);
  return tool === "Write" && action.effect === "write";
}

function withoutSomething(target: string): string {
  return target.endsWith(SOMETHING) ? target.slice(0, -SOMETHING.length) || "/" : target;
}

function gitReach({ effect, target }: Action, command: Command, { actions }: Call): Reach | undefined {
  const discard = discardOf(command);
  if (!discard || discard.takes.length === 0) return undefined;
  const { takes, of } = discard;
  const { cwd, args } = command;
  if (of === "stash") return { way: "drop-stash", path: cwd };
  if (of === "named worktree") return { way: "discard", path: resolvePath(cwd, args[2] ?? ANY_TEXT), takes };
  // `:/` is git's name for the top of the worktree.
  if (of === "worktree" || (effect !== "none" && args.includes(":/")))
    return { way: "reset", path: cwd, takes };
  if (target === "" || effect === "read") return undefined;
  const paths = actions.filter((other) => other.command?.index === command.index && other.effect === "write");
  const namesRevision = args[0] === "checkout" && paths.length > 0 && args.length - 1 > paths.length;
  return {
    way: "discard",
    path: args[0] === "clean" ? withoutSomething(target) : target,
    takes: namesRevision ? [...takes, "staged"] : takes,
    takesFolders: args[0] !== "clean" || args.length > 1 || hasOption(command, "d"),
    maySpare: hasOption(command, "exclude"),
  };
}

function deleteReach({ target, recursive, command }: Action, { actions }: Call): Reach | undefined {
  if (command && LOSE_NOTHING.has(command.program)) return undefined;
  if (command?.program === "rsync" && target.endsWith(SOMETHING)) {
    const maySpare = hasOption(command, "exclude", "exclude-from", "filter", "include");
    return hasOption(command, "dry-run", "n")
      ? undefined
      : { way: "mirror", path: withoutSomething(target), maySpare };
  }
  const finder = command && !isKnown(target) ? finderOf(command, actions) : undefined;
  const findsOnlyFolders = finder?.options.some(({ name, value }) => name === "type" && value === "d");
  if (finder && (hasOption(finder, "empty") || (findsOnlyFolders && !recursive))) return undefined;
  const maySpare = finder?.options.some(({ name }) => !FINDS_ALL.has(name) && name !== "maxdepth");
  return { way: "delete", path: target, takesFolders: recursive, maySpare };
}

/** The `find` that chooses what the command deletes. */
function finderOf(command: Command, actions: readonly Action[]): Command | undefined {
  if (command.program !== "find" && command.via.length === 0) return undefined;
  const finds = actions.flatMap((other) => (other.program === "find" && other.command) || []);
  return finds.findLast(({ index }) => index <= command.index);
}

function reachOf(action: Action, call: Call): Reach | undefined {
  const { command, effect, target } = action;
  if (action.replaces || !command) {
    if (effect === "delete") return { way: "delete", path: target };
    // `cp *.md docs/` gives the names of its sources as a glob, which may fit more in `docs`.
    return { way: "replace", path: target, takesFolders: false, maySpare: !isKnown(target) };
  }
  return command.program === "git" ? gitReach(action, command, call) : deleteReach(action, call);
}

function savingsBefore(action: Action, way: Threat["way"], { actions, root }: Call): Saving[] {
  let savings: Saving[] = [];
  for (const { command, effect, target, replaces } of actions.slice(0, actions.indexOf(action))) {
    if (command && action.command?.lacksSuccessOf.includes(command.index)) continue;
    if (command && appliesStash(command)) savings = [];
    const isOwnCommand = command?.index === action.command?.index;
    const ofGit = command && !isOwnCommand ? savingOf(command, root) : undefined;
    const isCopied = command && COPIERS.has(command.program) && !replaces && effect !== "delete";
    // `sort list > new && mv new list` edits the list: what replaces a file that was read is made from it.
    const isEdited = way === "replace" && effect === "read" && !isOwnCommand;
    if (ofGit) savings.push(ofGit);
    else if (target !== "" && (isEdited || (isCopied && way !== "mirror")))
      savings.push({ paths: [target], from: CONTENTS });
  }
  return savings;
}

/** Undefined for an action that destroys nothing, or only what tools make again. */
export function threatOf(action: Action, call: Call): Threat | undefined {
  if (!mayThreaten(action, call)) return undefined;
  if (call.actions.length > MAX_ACTIONS) return UNKNOWN_THREAT;
  const reach = reachOf(action, call);
  // `git clean -X` on a path in an ignored folder removes that whole folder, whatever the path is.
  const reachesAbove =
    reach?.way === "discard" && reach.takes?.includes("ignored") && action.effect === "delete";
  if (!reach || (!reachesAbove && isRemade(reach.path, call))) return undefined;
  const { way, path, takes = IN_THE_FILE, takesFolders = true, maySpare = false } = reach;
  return { way, path, takes, takesFolders, maySpare, savings: savingsBefore(action, way, call) };
}

/** The folder or file under which all lies that the threat can reach, as far as is known without the disk. */
export function extentOf({ way, path }: Threat, root: string | undefined): string {
  return way === "reset" || way === "drop-stash" ? worktreeOf(path, root) : path;
}
