// Drives the real agents against a scripted model. See docs/agents.md.
// usage: npm run test:agents -- [BUILD…] [SCENARIO…]
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { buildOf, BUILDS } from "./builds.js";
import { SCENARIOS } from "./scenarios.js";

const here = import.meta.dirname;
const cache =
  process.env.HINDCAST_AGENT_BUILDS ??
  path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), ".cache"), "hindcast/agent-builds");

/** The Node for a build that needs a newer one than hindcast does. hindcast itself keeps running on this one. */
const agentNode = process.env.HINDCAST_AGENT_NODE ?? process.execPath;
const agentNodeMajor = Number(execFileSync(agentNode, ["-p", "parseInt(process.versions.node)"]));

/** Each build gets a folder of its own, since both versions of OpenCode install a program of one name. */
function install(name) {
  const build = buildOf(name, agentNodeMajor);
  const isOlder = build.package !== BUILDS[name].package;
  if (isOlder)
    console.log(`Running ${build.package}. For the newest, name a newer Node in HINDCAST_AGENT_NODE.`);
  const folder = path.resolve(cache, isOlder ? `${name}-node20` : name);
  const [, packageName, version] = /^(.+)@(.+)$/.exec(build.package);
  const manifest = path.join(folder, "node_modules", packageName, "package.json");
  if (!fs.existsSync(manifest) || JSON.parse(fs.readFileSync(manifest, "utf8")).version !== version) {
    const flags = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", ...flags, build.package], { stdio: "inherit" });
  }
  return path.join(folder, "node_modules", build.program);
}

/** The session gets a network with only loopback, mounts of its own, and a process table whose daemons end with it. */
function runIsolated(home, ...args) {
  const namespaces = ["--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"];
  if (process.getuid() !== 0) namespaces.push("--map-root-user");
  // The shell stays, to reap orphans as the first process must.
  const shell = ["sh", "-c", 'ip link set lo up && "$@"; exit $?', "sh"];
  const session = [process.execPath, path.join(here, "session.js"), ...args];
  return spawnSync("unshare", [...namespaces, ...shell, ...session], {
    env: {
      HOME: home,
      PATH: `${path.dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin`,
    },
    encoding: "utf8",
  });
}

function passes(name, scenario, program) {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "hindcast-agents-")));
  const { status, stdout, stderr, error } = runIsolated(
    home,
    name,
    scenario,
    program,
    agentNode,
    `${agentNodeMajor}`,
  );
  console.log(`${status === 0 ? "ok  " : "FAIL"} ${name} ${scenario}`);
  if (status === 0) fs.rmSync(home, { recursive: true, force: true });
  else console.log(`${error?.message ?? stdout + stderr}     Its home is kept: ${home}`);
  return status === 0;
}

const asked = process.argv.slice(2);
const known = [...Object.keys(BUILDS), ...Object.keys(SCENARIOS)];
if (asked.some((word) => !known.includes(word))) {
  console.error(`Name any of: ${known.join(", ")}.`);
  process.exit(2);
}

function chosenFrom(table) {
  const named = Object.keys(table).filter((name) => asked.includes(name));
  return named.length > 0 ? named : Object.keys(table);
}

execFileSync("npm", ["run", "--silent", "build"], { cwd: path.join(here, "../.."), stdio: "inherit" });
const results = chosenFrom(BUILDS).flatMap((name) => {
  const program = install(name);
  return chosenFrom(SCENARIOS)
    .filter((scenario) => SCENARIOS[scenario].appliesTo?.(buildOf(name, agentNodeMajor)) ?? true)
    .map((scenario) => passes(name, scenario, program));
});
console.log(`${results.filter(Boolean).length} of ${results.length} sessions passed.`);
process.exitCode = results.every(Boolean) ? 0 : 1;
