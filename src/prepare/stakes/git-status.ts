// Asks git what a worktree holds that no commit does, and keeps git from running what the repository names.
import type * as ChildProcess from "node:child_process";
import { createRequire } from "node:module";
import path from "node:path";
import { readTextIfExists } from "../../base/files.ts";
import type { Worktree } from "../../home/git.ts";
import type { Content } from "../../rules/stakes/git-contents.ts";

export interface StatusEntry {
  /** Absolute, without a final slash. */
  readonly path: string;
  /** An ignored folder or another repository, whose files git does not list. */
  readonly isFolder: boolean;
  readonly contents: readonly Content[];
  /** The last commit does not have the file. */
  readonly isNew: boolean;
}

type Setting = readonly [key: string, value: string];

const MAX_OUTPUT_BYTES = 8 << 20;
/** With more paths than this, it is quicker to ask about the whole worktree. */
const MAX_PATHSPECS = 200;
const STATUS =
  "status --porcelain=v1 -z --untracked-files=all --ignored=matching --no-renames --ignore-submodules=all";
const NO_PROGRAMS: readonly Setting[] = [
  // Git before 2.35 takes any other value, `false` too, for the name of a program.
  ["core.fsmonitor", ""],
  ["core.hooksPath", "/dev/null"],
];

/** Throws if git is missing, fails or is not done by `deadline`. */
function git(root: string, settings: readonly Setting[], args: readonly string[], deadline: number): string {
  // Loading this module takes longer than most calls of the hook, which never need it.
  const { execFileSync } = createRequire(import.meta.url)("node:child_process") as typeof ChildProcess;
  const { PATH, HOME, XDG_CONFIG_HOME } = process.env;
  const options = settings.flatMap(([key, value]) => ["-c", `${key}=${value}`]);
  return execFileSync(
    "git",
    ["--no-optional-locks", "--literal-pathspecs", ...options, "-C", root, ...args],
    {
      // No protocol is allowed, since a partial clone would fetch with the commands that its configuration names.
      env: { PATH, HOME, XDG_CONFIG_HOME, GIT_ALLOW_PROTOCOL: "", GIT_NO_LAZY_FETCH: "1" },
      cwd: "/",
      encoding: "utf8",
      stdio: ["ignore", "pipe", "ignore"],
      timeout: Math.max(1, deadline - Date.now()),
      killSignal: "SIGKILL",
      maxBuffer: MAX_OUTPUT_BYTES,
    },
  );
}

/** `git status` runs a file's clean filter to compare it. This empties each filter, if the repository sets any. */
function withoutFilters({ root, gitDir, commonDir }: Worktree, deadline: number): Setting[] {
  const files = [path.join(commonDir, "config"), path.join(gitDir, "config.worktree")];
  if (!files.some((file) => /filter|include/i.test(readTextIfExists(file) ?? ""))) return [];
  const keys = git(root, NO_PROGRAMS, ["config", "--list", "--name-only", "-z"], deadline).split("\0");
  return keys
    .filter((key) => /^filter\..*\.(clean|process|required)$/s.test(key))
    .map((key) => {
      // `-c` ends a key at its first equals sign.
      if (key.includes("=")) throw new Error(`${key} cannot be switched off`);
      return [key, key.endsWith("required") ? "false" : ""];
    });
}

function contentsOf(index: string, worktree: string): Content[] {
  if (index === "?") return ["untracked"];
  if (index === "!") return ["ignored"];
  // Both sides of a conflict are in commits.
  if (index === "U" || worktree === "U" || index + worktree === "AA") return [];
  const contents: Content[] = "MTA".includes(worktree) ? ["unstaged"] : [];
  return "MTA".includes(index) ? [...contents, "staged"] : contents;
}

/** The entries at or under `paths`, which are absolute and lie in the worktree. */
export function statusOf(worktree: Worktree, paths: readonly string[], deadline: number): StatusEntry[] {
  const { root } = worktree;
  const named = paths.length > MAX_PATHSPECS ? [] : paths.map((each) => path.relative(root, each) || ".");
  const settings = [...NO_PROGRAMS, ...withoutFilters(worktree, deadline)];
  const lines = git(root, settings, [...STATUS.split(" "), "--", ...named], deadline).split("\0");
  return lines.slice(0, -1).map((line) => ({
    path: path.resolve(root, line.slice(3)),
    isFolder: line.endsWith("/"),
    contents: contentsOf(line.charAt(0), line.charAt(1)),
    isNew: /^([?!A]| A)/.test(line),
  }));
}
