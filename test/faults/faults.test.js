import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { logFile } from "../support/log.js";
import { launch, until } from "../support/processes.js";
import { launcherIn, residentOf } from "../support/resident.js";
import { program, sandbox } from "../support/sandbox.js";
import { killRounds } from "./kills.js";

const limitOf = (calls) => ({
  rules: [{ id: "few", match: { run: "make" }, limit: { calls }, mode: "enforce" }],
});
const isDenied = ({ stdout }) => stdout.includes('"deny"');
const callsIn = (box) => box.events().filter(({ kind }) => kind === "call");

/** Each way gives the command that an agent would run. */
const WAYS = {
  "the one-shot hook": async () => [process.execPath, [program, "hook"]],
  async "the resident"(box) {
    box.run(["connect", "claude", "--write"]);
    const elsewhere = claudeSession(box.home, "warm-up").event("SessionStart", {});
    spawnSync(launcherIn(box.dir), { env: box.env, input: JSON.stringify(elsewhere) });
    await until(() => residentOf(box.dir), "the resident listens");
    for (const folder of box.projectFolders()) fs.rmSync(folder, { recursive: true });
    return [launcherIn(box.dir), ["--agent", "claude"]];
  },
};

describe.each(Object.keys(WAYS))("through %s", (way) => {
  async function setUp(rules) {
    const box = sandbox({ rules });
    const [command, args] = await WAYS[way](box);
    const agent = claudeSession(box.app);
    const make = () =>
      launch(command, args, { cwd: box.app, env: box.env, input: JSON.stringify(agent.shell("make").before) })
        .done;
    return { box, make };
  }

  test("fifty hooks at once, on a log that does not exist yet, lose nothing and keep a limit exact", async () => {
    const { box, make } = await setUp(limitOf(10));
    const replies = await Promise.all(Array.from({ length: 50 }, make));
    expect(replies.filter(isDenied)).toHaveLength(40);
    expect(callsIn(box)).toHaveLength(50);
    expect(box.json("verify")).toMatchObject({ ok: true, reproduced: 50 });
  });

  test("hooks that all find the log locked still keep a limit exact", async () => {
    const { box, make } = await setUp(limitOf(4));
    await make();
    const holder = new Database(logFile(box));
    holder.exec("BEGIN IMMEDIATE");
    const replies = await Promise.all(Array.from({ length: 10 }, make));
    holder.close();
    expect(replies.filter(isDenied)).toHaveLength(7);
    expect(box.json("verify")).toMatchObject({ ok: true, reproduced: 11 });
  });

  test("a locked log changes no verdict, and what was spooled arrives once it is free", async () => {
    const { box, make } = await setUp(limitOf(2));
    await make();
    const holder = new Database(logFile(box));
    holder.exec("BEGIN IMMEDIATE");
    expect([isDenied(await make()), isDenied(await make())]).toEqual([false, true]);
    expect(box.run(["status"]).stdout).toMatch(/2 events/);
    holder.close();
    expect(isDenied(await make())).toBe(true);
    expect(callsIn(box).map(({ given }) => given.answer)).toEqual(["pass", "pass", "deny", "deny"]);
    expect(box.json("verify")).toMatchObject({ ok: true, reproduced: 4 });
  });
});

describe("the hook still answers", () => {
  function hookUnder(box, wrapper) {
    const input = JSON.stringify(claudeSession(box.app).shell("make").before);
    const [command, ...args] = [...wrapper, process.execPath, program, "hook"];
    return spawnSync(command, args, { cwd: box.app, env: box.env, input, encoding: "utf8" });
  }

  // Root may write to anything, unless it gives that right up.
  const AS_ORDINARY_USER =
    process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] : [];

  test("when the log is read-only, and spools", () => {
    const box = sandbox({ rules: limitOf(1) });
    hookUnder(box, []);
    fs.chmodSync(logFile(box), 0o400);
    expect(isDenied(hookUnder(box, AS_ORDINARY_USER))).toBe(true);
    expect(fs.readdirSync(path.join(box.projectFolders()[0], "spool"))).toHaveLength(1);
    fs.chmodSync(logFile(box), 0o600);
    expect(callsIn(box)).toHaveLength(2);
  });

  test("from its history, when the log is locked exclusively or its folder is read-only", () => {
    const box = sandbox({ rules: limitOf(1) });
    hookUnder(box, []);
    const [folder] = box.projectFolders();
    fs.chmodSync(folder, 0o500);
    expect(isDenied(hookUnder(box, AS_ORDINARY_USER))).toBe(true);
    const [command, ...args] = [...AS_ORDINARY_USER, process.execPath, program, "verify", "--json"];
    expect(JSON.parse(spawnSync(command, args, { cwd: box.app, env: box.env }).stdout).reproduced).toBe(1);
    fs.chmodSync(folder, 0o700);
    const holder = new Database(logFile(box));
    holder.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
    expect(isDenied(hookUnder(box, []))).toBe(true);
    expect(box.json("status")).toMatchObject({
      problems: [expect.stringContaining("is locked")],
      log: { events: 2, spooled: 1 },
    });
    holder.close();
  });

  test("when the home cannot be made", () => {
    const box = sandbox({ rules: { rules: [{ id: "no-make", match: { run: "make" }, mode: "enforce" }] } });
    fs.writeFileSync(box.dir, "a file is in the way");
    expect(isDenied(hookUnder(box, []))).toBe(true);
  });

  test("when the disk is full, and status shows the gap", () => {
    const box = sandbox({ rules: { rules: [{ id: "no-make", match: { run: "make" }, mode: "enforce" }] } });
    hookUnder(box, []);
    expect(isDenied(hookUnder(box, ["bash", "-c", 'ulimit -f 0; exec "$@"', "bash"]))).toBe(true);
    expect(box.run(["status"]).stdout).toMatch(/1 event.* lost|lost.* 1 event/s);
    expect(box.json("verify")).toMatchObject({ ok: true, reproduced: 1 });
  });
});

test("kills at seeded moments lose no answered event", async () => {
  const box = sandbox();
  const { kills, answered } = await killRounds(box, { kills: 20, seed: 1 });
  expect(kills).toBe(20);
  expect(answered).toBeGreaterThan(20);
}, 300_000);
