import { existsSync, rmSync, statSync } from "node:fs";
import { quote } from "shell-quote";
import { AGENTS } from "../agents/list.ts";
import { readTextIfExists, replaceFile } from "../base/files.ts";
import type { Home } from "../home/home.ts";
import { PROGRAM } from "../home/program.ts";
import { residentFiles } from "../home/resident-files.ts";
import template from "./launcher.sh?raw";

export function launcherPath(home: Home): string {
  return home.path("bin", "hindcast-hook");
}

/** What each agent must be told when hindcast is gone, as arms of a `case` on the launcher's flags. */
function noOpinions(): string {
  const arms = AGENTS.flatMap((agent) => {
    const { stdout } = agent.reply({ answer: "pass" }, {});
    return stdout === "" ? [] : [`*" ${agent.key} "*) echo ${quote([stdout.trim()])} ;;`];
  });
  return arms.join("\n");
}

function launcherText(): string {
  const values: Record<string, string> = {
    // bash is named by its path where it can be, since going through `env` adds a fifth to the hook's time.
    "@BASH@": existsSync("/bin/bash") ? "/bin/bash" : "/usr/bin/env bash",
    "@NODE@": quote([process.execPath]),
    "@PROGRAM@": quote([PROGRAM]),
    "@NO_OPINIONS@": noOpinions(),
  };
  return template.replace(/@[A-Z_]+@/g, (name) => values[name] ?? name);
}

/** Whether the launcher starts the very Node and program that are running now. */
export function isLauncherCurrent(home: Home): boolean {
  return readTextIfExists(launcherPath(home)) === launcherText() && isExecutable(launcherPath(home));
}

const isExecutable = (file: string): boolean => (statSync(file).mode & 0o100) !== 0;

export function installLauncher(home: Home): void {
  if (isLauncherCurrent(home)) return;
  replaceFile(launcherPath(home), launcherText(), 0o700);
  stopResident(home);
}

/** The resident exits once its address is gone. No signal is sent, since a recorded pid may be another's by now. */
export function stopResident(home: Home): void {
  rmSync(residentFiles(home).address, { force: true });
}
