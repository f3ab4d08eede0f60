import { spawn } from "node:child_process";
import { rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { makePrivateFolder } from "../../base/files.ts";
import type { Home } from "../../home/home.ts";
import { PROGRAM } from "../../home/program.ts";
import { residentFiles } from "../../home/resident-files.ts";

const LEAST_MS_BETWEEN_STARTS = 2000;

/** True for one of the hooks that ask at the same moment, and not again for a while. */
function winsTheStart(lastStart: string): boolean {
  const last = statSync(lastStart, { throwIfNoEntry: false });
  if (last && Math.abs(Date.now() - last.mtimeMs) < LEAST_MS_BETWEEN_STARTS) return false;
  try {
    makePrivateFolder(path.dirname(lastStart));
    if (last) rmSync(lastStart);
    writeFileSync(lastStart, "", { flag: "wx", mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}

export function startResident(home: Home): void {
  if (!winsTheStart(residentFiles(home).lastStart)) return;
  // It serves every session of every agent, so it takes nothing from the one that happened to start it.
  const child = spawn(process.execPath, [PROGRAM, "resident", home.folder], {
    detached: true,
    stdio: "ignore",
    cwd: "/",
    env: {},
  });
  child.on("error", () => {}).unref();
}
