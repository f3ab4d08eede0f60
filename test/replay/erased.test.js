import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { claudeTranscript, importAll } from "../import/transcripts.js";
import { privateKey } from "../support/secrets.js";
import { FORCE, noForce, ruleOf, times, withRules } from "./support.js";

test("an erased call is undecided in every view, and its text is in none", () => {
  const box = withRules(noForce);
  const [{ seq }] = box.serve(claudeSession(box.app).ran(FORCE));
  box.json("label", String(seq), "right");
  box.json("erase", String(seq));

  expect(ruleOf(box.json("replay"), "no-force")).toMatchObject({ refused: 0, undecided: 1 });
  expect(box.json("replay").labels.lostRight).toBe(0);
  for (const args of [["replay"], ["review"], ["explain", String(seq)]]) {
    const { stdout } = box.run(args);
    expect(stdout).toContain("(erased)");
    expect(stdout).not.toContain("origin topic");
  }
});

test("erasing what an enforced rule rests on makes it ask, in that session alone", () => {
  const rules = [
    { id: "after-call", match: { run: "one" }, after: { run: "unlock" } },
    { id: "after-prompt", match: { run: "two" }, after: { prompt: "*freeze*" } },
    { id: "after-output", match: { run: "three" }, after: { secret: true } },
    { id: "once", match: { run: "four" }, limit: { calls: 1 } },
  ];
  const box = withRules(...rules.map((rule) => ({ ...rule, mode: "enforce" })));
  const [one, two, three, four, other] = times(5, (n) => claudeSession(box.app, `s${n}`));
  const dump = three.shell("make dump");
  const [, ...witnesses] = box.serve([
    dump.before,
    one.shell("unlock").before,
    two.prompt("There is a freeze."),
    dump.ok(privateKey()),
    four.shell("four").before,
  ]);
  const answers = () =>
    box
      .serve(
        [
          one.shell("one"),
          two.shell("two"),
          three.shell("three"),
          four.shell("four"),
          other.shell("one"),
        ].map((call) => call.before),
      )
      .map(({ answer }) => answer);
  expect(answers()).toEqual(["deny", "deny", "deny", "deny", "pass"]);
  box.json("erase", ...witnesses.map(({ seq }) => String(seq)));
  expect(answers()).toEqual(["ask", "ask", "ask", "ask", "pass"]);
});

test("a stop outlasts the erasure of the call that set it off, or of what led up to that", () => {
  const box = withRules(
    { id: "no-launch", match: { run: "launch" }, action: "stop", mode: "enforce" },
    { id: "once", match: { run: "retry" }, limit: { calls: 1 }, action: "stop", mode: "enforce" },
    { id: "no-probe", match: { run: "probe" }, mode: "enforce" },
  );
  const agents = times(3, (n) => claudeSession(box.app, `s${n}`));
  const [one, two, three] = agents;
  const calls = [one.shell("launch"), two.shell("retry"), three.shell("probe"), two.shell("retry")];
  const erased = box.serve(calls.map((call) => call.before)).slice(0, 3);
  box.json("erase", ...erased.map(({ seq }) => String(seq)));
  const answers = () =>
    box.serve(agents.map((agent) => agent.shell("ls").before)).map(({ answer }) => answer);
  expect(answers()).toEqual(["deny", "deny", "pass"]);
  expect(box.json("verify").different).toBe(0);
  box.serve(agents.map((agent) => agent.prompt("Go on.")));
  expect(answers()).toEqual(["pass", "pass", "pass"]);
});

test("erased sessions are no evidence, and an erased call does not count against a rule", () => {
  const box = withRules(noForce);
  const sessions = times(80, (n) => {
    const session = claudeTranscript(box.app, `s${n}`, { minute: n < 40 ? 0 : 100 * 24 * 60 });
    return [`s${n}`, [session.user("Go on."), session.ran("ls", "unlock marmalade"), session.answer()]];
  });
  importAll(box, Object.fromEntries(sessions));
  box.json("erase", "--older-than", "2026-04-01");
  box.run(["erase", "--secret"], { input: "marmalade" });
  expect(ruleOf(box.json("replay"), "no-force")).toMatchObject({
    ofSessions: 40,
    undecided: 120,
    recommendation: { advice: "enforce" },
  });
});
