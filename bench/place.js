// A throwaway home with one project, and the means to time programs in it.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export const REPOSITORY = path.resolve(import.meta.dirname, "..");
export const PROGRAM = path.join(REPOSITORY, "dist/hindcast.js");
const PEAK_MEMORY = path.join(import.meta.dirname, "peak-memory.cjs");

export function makePlace(scratch, name, program = PROGRAM) {
  const home = path.join(scratch, name);
  const app = path.join(home, "app");
  const env = { PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`, HOME: home };
  fs.mkdirSync(home);
  execFileSync("git", ["init", "-q", "-b", "topic", app], { env });

  /** Wall-clock milliseconds of the whole process. */
  function time(command, args, input) {
    const started = performance.now();
    const result = spawnSync(command, args, {
      cwd: app,
      env,
      input,
      maxBuffer: 1 << 30,
      stdio: ["pipe", "pipe", "pipe", "pipe"],
    });
    const ms = performance.now() - started;
    if (result.status !== 0)
      throw new Error(`${command} ${args.join(" ")} exited ${result.status}: ${result.stderr}`);
    return { ms, stdout: result.stdout.toString(), megabytes: Number(result.output[3].toString()) / 1024 };
  }

  const hindcast = (args, input) => time(process.execPath, [program, ...args], input);
  const withMemory = (args) => time(process.execPath, ["--require", PEAK_MEMORY, program, ...args]);

  function logBytes() {
    const projects = path.join(home, ".hindcast/projects");
    return fs
      .readdirSync(projects)
      .reduce((total, id) => total + fs.statSync(path.join(projects, id, "log.db")).size, 0);
  }

  return {
    program,
    home,
    app,
    env,
    time,
    hindcast,
    withMemory,
    logBytes,
    launcher: path.join(home, ".hindcast/bin/hindcast-hook"),
  };
}

export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)];
}

export const median = (values) => quantile(values, 0.5);

/** The run of median length. */
export function typical(runs, run) {
  return Array.from({ length: runs }, (_, index) => run(index)).toSorted((a, b) => a.ms - b.ms)[runs >> 1];
}
