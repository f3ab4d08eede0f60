// An enforced rule blocks, or hindcast says that it cannot tell. It is never off in silence.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { program, sandbox } from "../support/sandbox.js";
import {
  answerIn,
  answersTo,
  enforced,
  installedHook,
  NO_DEPLOY,
  proposed,
  startResident,
  TESTED,
} from "./support.js";

test("a broken rule file that enforces a rule asks, though the hook never saw that rule whole", () => {
  const broken = (mode) =>
    `rules:\n  - id: no-deploy\n    match: { run: make deploy }\n    ${mode}\n    why: [\n`;
  const box = sandbox();
  const answerUnder = (text) => {
    box.write("hindcast.yaml", text);
    return answersTo(box, [proposed(box.app, "make deploy")])[0];
  };
  expect(answerUnder(broken("mode: observe"))).toBe("pass");
  expect(answerUnder(broken("# mode: enforce"))).toBe("pass");
  expect(answerUnder(broken("mode: enforce"))).toBe("ask");
  expect(answerUnder({ rules: [{ ...NO_DEPLOY, mode: "observe" }] })).toBe("pass");
  expect(answerUnder(broken('"mode": "enforce"'))).toBe("ask");
});

test.each([
  ["enforce", "\0\0\0\0\0\0\0\0", "deny"],
  ["enforce", "", "deny"],
  ["observe", "enforc", "pass"],
])("after `mode %s`, a mode file that holds %j changes nothing", (mode, damage, answer) => {
  const box = sandbox();
  box.run(["mode", mode, "--yes"]);
  box.write("../.hindcast/mode", damage);
  expect(answersTo(box, [proposed(box.app, "git push -f")])).toEqual([answer]);
});

describe("where events cannot be stored", () => {
  const ONE_PR = enforced({ id: "one-pr", match: { run: "gh pr create" }, limit: { calls: 1 } });
  const RULES = { rules: [NO_DEPLOY, TESTED, ONE_PR] };

  test("a rule that needs them asks, in that session, and the others still decide", () => {
    const box = sandbox({ rules: RULES });
    const agent = claudeSession(box.app);
    box.hook(agent.shell("ls").before);
    const lines = ["make deploy", "git push", "gh pr create", "gh pr create", "ls"];
    const payloads = [...agent.ran("npm test"), ...lines.map((line) => agent.shell(line).before)];
    const { stdout } = spawnSync(
      "bash",
      ["-c", 'ulimit -f 0; exec "$@"', "bash", process.execPath, program, "serve"],
      {
        cwd: box.app,
        env: box.env,
        input: payloads.map((payload) => JSON.stringify(payload)).join("\n"),
        encoding: "utf8",
      },
    );
    const answers = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).answer);
    expect(answers.slice(2)).toEqual(["deny", "ask", "ask", "ask", "pass"]);
    const later = [agent.shell("gh pr create").before, proposed(box.app, "gh pr create")];
    expect(answersTo(box, later)).toEqual(["ask", "pass"]);
  });

  test("a person can still pause and switch off, and on again", () => {
    const box = sandbox({ rules: RULES });
    const answer = () => answersTo(box, [proposed(box.app, "make deploy")])[0];
    const fullDisk = box.write(
      "../full-disk.cjs",
      `const fs = require("node:fs"), write = fs.writeFileSync;
       fs.writeFileSync = (file, ...rest) => {
         if (String(file).startsWith(${JSON.stringify(box.dir)})) throw Object.assign(new Error("full"), { code: "ENOSPC" });
         return write(file, ...rest);
       };`,
    );
    const runOnFullDisk = (...args) =>
      box.run(args, { env: { NODE_OPTIONS: `--require ${fullDisk}` } }).status;
    expect(answer()).toBe("deny");
    expect([runOnFullDisk("pause"), answer()]).toEqual([0, "pass"]);
    expect([runOnFullDisk("pause", "off"), answer()]).toEqual([0, "deny"]);
    expect([runOnFullDisk("mode", "off"), answer(), box.json("mode").mode]).toEqual([0, "pass", "off"]);
    expect([box.run(["mode", "observe"]).status, answer()]).toEqual([0, "deny"]);
  });
});

test("a spool file that cannot be used is put aside, and keeps no other event out of the log", () => {
  const box = sandbox();
  box.hook(proposed(box.app, "ls"));
  const spool = path.join(box.projectFolders()[0], "spool");
  const draft = { time: 1, kind: "call", source: "live", mode: "observe", agent: "claude", session: "s" };
  const junk = [
    "{ cut",
    { arrival: { draft: { payload: {} } } },
    { arrival: { draft: { ...draft, facts: {}, payload: {}, callId: { not: "text" } }, alsoEnded: [] } },
  ];
  junk.forEach((contents, index) => box.write(path.join(spool, `1-${index}-a.json`), contents));
  expect(box.serve([proposed(box.app, "echo later")])[0].seq).toBe(3);
  expect(fs.readdirSync(spool)).toEqual(junk.map((_, index) => `1-${index}-a.json.unusable`));
});

test("a copy of a home records into itself, though it holds the address of the first one's resident", async () => {
  const box = sandbox({ rules: { rules: [NO_DEPLOY] } });
  await startResident(box);
  const copy = path.join(box.home, "copy");
  execFileSync("cp", ["-a", box.dir, copy]);
  expect(answerIn(await installedHook(box, proposed(box.app, "make deploy for-the-copy"), copy))).toBe(
    "deny",
  );
  const holdsCall = (dir) => box.run(["export", "--dir", dir]).stdout.includes("for-the-copy");
  expect([box.dir, copy].map(holdsCall)).toEqual([false, true]);
});

test("--observe, --enforce and --off mean to `hook` and `serve` what --mode does", () => {
  const box = sandbox();
  const push = () => proposed(box.app, "git push -f");
  expect(box.serve([push()], "--off")).toMatchObject([{ seq: null, answer: "pass" }]);
  expect([answerIn(box.hook(push(), "--enforce")), ...answersTo(box, [push()], "--enforce")]).toEqual([
    "deny",
    "deny",
  ]);
  box.write("../.hindcast/mode", "enforce");
  expect(box.hook(push(), "--observe")).toMatchObject({ stdout: "", stderr: "" });
  expect(box.run(["serve", "--observe", "--enforce"])).toMatchObject({ status: 2 });
});
