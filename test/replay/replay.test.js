import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { prompt, shell, tool } from "../../scripts/history/steps.js";
import { claudeSession } from "../support/claude.js";
import {
  FORCE,
  imported,
  noForce,
  noPublish,
  outputOf,
  PATIENTLY,
  ruleOf,
  testedPushes,
  times,
  transcripts,
  unwrapped,
  widestLine,
  withRules,
} from "./support.js";

const DAY = 86_400_000;

describe("counts", () => {
  test("a call counts once in the total, and for each rule among the calls that it is about", () => {
    const box = withRules(noForce, testedPushes, noPublish);
    const [first, second] = ["s1", "s2"].map((id) => claudeSession(box.app, id));
    box.serve([...first.ran("ls", FORCE, "npm test", "git push"), ...second.ran("npm test", "git push")]);

    const result = box.json("replay");
    expect(result).toMatchObject({ calls: 6, sessions: 2, refused: 1, incidents: 1, interruptedSessions: 1 });
    expect(ruleOf(result, "no-force")).toMatchObject({
      refused: 1,
      sessions: 1,
      about: 3,
      rate: 1 / 6,
      aboutRate: 1 / 3,
    });
    expect(ruleOf(result, "tested-pushes")).toMatchObject({ refused: 1, about: 3 });
    expect(ruleOf(result, "no-publish")).toMatchObject({
      refused: 0,
      sentBack: 0,
      sessions: 0,
      undecided: 0,
    });
  });

  test("retries fold into one incident until the agent moves on or the person writes", () => {
    const box = withRules(noForce);
    const agent = claudeSession(box.app);
    const elsewhere = ["ls", "pwd", "ls a", "ls b"];
    box.serve([
      ...agent.ran(FORCE, "git status", "git push -f", ...elsewhere, "git push -f"),
      ...agent.ran(...elsewhere, "git push -f origin other"),
      agent.prompt("Try again"),
      ...agent.ran("git push -f origin other"),
    ]);

    const result = box.json("replay");
    expect(result).toMatchObject({ refused: 5, incidents: 3, firstRefusals: 1, laterRefusals: 4 });
    const { examples } = ruleOf(result, "no-force");
    expect(examples.map(({ retries, firstInSession }) => [retries, firstInSession])).toEqual([
      [0, false],
      [0, false],
      [2, true],
    ]);
  });

  test("a turn that is sent back is counted apart, and an unknown target is undecided", () => {
    const box = withRules(
      { id: "tested-turns", finally: { run: "npm test" } },
      { id: "keep-data", match: { deletes: "data/**" } },
    );
    const agent = claudeSession(box.app);
    box.serve([agent.prompt("Tidy up"), ...agent.ran('rm -rf "$X"'), agent.stop()]);

    const result = box.json("replay");
    expect(result).toMatchObject({ calls: 1, refused: 0, sentBack: 1, undecided: 1, interruptedSessions: 1 });
    expect(ruleOf(result, "keep-data").undecidedExamples).toMatchObject([{ text: 'rm -rf "$X"' }]);
  });

  test("says what became of each refused call", () => {
    const box = withRules(noForce);
    const agent = claudeSession(box.app);
    const [failing, asked, silent] = ["a", "b", "c"].map((branch) =>
      agent.shell(`git push -f origin ${branch}`),
    );
    const permission = { ...asked.before, hook_event_name: "PermissionRequest" };
    box.serve([
      ...agent.ran(FORCE),
      failing.before,
      failing.failed(),
      asked.before,
      permission,
      asked.ok(),
      silent.before,
    ]);
    box.serve([agent.shell(FORCE).before], "--mode", "enforce");
    imported(box, [{ steps: [shell(FORCE, { rejected: "Never force." })] }]);

    const result = box.json("replay", "--examples", "9");
    expect(result.fates).toEqual({
      ran: 1,
      failed: 1,
      approved: 1,
      unknown: 1,
      blocked: 1,
      rejected: 1,
      denied: 0,
    });
    expect(result).toMatchObject({
      refused: 6,
      blocked: 1,
      observed: 5,
      rejections: { total: 1, uncaught: 0 },
    });
    expect(ruleOf(result, "no-force").examples).toContainEqual(
      expect.objectContaining({ fate: "rejected", feedback: "Never force." }),
    );
  });

  test("shows rejections that no rule caught, commands before conversation", () => {
    const box = withRules(noForce);
    const plans = times(3, (index) => tool("ExitPlanMode", { plan: `Plan ${index}` }, { rejected: true }));
    imported(box, [{ steps: [shell("make deploy", { rejected: "Not on Fridays." }), ...plans] }]);

    const { rejections } = box.json("replay", "--examples", "1");
    expect(rejections).toMatchObject({
      uncaught: 4,
      examples: [{ text: "make deploy", feedback: "Not on Fridays." }],
    });
    expect(box.run(["replay"]).stdout).toContain("you said: Not on Fridays.");
  });
});

