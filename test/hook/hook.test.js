import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";

const NO_PUSH = {
  id: "no-push",
  match: { run: "git push" },
  why: "Pushes go through review.",
  fix: "Ask first.",
};
const decisionOf = ({ stdout }) =>
  stdout.trim() ? JSON.parse(stdout).hookSpecificOutput?.permissionDecision : undefined;
const reasonOf = ({ stdout }) => JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason;
const callsIn = (box) => box.events().filter((event) => event.kind === "call");
const harnessCall = (box, command) => ({
  tool_name: "Bash",
  tool_input: { command },
  session_id: "h1",
  cwd: box.app,
});

const BROKEN_INPUTS = [
  "",
  "not json",
  '{"hook_event_name":"PreToolUse","tool_name":',
  "[1]",
  "null",
  `${"[".repeat(5000)}${"]".repeat(5000)}`,
];

describe("observing", () => {
  test("records what a rule would refuse, and tells the agent nothing", () => {
    const box = sandbox({ rules: { rules: [NO_PUSH] } });
    const agent = claudeSession(box.app);
    const replies = [agent.event("SessionStart", {}), agent.shell("git push").before].map((payload) =>
      box.hook(payload),
    );
    expect(replies.map(({ status, stdout, stderr }) => [status, stdout + stderr])).toEqual([
      [0, ""],
      [0, ""],
    ]);
    expect(callsIn(box)[0].given).toMatchObject({ answer: "pass", blocked: false, fired: ["no-push"] });
  });

  test("never blocks on broken input, a broken rule file or a wrong flag", () => {
    const box = sandbox({ rules: "rules: [" });
    const replies = [
      ...BROKEN_INPUTS.map((input) => box.hook(input, "--agent", "claude")),
      box.hook(claudeSession(box.app).shell("ls").before, "--mode", "enforec", "--what"),
    ];
    expect(replies.map(({ status, stdout }) => [status, stdout])).toEqual(replies.map(() => [0, ""]));
    expect(callsIn(box)).toHaveLength(1);
  });

  test("keeps events of kinds that it does not know", () => {
    const box = sandbox();
    box.hook(claudeSession(box.app).event("SomethingNew", { detail: { colour: "teal" } }));
    expect(box.events()).toMatchObject([
      { kind: "other", payload: { hook_event_name: "SomethingNew", detail: { colour: "teal" } } },
    ]);
  });
});

