import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { callHook } from "../../src/connect/hook-client.js";
import { claudeSession } from "../support/claude.js";
import { launch, until } from "../support/processes.js";
import { isAlive, launcherIn, residentOf } from "../support/resident.js";
import { repository, sandbox } from "../support/sandbox.js";

const RULES = { rules: [{ id: "no-push", match: { run: "git push" }, mode: "enforce" }] };
const callsIn = (box) => box.events().filter(({ kind }) => kind === "call");

function connected() {
  const box = sandbox({ rules: RULES });
  box.run(["connect", "claude", "--write"]);
  const agent = claudeSession(box.app);
  const send = (payload, { flags = ["--agent", "claude"], env, cwd = box.app } = {}) =>
    launch(launcherIn(box.dir), flags, { cwd, env: { ...box.env, ...env }, input: JSON.stringify(payload) })
      .done;
  return { box, agent, send };
}

async function withResident() {
  const setting = connected();
  await setting.send(setting.agent.prompt("start"));
  const resident = await until(() => residentOf(setting.box.dir), "the resident listens");
  return { ...setting, resident };
}

/** After this, only a resident can answer. */
function breakOneShot(box) {
  const launcher = launcherIn(box.dir);
  fs.writeFileSync(launcher, fs.readFileSync(launcher, "utf8").replace(/^program=.*$/m, "program=/gone"));
}

async function listenAs(box, onConnection) {
  const server = net.createServer((socket) => onConnection(socket.on("error", () => {})));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close());
  box.write("../.hindcast/resident/address", `${server.address().port} caller own 0\n`);
  return server;
}

test("the resident gives the one-shot hook's answers, whatever the payload's size and letters", async () => {
  const { box, agent, send } = await withResident();
  breakOneShot(box);
  for (const padding of ["", "é😀%s\\n", "x".repeat(7000), "é".repeat(200_000)]) {
    const { before } = agent.shell(`git push # ${padding}`);
    const { stdout } = await send(before);
    expect(stdout).toContain("no-push");
    expect(stdout).toBe(box.hook(before).stdout);
  }
  const refusal = await send({ tool_name: "Bash", tool_input: { command: "git push" } }, { flags: [] });
  expect(refusal).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("no-push") });
  expect(callsIn(box)).toHaveLength(5);
});

test("the caller's folder and home come with each request, and a new mode or rule counts at once", async () => {
  const { box, send } = await withResident();
  breakOneShot(box);
  const ls = { tool_name: "Bash", tool_input: { command: "ls" } };
  fs.mkdirSync(`${box.app}/web`);
  await send(ls, { flags: [], cwd: `${box.app}/web`, env: { HOME: "/home/other" } });
  expect(callsIn(box)[0].facts).toMatchObject({ cwd: `${box.app}/web`, home: "/home/other" });
  box.write("hindcast.yaml", { rules: [{ id: "no-ls", match: { run: "ls" } }] });
  expect((await send(ls, { flags: [] })).status).toBe(0);
  box.run(["mode", "enforce"]);
  expect((await send(ls, { flags: [] })).status).toBe(2);
});

test("a very large payload goes to the one-shot hook, whole", async () => {
  const { agent, send } = await withResident();
  expect((await send(agent.shell(`# ${"x".repeat(2_000_000)}\ngit push`).before)).stdout).toContain(
    "no-push",
  );
});

test("a plugin reaches the resident directly, and the launcher when there is none", async () => {
  const { box, agent, resident } = await withResident();
  const push = () =>
    callHook(launcherIn(box.dir), ["--agent", "claude"], JSON.stringify(agent.shell("git push # é").before));
  const launcher = fs.readFileSync(launcherIn(box.dir));
  fs.writeFileSync(launcherIn(box.dir), "");
  expect(await push()).toContain("no-push");
  fs.writeFileSync(launcherIn(box.dir), launcher);
  process.kill(resident.pid, "SIGKILL");
  expect(await push()).toContain("no-push");
  expect(callsIn(box)).toHaveLength(2);
});

test("a caller without the token learns nothing and records nothing", async () => {
  const { box, agent, resident } = await withResident();
  const socket = net.connect(resident.port, "127.0.0.1").on("error", () => {});
  let heard = "";
  socket
    .on("data", (chunk) => (heard += chunk))
    .write(`${"0".repeat(32)}\n${JSON.stringify(agent.shell("ls").before)}`);
  await new Promise((resolve) => socket.on("close", resolve));
  expect(heard).toBe("");
  expect(callsIn(box)).toEqual([]);
  expect(fs.statSync(path.join(box.dir, "resident/address")).mode & 0o777).toBe(0o600);
});

test("a listener that cannot prove itself gets no payload", async () => {
  const { box, agent, send } = connected();
  let heard = "";
  await listenAs(box, (socket) => socket.on("data", (chunk) => (heard += chunk)).write("wrong\n0\n\0\0"));
  expect((await send(agent.shell("git push").before)).stdout).toContain("no-push");
  expect(heard).toBe("caller\n");
});