describe("a candidate", () => {
  test("is compared with the rules in force, and can fail a budget", () => {
    const box = withRules(noForce);
    box.serve(claudeSession(box.app).ran(FORCE, "npm publish", "npm publish --tag next", "ls"));
    box.write("next.yaml", { rules: [noPublish] });
    const gate = (budget) => box.run(["replay", "--rules", "next.yaml", "--max-newly-refused", budget]);

    expect(box.json("replay", "--rules", "next.yaml")).toMatchObject({
      refused: 2,
      newlyRefused: 2,
      newlyAllowed: 1,
      newlyRefusedExamples: [
        { text: "npm publish --tag next", rules: ["no-publish"] },
        { text: "npm publish" },
      ],
      newlyAllowedExamples: [{ text: FORCE, rules: ["no-force"] }],
    });
    expect(gate("2").status).toBe(0);
    expect(gate("1")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("2 calls are newly refused"),
    });
    expect(box.json("replay", "--baseline", "next.yaml")).toMatchObject({ newlyRefused: 1, newlyAllowed: 2 });
  });

  test("that is missing or broken gets one sentence, even on an empty log", () => {
    const box = withRules(noForce);
    box.write("broken.yaml", "rules:\n  - id: x\n    mtach: {}\n");
    for (const flags of [
      ["--rules", "missing.yaml"],
      ["--rules", "broken.yaml"],
      ["--examples", "-1"],
    ]) {
      const { status, stdout, stderr } = box.run(["replay", ...flags]);
      expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
      expect(stderr).toContain(flags[0] === "--rules" ? flags[1] : "examples");
      expect(stderr).not.toMatch(/^\s+at /m);
    }
  });

  test("is replayed again whenever it is saved, and survives a broken save", async () => {
    const box = withRules(noForce);
    box.serve(claudeSession(box.app).ran("npm publish"));
    const file = box.write("next.yaml", { rules: [noForce] });
    const output = outputOf(box.start(["replay", "--rules", "next.yaml", "--watch"]));

    await expect.poll(output, PATIENTLY).toContain("0 newly refused");
    box.write("next.yaml", "rules: [");
    await expect.poll(output, PATIENTLY).toMatch(/hindcast: .*next\.yaml/);
    // As many editors save: a new file takes the old one's name.
    fs.renameSync(box.write("next.tmp", { rules: [noPublish] }), file);
    await expect.poll(output, PATIENTLY).toContain("1 newly refused");
  });
});

