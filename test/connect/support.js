import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { sandbox } from "../support/sandbox.js";

/** Each agent's hook file in the user's home. */
export const USER_FILES = {
  claude: ".claude/settings.json",
  codex: ".codex/hooks.json",
  gemini: ".gemini/settings.json",
  cursor: ".cursor/hooks.json",
  opencode: ".config/opencode/plugins/hindcast.js",
  cline: ".cline/plugins/hindcast.js",
  qwen: ".qwen/settings.json",
  pi: ".pi/agent/extensions/hindcast.js",
  droid: ".factory/settings.json",
  copilot: ".copilot/hooks/hindcast.json",
  vscode: ".copilot/hooks/hindcast.json",
  hermes: ".hermes/config.yaml",
  vibe: ".vibe/hooks.toml",
};
export const AGENTS = Object.keys(USER_FILES);

/** A sandbox in which no agent is on the PATH, whatever this machine has installed. */
export function machine({ env, ...options } = {}) {
  const box = sandbox({ ...options, env: { HINDCAST_RESIDENT: "off", ...env } });
  const agentEnv = { ...box.env, PATH: "/usr/bin:/bin" };
  box.env.PATH = path.join(box.home, "bin");
  const inHome = (file) => path.resolve(box.home, file);

  /** Every file and folder outside hindcast's home and git's, with its contents. */
  function snapshot() {
    const names = fs
      .readdirSync(box.home, { recursive: true })
      .filter((name) => !/^\.hindcast|\.git(\/|$)/.test(name));
    const contentsOf = (file) => (fs.statSync(file).isFile() ? fs.readFileSync(file, "latin1") : "folder");
    return Object.fromEntries(names.map((name) => [name, contentsOf(inHome(name))]));
  }

  /** Runs a command as an agent would. */
  function runHook(command, payload, { cwd = box.app, env: extra } = {}) {
    const input = JSON.stringify(payload);
    return spawnSync("/bin/sh", ["-c", command], {
      cwd,
      input,
      encoding: "utf8",
      env: { ...agentEnv, ...extra },
    });
  }

  const read = (file) => fs.readFileSync(inHome(file), "utf8");
  return {
    ...box,
    inHome,
    read,
    snapshot,
    runHook,
    launcher: path.join(box.dir, "bin/hindcast-hook"),
    put: (file, contents) => box.write(inHome(file), contents),
    settings: (file) => JSON.parse(read(file)),
    connect: (...args) => box.json("connect", ...args, "--write"),
    connection: (agent, scope = "user") =>
      box.json("status", agent).connections.find((each) => each.scope === scope),
  };
}
