// Drives the built program as a user would, in a throwaway home with a clean environment.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

export const repository = path.resolve(import.meta.dirname, "../..");
export const program = path.join(repository, "dist/hindcast.js");

/** A home holding one git project, `app`, on the branch `topic`. It is removed when the test ends. */
export function sandbox({ rules, env: extraEnv } = {}) {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "hindcast-test-")));
  onTestFinished(() => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  const app = path.join(home, "app");
  const dir = path.join(home, ".hindcast");
  const env = { PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`, HOME: home, ...extraEnv };
  execFileSync("git", ["init", "-q", "-b", "topic", app], { env });

  /** Writes text, or anything else as JSON, to a path relative to the project. */
  function write(file, contents) {
    const target = path.resolve(app, file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, typeof contents === "string" ? contents : JSON.stringify(contents, null, 2));
    return target;
  }

  function run(args, options = {}) {
    const settings = {
      cwd: app,
      encoding: "utf8",
      maxBuffer: 1 << 29,
      ...options,
      env: { ...env, ...options.env },
    };
    return spawnSync(process.execPath, [program, ...args], settings);
  }

  function start(args, options = {}) {
    const child = spawn(process.execPath, [program, ...args], { cwd: app, env, ...options });
    onTestFinished(() => child.kill("SIGKILL"));
    return child;
  }

  function json(...args) {
    const { stdout, stderr, status } = run([...args, "--json"]);
    if (!stdout.trim()) throw new Error(`${args[0]} exited ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }

  const textOf = (payload) => (typeof payload === "string" ? payload : JSON.stringify(payload));
  const hook = (payload, ...flags) => run(["hook", ...flags], { input: textOf(payload) });

  function serve(payloads, ...flags) {
    const { stdout } = run(["serve", ...flags], {
      input: payloads.map((payload) => `${textOf(payload)}\n`).join(""),
    });
    return parseLines(stdout);
  }

  /** The folders that hold a log. */
  function projectFolders() {
    const projects = path.join(dir, "projects");
    return fs.existsSync(projects) ? fs.readdirSync(projects).map((id) => path.join(projects, id)) : [];
  }

  const events = () => parseLines(run(["export"]).stdout);

  if (rules) write("hindcast.yaml", rules);
  return { home, app, dir, env, write, run, start, json, hook, serve, events, projectFolders };
}

export function parseLines(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
