import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export const launcherIn = (dir) => path.join(dir, "bin/hindcast-hook");

/** The resident of this home, if one has said where it listens. */
export function residentOf(dir) {
  try {
    const [port, callerToken, ownToken, pid] = fs
      .readFileSync(path.join(dir, "resident/address"), "utf8")
      .trim()
      .split(" ");
    return { port: Number(port), callerToken, ownToken, pid: Number(pid) };
  } catch {
    return undefined;
  }
}

/** A process that has ended but that nobody has reaped yet counts as gone. */
export function isAlive(pid) {
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  return state !== "" && !state.startsWith("Z");
}

/** Lets the next hook call start a resident at once. */
export function forgetLastStart(dir) {
  const file = path.join(dir, "resident/last-start");
  if (fs.existsSync(file)) fs.utimesSync(file, 0, 0);
}