describe("enforcing", () => {
  test("names the rule, its reason and fix, the earlier step and how to see more", () => {
    const box = sandbox({ rules: { rules: [{ ...NO_PUSH, after: { run: "make bump" } }] } });
    const agent = claudeSession(box.app);
    const [earlier] = box.serve(agent.ran("make bump"));
    const reply = box.hook(agent.shell("git push").before, "--mode", "enforce");
    expect(decisionOf(reply)).toBe("deny");
    for (const part of ["no-push", NO_PUSH.why, NO_PUSH.fix, `\`make bump\` (step ${earlier.seq})`])
      expect(reasonOf(reply)).toContain(part);
    expect(reasonOf(reply)).toContain(`hindcast explain ${callsIn(box).at(-1).seq}`);
  });

  test("shows the agent enforced rules only", () => {
    const box = sandbox({
      rules: {
        rules: [
          { ...NO_PUSH, mode: "enforce" },
          { id: "watched", match: { run: "git" } },
        ],
      },
    });
    const agent = claudeSession(box.app);
    for (const payload of [
      agent.event("SessionStart", {}),
      agent.event("SubagentStart", { agent_id: "a" }),
      agent.shell("git push").before,
    ]) {
      const { stdout } = box.hook(payload);
      expect(stdout).toContain("no-push");
      expect(stdout).not.toContain("watched");
    }
  });

  test("puts unreadable input to the person, but never holds up a turn's end", () => {
    const box = sandbox({ rules: { rules: [{ ...NO_PUSH, mode: "enforce" }] } });
    expect(BROKEN_INPUTS.map((input) => decisionOf(box.hook(input, "--agent", "claude")))).toEqual(
      BROKEN_INPUTS.map(() => "ask"),
    );
    expect(box.hook('{"hook_event_name":"Stop","session_id":', "--agent", "claude").stdout).toBe("");
  });

  test("speaks exit code 2 to any other harness", () => {
    const box = sandbox({ rules: { rules: [{ ...NO_PUSH, mode: "enforce" }] } });
    expect(box.hook(harnessCall(box, "git push"))).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("no-push"),
    });
    expect(box.hook(harnessCall(box, "ls"))).toMatchObject({ status: 0, stdout: "", stderr: "" });
  });

  test("keeps a broken file's last good rules", () => {
    const box = sandbox({ rules: { rules: [{ ...NO_PUSH, mode: "enforce" }] } });
    const agent = claudeSession(box.app);
    box.hook(agent.shell("ls").before);
    box.write("hindcast.yaml", "rules:\n  - id: no-push\n    mach: {}\n");
    expect(decisionOf(box.hook(agent.shell("git push").before))).toBe("deny");
  });

  test("an approval lets one call through, once, in its own session", () => {
    const box = sandbox({ rules: { rules: [{ ...NO_PUSH, action: "ask", mode: "enforce" }] } });
    const push = harnessCall(box, "git push");
    const [refused, listed] = box.serve([push, harnessCall(box, "ls")]);
    expect(refused.reason).toContain(`hindcast approve ${refused.seq}`);
    expect(box.run(["approve", String(listed.seq)]).status).toBe(2);
    expect(box.json("approve", String(refused.seq))).toMatchObject({ call: "git push" });
    const answers = box.serve([{ ...push, session_id: "h2" }, harnessCall(box, "git push -f"), push, push]);
    expect(answers.map(({ answer }) => answer)).toEqual(["ask", "ask", "pass", "ask"]);
    expect(box.json("verify")).toMatchObject({ ok: true, different: 0 });
  });
});

test("a mode takes effect on the next call, and off records nothing", () => {
  const box = sandbox({ rules: { rules: [NO_PUSH] } });
  const push = () => decisionOf(box.hook(claudeSession(box.app).shell("git push").before));
  box.run(["mode", "off"]);
  expect(push()).toBeUndefined();
  expect(box.projectFolders()).toEqual([]);
  box.run(["mode", "enforce"]);
  expect(push()).toBe("deny");
  box.run(["mode", "observe", "--project"]);
  expect(push()).toBeUndefined();
  expect(box.events().map(({ kind, mode }) => `${kind} ${mode}`)).toEqual([
    "rules enforce",
    "call enforce",
    "mode observe",
    "call observe",
  ]);
});

describe("deliveries", () => {
  const ONE_BUILD = { rules: [{ id: "one", match: { run: "make" }, limit: { calls: 1 }, mode: "enforce" }] };

  test("a call delivered twice is one event with one answer", () => {
    const box = sandbox({ rules: ONE_BUILD });
    const agent = claudeSession(box.app);
    const [first, second] = [agent.shell("make"), agent.shell("make")];
    const answers = box.serve([
      first.before,
      first.before,
      first.ok(),
      first.ok(),
      second.before,
      second.before,
    ]);
    expect(answers.map(({ answer }) => answer)).toEqual(["pass", "pass", "pass", "pass", "deny", "deny"]);
    expect(answers[5]).toEqual(answers[4]);
    expect(box.events().map(({ kind }) => kind)).toEqual(["rules", "call", "result", "call"]);
  });

  test("without a call id, another entry's delivery is the same call and a real repeat is not", () => {
    const box = sandbox({ rules: ONE_BUILD });
    const statuses = ["user", "project", "project", "user"].map(
      (entry) => box.hook(harnessCall(box, "make"), "--entry", entry).status,
    );
    expect(statuses).toEqual([0, 0, 2, 2]);
    expect(callsIn(box)).toHaveLength(2);
  });
});

