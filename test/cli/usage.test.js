import { expect, test } from "vitest";
import { FORCE, widestLine } from "../replay/support.js";
import { sandbox } from "../support/sandbox.js";

const forcePush = (box) =>
  JSON.stringify({ tool_name: "Bash", tool_input: { command: FORCE }, session_id: "s1", cwd: box.app });

function commandsIn(help) {
  const [, list = ""] = /^Commands\n(.*?)\n\n/ms.exec(help) ?? [];
  return list.match(/(?<=^ {2})\w+/gm) ?? [];
}

test("every help page fits 80 columns", { timeout: 120_000 }, () => {
  const box = sandbox();
  const pages = [[]];
  for (const words of pages) {
    const { stdout, status } = box.run([...words, "--help"]);
    expect(status).toBe(0);
    expect.soft(widestLine(stdout), stdout).toBeLessThanOrEqual(80);
    pages.push(...commandsIn(stdout).map((name) => [...words, name]));
  }
  expect(pages).toContainEqual(["rules", "enforce"]);
  expect(box.run(["help", "rules", "add"]).stdout).toBe(box.run(["rules", "add", "-h"]).stdout);
});

test("--dir and --json may stand before the command, and the proposed commands keep the home", () => {
  const box = sandbox();
  const hook = box.run(["--dir", "../my home", "hook", "--mode", "enforce"], { input: forcePush(box) });
  expect(hook).toMatchObject({ status: 2, stderr: expect.stringContaining("no-force-push") });

  expect(JSON.parse(box.run(["--json", "--dir=../my home", "replay"]).stdout).refused).toBe(1);
  expect(box.json("replay").calls).toBe(0);
  expect(box.run(["replay", "--dir", "../my home"]).stdout).toMatch(
    /hindcast explain \d+ --dir '..\/my home'/,
  );
});

test("a wrong flag of the hook refuses nothing, wherever --dir stands", () => {
  const box = sandbox();
  const { status, stderr } = box.run(["--dir", box.dir, "hook", "--bogus"], { input: forcePush(box) });
  expect({ status, calls: box.json("replay").calls }).toEqual({ status: 0, calls: 1 });
  expect(stderr).toContain("--bogus");
});

test.each([
  [["repaly"], "did you mean replay?"],
  [["replay", "--bogus"], "--bogus; see `hindcast replay --help`."],
  [["replay", "--rules", "missing.yaml"], "no rule file missing.yaml"],
  [["report", "--from", "missing"], "no file or folder missing"],
  [["report", "--dir", ".git/HEAD"], "must be a folder"],
  [["mode", "enforced"], 'expected "observe"'],
  [["explain", "x\u001b[2J"], "expected a call's number"],
])("%j gets one line and exit code 2", (args, cause) => {
  const { status, stdout, stderr } = sandbox().run(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^hindcast: \P{Cc}+\n$/u);
  expect(stderr).toContain(cause);
});

test("redaction patterns in a project's file are said to have no effect", () => {
  const box = sandbox({ rules: { use: ["no-sudo"], redact: ["acme-\\d+"] } });
  for (const args of [["list"], ["test", "--rules", "hindcast.yaml"]]) {
    expect(box.run(["rules", ...args])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("has no effect"),
    });
  }
});
