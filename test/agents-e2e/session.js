// One scenario with one agent. run.js starts this in its own namespaces, with a fresh home.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { buildOf } from "./builds.js";
import { startModel } from "./model.js";
import { RULES, SCENARIOS, SUBTASK, TASK } from "./scenarios.js";

const SESSION_LIMIT_MS = 240_000;

const [buildName, scenarioName, program, agentNode, agentNodeMajor] = process.argv.slice(2);
const build = buildOf(buildName, Number(agentNodeMajor));
const scenario = SCENARIOS[scenarioName];
const home = os.homedir();
const app = path.join(home, "app");
const installed = path.join(home, "package");

if (Object.keys(os.networkInterfaces()).join() !== "lo" || fs.readdirSync(home).length > 0) {
  throw new Error("This needs an empty home and a network with only loopback. Start it through run.js.");
}

let hasOwnEtc = false;

/** An administrator's settings go on an overlay, which only this session's mount namespace has. */
function coverEtc() {
  if (process.ppid !== 1) throw new Error("This needs namespaces of its own. Start it through run.js.");
  const layer = path.join(home, "etc-layer");
  fs.mkdirSync(layer);
  execFileSync("mount", ["-t", "tmpfs", "tmpfs", layer]);
  for (const name of ["upper", "work"]) fs.mkdirSync(path.join(layer, name));
  const options = `lowerdir=/etc,upperdir=${layer}/upper,workdir=${layer}/work`;
  execFileSync("mount", ["-t", "overlay", "-o", options, "overlay", "/etc"]);
  hasOwnEtc = true;
}

function write(file, contents) {
  const target = path.resolve(home, file);
  if (!target.startsWith(home) && !hasOwnEtc) coverEtc();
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

function status() {
  const built = path.join(installed, "dist/hindcast.js");
  const run = spawnSync(process.execPath, [built, "status", build.agent, "--json"], {
    cwd: app,
    encoding: "utf8",
  });
  return { exitCode: run.status, ...JSON.parse(run.stdout) };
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

async function answer(body) {
  const isSubagent = body.includes(SUBTASK) && !body.includes(TASK);
  const reply = scripts[isSubagent ? "subagent" : "main"].shift() ?? { text: "Done." };
  await reply.first?.(hindcast);
  if (scenario.killsResidentBefore?.({ reply }) && (killedPid = residentPid()))
    process.kill(killedPid, "SIGKILL");
  exchanges.push({ isSubagent, body, reply });
  return reply;
}

async function runAgent(url) {
  const output = fs.openSync(path.join(home, "agent.log"), "w");
  const words = [
    ...(build.onNode20 ? [agentNode] : []),
    program,
    ...build.args(TASK),
    ...(scenario.flags?.(build) ?? []),
  ];
  const agent = spawn(words[0], words.slice(1), {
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
scenario.setUp?.({ build, write, hindcast, home });
if (scenario.removesPackage) fs.rmSync(installed, { recursive: true });

const session = {
  build,
  exitCode: await runAgent(url),
  exchanges,
  killedPid,
  residentPid: residentPid(),
  hindcast,
  status,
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