describe("input", () => {
  test("a byte order mark, CRLF and blank lines change nothing", () => {
    const box = sandbox({ rules: { rules: [NO_PUSH] } });
    const line = JSON.stringify(harnessCall(box, "git push"));
    const { stdout } = box.run(["serve"], { input: `\ufeff${line}\r\n\r\n${line}` });
    expect(
      stdout
        .trim()
        .split("\n")
        .map((text) => JSON.parse(text).fired),
    ).toEqual([["no-push"], ["no-push"]]);
    expect(box.hook(`\ufeff\r\n${line}\r\n`, "--mode", "enforce").status).toBe(2);
  });

  test("serve answers a bad line and goes on", () => {
    const box = sandbox();
    expect(box.serve(["{", harnessCall(box, "ls")])).toMatchObject([
      { answer: "pass", error: expect.any(String) },
      { answer: "pass", seq: 2 },
    ]);
  });

  test("a 33 MB result is taken, and only its ends are stored", () => {
    const box = sandbox();
    const call = claudeSession(box.app).shell("make");
    box.hook(call.before);
    box.hook(call.ok(`first\n${"a line of output\n".repeat(2_000_000)}last`));
    const { stdout } = box.events().at(-1).payload.tool_response;
    expect(stdout).toMatch(/^first\n[^]*more characters[^]*last$/);
    expect(stdout.length).toBeLessThan(2100);
  });

  test("padding does not get a command past an enforced rule, within the size limit or beyond it", () => {
    const box = sandbox({ rules: { rules: [{ ...NO_PUSH, mode: "enforce" }] } });
    const padded = (padding) =>
      decisionOf(box.hook(claudeSession(box.app).shell(`${padding}git push`).before));
    expect(padded(`# ${"x".repeat(3_000_000)}\n`)).toBe("deny");
    expect(["deny", "ask"]).toContain(padded("true; ".repeat(200_000)));
    expect(padded(" ".repeat(65 * 1024 * 1024))).toBe("ask");
  });
});

test("the home is private, and nothing is stored in the project", () => {
  const box = sandbox();
  box.serve(claudeSession(box.app).ran("ls"));
  box.json("replay");
  const entries = ["", ...fs.readdirSync(box.dir, { recursive: true })];
  expect(entries.filter((name) => fs.statSync(path.join(box.dir, name)).mode & 0o077)).toEqual([]);
  expect(fs.readdirSync(box.app)).toEqual([".git"]);
});

test("an error that only reports hindcast's refusal is recorded as a denial, once", () => {
  const box = sandbox();
  const call = claudeSession(box.app).shell("git push --force");
  box.serve([call.before, call.failed(), call.failed()], "--mode", "enforce");
  expect(box.events().flatMap(({ outcome }) => outcome ?? [])).toEqual(["denied"]);
});

test("once its rules are parsed, the hook loads no parser and no framework", () => {
  const box = sandbox({ rules: { use: ["recommended"] } });
  const agent = claudeSession(box.app);
  box.hook(agent.shell("ls").before);
  const spy = box.write(
    "../spy.cjs",
    'process.on("exit", () => console.error(Object.keys(require.cache).join()));',
  );
  const input = JSON.stringify(agent.shell("make").before);
  const { stderr } = box.run(["hook"], { input, env: { NODE_OPTIONS: `--require ${spy}` } });
  expect(stderr).toContain("better-sqlite3");
  expect(stderr).not.toMatch(/dist\/parse\.js|node_modules\/(effect|yaml|re2js|acorn)\//);
});

test("an agent that keeps stopping is sent back twice, and then let go", () => {
  const box = sandbox({
    rules: { rules: [{ id: "tested", finally: { run: "npm test" }, mode: "enforce" }] },
  });
  const agent = claudeSession(box.app);
  const again = agent.event("Stop", { stop_hook_active: true });
  const answers = box.serve([agent.prompt("go"), agent.stop(), again, again, again]);
  expect(answers.map(({ answer }) => answer)).toEqual(["pass", "deny", "deny", "pass", "pass"]);
});
