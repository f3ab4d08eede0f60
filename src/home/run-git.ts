// Starts git so that it runs no program that a repository's configuration names.
import type * as ChildProcess from "node:child_process";
import { createRequire } from "node:module";
import path from "node:path";

export type Setting = readonly [key: string, value: string];

const MAX_OUTPUT_BYTES = 8 << 20;
const NO_PROGRAMS: readonly Setting[] = [
  // Git before 2.35 takes any other value, `false` too, for the name of a program.
  ["core.fsmonitor", ""],
  ["core.hooksPath", "/dev/null"],
];

/**
 * Throws if git is missing, fails or is not done by `deadline`. A subcommand that compares a file's contents may
 * still run a filter or a converter: its caller must switch those off.
 */
export function runGit(
  root: string,
  args: readonly string[],
  deadline: number,
  settings: readonly Setting[] = [],
): string {
  // Loading this module takes longer than most calls of the hook, which never need it.
  const { execFileSync } = createRequire(import.meta.url)("node:child_process") as typeof ChildProcess;
  const { PATH, HOME, XDG_CONFIG_HOME } = process.env;
  const options = [...NO_PROGRAMS, ...settings].flatMap(([key, value]) => ["-c", `${key}=${value}`]);
  return execFileSync(
    "git",
    ["--no-optional-locks", "--literal-pathspecs", ...options, "-C", root, ...args],
    {
      env: {
        PATH,
        HOME,
        XDG_CONFIG_HOME,
        // A partial clone would fetch with the commands that its configuration names.
        GIT_ALLOW_PROTOCOL: "",
        GIT_NO_LAZY_FETCH: "1",
        // If `root` holds a damaged repository, git would answer for one further up.
        GIT_CEILING_DIRECTORIES: path.dirname(root),
      },
      cwd: "/",
      encoding: "utf8",
      stdio: ["ignore", "pipe", "ignore"],
      timeout: Math.max(1, deadline - Date.now()),
      killSignal: "SIGKILL",
      maxBuffer: MAX_OUTPUT_BYTES,
    },
  );
}