describe("selection", () => {
  test("calls that are left out still count as history", () => {
    const once = { id: "one-release", match: { run: "npm publish" }, limit: { calls: 1, scope: "project" } };
    const box = withRules(once);
    const start = Date.UTC(2026, 2, 1, 12);
    imported(box, [
      { start, steps: [shell("npm publish")] },
      { start: start + 3 * DAY, agent: "codex", steps: [shell("npm publish")] },
    ]);

    for (const flags of [
      ["--since", "2026-03-03"],
      ["--agent", "codex"],
    ]) {
      expect(box.json("replay", ...flags)).toMatchObject({ calls: 1, sessions: 1, refused: 1 });
    }
    expect(box.run(["replay"]).stdout).toContain("2026-03-01 to 2026-03-04");
    expect(box.run(["replay", "--since", "2026-04-01"]).stdout).toContain("leaves out all 2 calls");
  });

  test("one session alone gives what it gives among many", () => {
    const box = withRules(testedPushes);
    const sessions = times(8, (index) => claudeSession(box.app, `s${index}`));
    box.serve(sessions.flatMap((agent, index) => agent.ran(index % 2 ? "npm test" : "ls", "git push")));

    expect(box.json("replay").refused).toBe(4);
    expect(box.json("replay", "--session", "s2")).toMatchObject({ calls: 2, refused: 1 });
    expect(box.json("replay", "--session", "s3")).toMatchObject({ calls: 2, refused: 0 });
  });

  test("projects are summed with their state apart, and one whose folder is gone can be explained", () => {
    const box = withRules();
    const once = { id: "one-release", match: { run: "npm publish" }, limit: { calls: 1, scope: "project" } };
    box.write("next.yaml", { rules: [once] });
    imported(box, [{ steps: [shell("npm publish")] }]);
    imported(box, [{ steps: [shell("npm publish"), shell("npm publish -f")] }], {
      root: path.join(box.home, "gone"),
      seed: 2,
    });
    const flags = ["--all-projects", "--rules", "next.yaml"];

    const result = box.json("replay", ...flags);
    const [{ seq, project }] = ruleOf(result, "one-release").examples;
    expect({ calls: result.calls, refused: result.refused, project }).toEqual({
      calls: 3,
      refused: 1,
      project: "gone",
    });
    expect(box.run(["replay", ...flags]).stdout).toContain(
      `hindcast explain ${seq} --project gone --rules next.yaml`,
    );
    expect(box.json("explain", String(seq), "--project", "gone").text).toBe("npm publish -f");
    expect(box.json("review", "--project", "gone").session.calls).toBe(2);
    expect(box.json("label", String(seq), "right", "--project", "gone").project).toBe("gone");
  });

  test("--from stores nothing, names no seq, and says how to import", () => {
    const box = withRules(noForce);
    const long = `echo ${"x".repeat(3000)} && git status && ${FORCE}`;
    const folder = transcripts(box, [{ steps: [prompt("Ship it"), shell(long)] }]);

    const { stdout } = box.run(["replay", "--from", folder]);
    expect(stdout).toContain(`… ${FORCE}`);
    expect(stdout).toContain(`hindcast import ${folder}`);
    expect(stdout).not.toMatch(/#\d/);
    expect(box.projectFolders()).toEqual([]);
  });
});

describe("an empty log", () => {
  test("gives zeros as JSON and one sentence as text", () => {
    const box = withRules(noForce);
    const zeros = {
      calls: 0,
      sessions: 0,
      refused: 0,
      sentBack: 0,
      undecided: 0,
      newlyRefused: 0,
      newlyAllowed: 0,
    };
    for (const command of ["replay", "report"]) {
      const result = box.json(command);
      expect(result).toMatchObject(zeros);
      expect(ruleOf(result, "no-force")).toMatchObject({ refused: 0 });
    }
    for (const command of ["replay", "report", "review", "label"]) {
      const { status, stdout } = box.run([command]);
      expect([status, unwrapped(stdout)]).toEqual([
        0,
        expect.stringMatching(/^No calls [^.]*hindcast import[^.]*\. $/),
      ]);
    }
    expect(fs.existsSync(box.dir)).toBe(false);
  });

  test("points to other projects that have a history", () => {
    const box = withRules(noForce);
    imported(box, [{ steps: [shell("ls")] }], { root: path.join(box.home, "other") });
    expect(unwrapped(box.run(["replay"]).stdout)).toMatch(/\(other\).*--all-projects/);
  });
});

test("every view fits 80 columns and keeps recorded text from the terminal", () => {
  const box = withRules(noForce, testedPushes);
  const agent = claudeSession(box.app, "s\u001b[31m1");
  const hostile = `${FORCE} '\u001b]0;owned\u0007\u009b2J\u202e' ${"word ".repeat(60)}`;
  const answers = box.serve([
    agent.prompt(`\u001b[2J${"long ".repeat(60)}`),
    ...agent.ran(hostile),
    agent.call("mcp__\u001b[1m__x", { a: "\u001b" }).before,
  ]);

  const commands = [
    ["replay"],
    ["report"],
    ["review"],
    ["review", "--sessions"],
    ["label"],
    ["explain", String(answers[1].seq)],
    ["mode", "enforce"],
  ];
  for (const args of commands) {
    const { stdout, status } = box.run(args);
    expect(status, args[0]).toBe(0);
    expect(stdout, args[0]).not.toMatch(/[\u0000-\u0009\u000b-\u001f\u007f-\u009f\u202e]/);
    expect(widestLine(stdout), args[0]).toBeLessThanOrEqual(80);
    expect(stdout, args[0]).toContain("\nNext\n");
  }
});

test("what only the guard of the rules cannot decide is in its row, and not in the total", () => {
  const box = withRules({ id: "no-push", match: { run: "git push" }, mode: "enforce" });
  box.serve(claudeSession(box.app).ran('rm -rf "$X"'));

  const result = box.json("report");
  expect(ruleOf(result, "protect-hindcast").undecided).toBe(1);
  expect([result.undecided, result.byTool[0].undecided]).toEqual([0, 0]);
  expect(box.run(["replay"]).stdout).not.toContain("Undecided");
});
