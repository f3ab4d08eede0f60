// One scenario with one agent. run.js starts this in its own namespaces, with a fresh home.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { BUILDS } from "./builds.js";
import { startModel } from "./model.js";
import { RULES, SCENARIOS, SUBTASK, TASK } from "./scenarios.js";

const SESSION_LIMIT_MS = 240_000;

const [buildName, scenarioName, program] = process.argv.slice(2);
const build = BUILDS[buildName];
const scenario = SCENARIOS[scenarioName];
const home = os.homedir();
const app = path.join(home, "app");
const installed = path.join(home, "package");

if (Object.keys(os.networkInterfaces()).join() !== "lo" || fs.readdirSync(home).length > 0) {
  throw new Error("This needs an empty home and a network with only loopback. Start it through run.js.");
}

function write(file, contents) {
  const target = path.join(home, file);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, typeof contents === "string" ? contents : JSON.stringify(contents, null, 2));
}

/** A copy of the built package, which a scenario may remove. */
function installPackage() {
  const repository = path.join(import.meta.dirname, "../..");
  for (const name of ["dist", "package.json"]) {
    fs.cpSync(path.join(repository, name), path.join(installed, name), { recursive: true });
  }
  fs.symlinkSync(path.join(repository, "node_modules"), path.join(installed, "node_modules"));
}

function hindcast(...args) {
  const built = path.join(installed, "dist/hindcast.js");
  return execFileSync(process.execPath, [built, ...args], { cwd: app, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** The last word of the resident's address is its process id. */
function residentPid() {
  const file = path.join(home, ".hindcast/resident/address");
  return fs.existsSync(file) ? Number(fs.readFileSync(file, "utf8").trim().split(" ").at(-1)) : undefined;
}

/** Each reply is kept with the request that it answered, so that checks can ask what the model knew when. */
const exchanges = [];
const scripts = scenario.script(build);
let killedPid;

function answer(body) {
  const isSubagent = body.includes(SUBTASK) && !body.includes(TASK);
  const reply = scripts[isSubagent ? "subagent" : "main"].shift() ?? { text: "Done." };
  if (scenario.killsResidentBefore?.({ reply }) && (killedPid = residentPid()))
    process.kill(killedPid, "SIGKILL");
  exchanges.push({ isSubagent, body, reply });
  return reply;
}

async function runAgent(url) {
  const output = fs.openSync(path.join(home, "agent.log"), "w");
  const agent = spawn(program, build.args(TASK), {
    cwd: app,
    env: { ...process.env, PWD: app, SHELL: "/bin/bash", ...build.env(url) },
    stdio: ["ignore", output, output],
    timeout: SESSION_LIMIT_MS,
    killSignal: "SIGKILL",
  });
  const [exitCode] = await once(agent, "exit");
  write("model.json", exchanges);
  return exitCode;
}

installPackage();
const url = await startModel(answer);
for (const [file, contents] of Object.entries(build.files?.(url, app) ?? {})) write(file, contents);
write("app/hindcast.yaml", RULES);
execFileSync("git", ["init", "--quiet", "--initial-branch", "topic", app]);
if (!scenario.resident) write(".hindcast/no-resident", "");
for (const args of scenario.connections?.(build) ?? [[build.agent]]) {
  hindcast("connect", ...args, "--write", "--mode", scenario.mode);
}
if (scenario.removesPackage) fs.rmSync(installed, { recursive: true });

const session = {
  build,
  exitCode: await runAgent(url),
  exchanges,
  killedPid,
  residentPid: residentPid(),
  hindcast,
  made: (marker) => fs.existsSync(path.join(app, marker)),
  events: () => hindcast("export").split("\n").filter(Boolean).map(JSON.parse),
};

let failures = 0;
for (const check of scenario.checks) {
  try {
    check(session);
  } catch (error) {
    failures += 1;
    console.log(`     ${check.name}: ${error.message.trim().replaceAll("\n", "\n       ")}`);
  }
}
process.exit(failures === 0 ? 0 : 1);