test("a call without an id is recorded once when the resident dies between its commit and its answer", async () => {
  const { box, send, resident } = await withResident();
  await listenAs(box, (launcher) => {
    const real = net.connect(resident.port, "127.0.0.1").on("error", () => {});
    launcher.once("data", () => real.write(`${resident.callerToken}\n`));
    real.once("data", () => {
      launcher.write("own\n");
      launcher.pipe(real);
      real.on("data", (chunk) => chunk.includes("\n") && launcher.destroy());
    });
    real.on("close", () => launcher.destroy());
  });
  expect(
    (await send({ tool_name: "Bash", tool_input: { command: "git push" }, session_id: "h" }, { flags: [] }))
      .status,
  ).toBe(2);
  expect(callsIn(box)).toHaveLength(1);
});

test.each([
  ["the last disconnect", (box) => box.run(["disconnect"])],
  ["its home is gone", (box) => fs.rmSync(box.dir, { recursive: true })],
  ["it is turned off", (box) => box.write("../.hindcast/no-resident", "")],
])("the resident exits after %s", async (_, act) => {
  const { box, resident } = await withResident();
  expect(isAlive(resident.pid)).toBe(true);
  act(box);
  await until(() => !isAlive(resident.pid), "the resident is gone");
});

test("the resident exits on an upgrade, and a removed package gives no opinion", async () => {
  const box = sandbox({ rules: RULES });
  const copy = path.join(box.home, "My Tools");
  for (const name of ["dist", "package.json"])
    fs.cpSync(path.join(repository, name), path.join(copy, name), { recursive: true });
  fs.symlinkSync(path.join(repository, "node_modules"), path.join(copy, "node_modules"));
  const installed = path.join(copy, "dist/hindcast.js");
  await launch(process.execPath, [installed, "connect", "claude", "--write"], { cwd: box.app, env: box.env })
    .done;
  const push = (agent) =>
    launch(launcherIn(box.dir), ["--agent", agent], {
      env: box.env,
      input: JSON.stringify(claudeSession(box.app).shell("git push").before),
    }).done;

  await push("claude");
  const { pid } = await until(() => residentOf(box.dir), "the resident listens");
  fs.appendFileSync(installed, "\n");
  await until(() => !isAlive(pid), "the resident is gone");

  fs.rmSync(copy, { recursive: true });
  expect(await push("claude")).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("hindcast disconnect"),
  });
  expect(await push("gemini")).toMatchObject({ status: 0, stdout: "{}\n" });
});

test("with the resident off, none starts, and a Node that has moved is found on the PATH", async () => {
  const { box, agent, send } = connected();
  const launcher = launcherIn(box.dir);
  fs.writeFileSync(launcher, fs.readFileSync(launcher, "utf8").replace(/^node=.*$/m, "node=/gone/node"));
  expect(
    (await send(agent.shell("git push").before, { env: { HINDCAST_RESIDENT: "off" } })).stdout,
  ).toContain("no-push");
  expect(fs.existsSync(path.join(box.dir, "resident"))).toBe(false);
});

test("the branch for bash 3 and 4 gives the same answers, also with a socket as stdin and shell options set", async () => {
  const { box, agent, resident } = await withResident();
  const launcher = launcherIn(box.dir);
  fs.writeFileSync(launcher, fs.readFileSync(launcher, "utf8").replace(">= 5", ">= 99"));
  const env = { ...box.env, SHELLOPTS: "errexit:nounset:posix", PWD: "/not/here" };
  const paddings = ["", "é😀%s\\n", "é".repeat(1100), "x".repeat(70_000), "é".repeat(400_000)];
  for (const padding of paddings) {
    const input = `${JSON.stringify(agent.shell(`git push # ${padding}`).before)}\n`;
    // Node's pipes to a child are sockets.
    const { stdout, stderr } = await launch(launcher, ["--agent", "claude"], { cwd: box.app, env, input })
      .done;
    expect([stdout.includes('"deny"'), stderr]).toEqual([true, ""]);
  }
  expect(callsIn(box).map(({ payload }) => payload.tool_input.command.slice(11))).toEqual(paddings);
  expect(residentOf(box.dir).pid).toBe(resident.pid);
});

test("exit code 2 is passed on only when it is a refusal", async () => {
  const { box, send } = connected();
  const options = { flags: [], env: { HINDCAST_RESIDENT: "off" } };
  const push = { tool_name: "Bash", tool_input: { command: "git push" }, cwd: box.app };
  expect(await send(push, options)).toMatchObject({ status: 2, stderr: expect.stringContaining("no-push") });
  const other = box.write("../other.js", 'console.log("usage"); process.exit(2);');
  const launcher = launcherIn(box.dir);
  fs.writeFileSync(launcher, fs.readFileSync(launcher, "utf8").replace(/^program=.*$/m, `program=${other}`));
  expect(await send(push, options)).toMatchObject({ status: 0, stdout: "" });
});
