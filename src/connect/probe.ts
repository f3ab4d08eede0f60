// Runs an installed command as its agent would, to prove that it works.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import type { AgentSite } from "../agents/wiring.ts";
import { asObject, asText, parseJson } from "../base/json.ts";
import type { Home } from "../home/home.ts";
import { abbreviateHome, fallbackOf, formatCommand, isSimpleCommand } from "./command.ts";
import { parseCommand, type HookCommand } from "./command.ts";
import { isLauncherCurrent, launcherPath } from "./launcher.ts";
import type { HookTarget } from "./target.ts";

export interface Probe {
  readonly result: "passed" | "failed" | "not run";
  /** Why it failed or was not run, or what else it showed. */
  readonly reason?: string;
}

/** The PATH of an agent that was started from a desktop: no version manager has added its folders. */
const MINIMAL_PATH = "/usr/bin:/bin";
const DEADLINE_MS = 15_000;

interface Run {
  readonly stdout: string;
  readonly stderr: string;
  readonly failure: string | undefined;
}

function run(shell: string, command: string, site: AgentSite, searchPath: string | undefined): Promise<Run> {
  // The person's environment is kept, to find a BASH_ENV file that prints and so spoils every reply.
  const env = { ...site.env, HOME: site.userHome, PATH: searchPath };
  return new Promise((resolve) => {
    const options = { cwd: site.root, env, timeout: DEADLINE_MS };
    const child = execFile(shell, ["-c", command], options, (error, stdout, stderr) => {
      const failure = error?.killed
        ? "did not answer in time"
        : error && `exited with ${error.code ?? error.signal}`;
      resolve({ stdout, stderr, failure: failure ?? undefined });
    });
    // An error in writing is ignored: a command that is missing reads nothing, and its exit code says so.
    child.stdin?.on("error", () => {}).end("{}");
  });
}

function judge({ stdout, stderr, failure }: Run): Probe {
  const said = (text: string): string =>
    text.trim() ? `: ${text.trim().split("\n")[0]?.slice(0, 200)}` : ".";
  if (failure) return { result: "failed", reason: `The installed command ${failure}${said(stderr)}` };
  if (asText(asObject(parseJson(stdout)).hindcast)) return { result: "passed" };
  const reason = stdout.includes('{"hindcast"')
    ? `Something, perhaps a shell profile, prints beside hindcast's reply and spoils it${said(stdout.replace(/\{"hindcast".*/, ""))}`
    : `The installed command did not reach hindcast${said(stderr)}`;
  return { result: "failed", reason };
}

function isOwnLauncher({ launcher }: HookCommand, home: Home, site: AgentSite): boolean {
  return [launcherPath(home), abbreviateHome(launcherPath(home), site.userHome)].includes(launcher);
}

/** Whether the command needs no run to prove it: it starts this home's launcher, which starts the running program. */
export function isKnownToWork(command: string, home: Home, site: AgentSite): boolean {
  const parsed = parseCommand(command);
  return parsed !== undefined && isOwnLauncher(parsed, home, site) && isLauncherCurrent(home);
}

/** Entries that start one launcher through one shell share a run. */
export type Runs = Map<string, Promise<Run>>;

export async function probe(
  target: HookTarget,
  command: string,
  home: Home,
  site: AgentSite,
  runs: Runs,
): Promise<Probe> {
  const { hooks } = target.wiring;
  const shell = (hooks.kind === "command" && hooks.shell) || "sh";
  const parsed = parseCommand(command);
  const own = launcherPath(home);
  const isOwn = parsed && isOwnLauncher(parsed, home, site);
  if (parsed?.fallback && target.scope === "managed") {
    // A flag at the end would reach only the second of the entry's two commands, so the one that applies is run alone.
    const applying =
      isOwn && existsSync(own) ? formatCommand({ ...parsed, fallback: undefined }) : fallbackOf(parsed);
    return judge(await run(shell, `${applying} --probe`, site, MINIMAL_PATH));
  }
  if (isOwn && !existsSync(own)) return { result: "failed", reason: `The launcher, ${own}, is missing.` };
  // From a project's config only this home's launcher is run, since anyone may have written that file.
  if (
    target.scope === "project" &&
    !(isOwn && command === formatCommand({ ...parsed, fallback: undefined }))
  ) {
    return {
      result: "not run",
      reason: "Its command was not run: it is the project's own, and not the usual one.",
    };
  }
  if (!command || (!parsed && !isSimpleCommand(command))) {
    return { result: "not run", reason: "Its command was not run: it is more than a call of hindcast." };
  }
  // A person's own `hindcast hook` can only be found on their own PATH.
  const searchPath = parsed ? MINIMAL_PATH : site.env.PATH;
  // Entries for one launcher share a run, which starts Node. They differ only in flags that a probe ignores.
  const key = `${shell} ${parsed && command === formatCommand(parsed) ? parsed.launcher : command}`;
  const running = runs.get(key) ?? run(shell, `${command} --probe`, site, searchPath);
  runs.set(key, running);
  const verdict = judge(await running);
  if (!parsed || isOwn || verdict.reason) return verdict;
  return {
    ...verdict,
    reason: `It runs ${parsed.launcher}, so its records, mode and rules are that home's, not those shown.`,
  };
}
