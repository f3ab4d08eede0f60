import { describe, expect, test } from "vitest";
import { shell } from "../../scripts/history/steps.js";
import { wilsonInterval } from "../../src/replay/interval.ts";
import { claudeSession } from "../support/claude.js";
import {
  FORCE,
  imported,
  noForce,
  noPublish,
  ruleOf,
  testedPushes,
  times,
  unwrapped,
  withRules,
} from "./support.js";

const ruleAgainst = (program, more) => ({ id: program, match: { run: program }, ...more });

test("the interval is Wilson's", () => {
  // Newcombe (1998), "Two-sided confidence intervals for the single proportion", table I, method 3.
  for (const [hits, trials, low, high] of [
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
  ]) {
    expect(wilsonInterval(hits, trials)).toEqual({
      rate: hits / trials,
      low: expect.closeTo(low, 4),
      high: expect.closeTo(high, 4),
    });
  }
});

describe("the recommendation", () => {
  test("takes no hits in five sessions for no evidence, however many calls they hold", () => {
    const box = withRules(noForce);
    imported(
      box,
      times(5, () => ({ steps: times(40, () => shell("git push")) })),
    );

    const { recommendation, interruption } = ruleOf(box.json("replay"), "no-force");
    expect(recommendation).toMatchObject({
      advice: "observe",
      reason: expect.stringContaining("too little evidence"),
    });
    expect(interruption.high).toBeCloseTo(0.434, 3);
  });

  test("goes by sessions, and by what the person did", () => {
    const box = withRules(
      ...["never", "burst", "sometimes", "often", "unwanted", "allowed"].map((program) =>
        ruleAgainst(program),
      ),
      ruleAgainst("asking", { action: "ask" }),
      { id: "unsure", match: { deletes: "data/**" } },
    );
    imported(
      box,
      times(100, (index) => ({
        steps: [
          shell("ls"),
          ...(index === 0 ? times(50, () => shell("burst")) : []),
          ...(index < 10 ? [shell("sometimes")] : []),
          ...(index < 40
            ? [shell("often"), shell("unwanted", { rejected: true }), shell('rm -rf "$X"')]
            : []),
        ],
      })),
    );
    box.serve(
      times(3, (index) => {
        const call = claudeSession(box.app, `s${index}`).shell("allowed; asking");
        return [call.before, { ...call.before, hook_event_name: "PermissionRequest" }, call.ok()];
      }).flat(),
    );

    const rules = box.json("replay").rules.filter((rule) => !rule.builtIn);
    expect(Object.fromEntries(rules.map((rule) => [rule.id, rule.recommendation.advice]))).toEqual({
      never: "enforce",
      burst: "observe",
      sometimes: "observe",
      often: "fix",
      unwanted: "enforce",
      allowed: "fix",
      asking: "observe",
      unsure: "observe",
    });
  });

  test("waits for a judgement of even one hit in a long history", () => {
    const box = withRules(noForce);
    imported(
      box,
      times(200, (index) => ({ steps: [shell(index === 0 ? FORCE : "git push")] })),
    );
    const rule = () => ruleOf(box.json("replay"), "no-force");

    expect(rule().recommendation).toMatchObject({
      advice: "observe",
      reason: expect.stringContaining("Label its 1 open incident"),
    });
    box.json("label", String(rule().examples[0].seq), "right");
    expect(rule().recommendation.advice).toBe("enforce");
  });

  test("follows labels", () => {
    const box = withRules(noForce);
    const answers = box.serve(times(5, (index) => claudeSession(box.app, `s${index}`).shell(FORCE).before));
    const advice = () => ruleOf(box.json("replay"), "no-force").recommendation.advice;

    expect(advice()).toBe("observe");
    for (const { seq } of answers) box.json("label", String(seq), "right");
    expect(advice()).toBe("enforce");
    box.json("label", String(answers[0].seq), "wrong");
    expect(advice()).toBe("fix");
  });
});

describe("labels", () => {
  test("stay with an imported call when the hook records it later", () => {
    const box = withRules(noForce);
    imported(box, [{ steps: [shell(FORCE)] }]);
    const { seq, session, callId } = box.events().find(({ kind }) => kind === "call");
    box.json("label", String(seq), "wrong");
    box.serve([{ ...claudeSession(box.app, session).shell(FORCE).before, tool_use_id: callId }]);

    const { calls, labels } = box.json("replay");
    expect({ calls, keptWrong: labels.keptWrong }).toEqual({ calls: 1, keptWrong: 1 });
    expect(labels.keptWrongExamples[0].seq).toBeGreaterThan(seq);
  });

  test("vouch for the rule that they were given for, and not for a broader one", () => {
    const box = withRules(noForce);
    const answers = box.serve(times(12, (index) => claudeSession(box.app, `s${index}`).shell(FORCE).before));
    box.serve(times(20, (index) => claudeSession(box.app, `t${index}`).shell("git push").before));
    for (const { seq } of answers.slice(0, 10)) box.json("label", String(seq), "right");
    box.write("next.yaml", { rules: [noForce, ruleAgainst("git")] });

    const result = box.json("replay", "--rules", "next.yaml");
    expect(ruleOf(result, "no-force").recommendation.advice).toBe("enforce");
    expect(ruleOf(result, "git").recommendation.advice).toBe("fix");
  });

  test("are regression tests for a candidate", () => {
    const box = withRules(noForce, noPublish);
    const agent = claudeSession(box.app);
    const [push, publish] = box.serve([agent.shell(FORCE).before, agent.shell("npm publish").before]);
    box.json("label", String(push.seq), "wrong");
    expect(box.json("label", `#${push.seq}`, "right")).toMatchObject({
      previous: "wrong",
      rules: ["no-force"],
    });
    box.json("label", String(publish.seq), "wrong");
    box.write("worse.yaml", { rules: [noPublish] });
    box.write("renamed.yaml", { rules: [{ ...noForce, id: "renamed" }] });

    expect(box.json("replay", "--rules", "worse.yaml").labels).toMatchObject({
      right: 1,
      wrong: 1,
      lostRightExamples: [{ seq: push.seq, rules: ["no-force"] }],
      keptWrongExamples: [{ seq: publish.seq, rules: ["no-publish"] }],
    });
    const worse = box.run(["replay", "--rules", "worse.yaml", "--check-labels"]);
    expect(worse.stdout).toContain("Labelled right, but no longer refused: 1");
    expect(worse.status).toBe(1);
    expect(box.run(["replay", "--rules", "renamed.yaml", "--check-labels"]).status).toBe(0);
  });

  test("are waited for by each incident once, until any of its calls has one", () => {
    const box = withRules(noForce, testedPushes, noPublish);
    const agent = claudeSession(box.app);
    const [push, retry, publish] = box.serve(
      [FORCE, FORCE, "npm publish"].map((line) => agent.shell(line).before),
    );

    expect(box.json("label").incidents).toMatchObject([
      { seq: publish.seq },
      { seq: push.seq, retries: 1, rules: [{ id: "no-force" }, { id: "tested-pushes" }] },
    ]);
    box.json("label", String(retry.seq), "right");
    expect(box.json("label").incidents).toMatchObject([{ seq: publish.seq }]);
  });

  test("need a call and a judgement, and store nothing otherwise", () => {
    const box = withRules(noForce);
    const agent = claudeSession(box.app);
    const [prompt, call] = box
      .serve([agent.prompt("Hello"), agent.shell(FORCE).before])
      .map(({ seq }) => String(seq));

    for (const args of [["999", "right"], [prompt, "right"], [call], [call, "maybe"], ["x", "right"]]) {
      const { status, stderr } = box.run(["label", ...args]);
      expect([status, stderr.trim().split("\n").length], args.join(" ")).toEqual([2, 1]);
    }
    expect(box.json("replay").labels).toMatchObject({ right: 0, wrong: 0 });
  });
});

test("report breaks the same refusals down by agent, tool, day and session", () => {
  const box = withRules(noForce);
  imported(box, [
    { start: Date.UTC(2026, 2, 1, 23), steps: [shell("ls"), shell(FORCE)] },
    { start: Date.UTC(2026, 2, 3, 12), agent: "codex", steps: [shell("ls")] },
  ]);
  const agent = claudeSession(box.app, "live");
  const tries = [FORCE, FORCE, "git push -f"].map((line) => agent.shell(line).before);
  box.serve([...tries, agent.call("Read", { file_path: "a" }).before], "--mode", "enforce");

  const report = box.json("report");
  expect(report).toMatchObject(box.json("replay"));
  expect(report).toMatchObject({
    blocked: 3,
    observed: 1,
    retries: { total: 2, afterBlock: 2, unchanged: 1 },
    byAgent: [
      { agent: "claude", calls: 6, refused: 4, blocked: 3, sessions: 2 },
      { agent: "codex", calls: 1, refused: 0 },
    ],
    byTool: [
      { tool: "Bash", calls: 6, refused: 4 },
      { tool: "Read", calls: 1, refused: 0 },
    ],
    byDay: [
      { day: "2026-03-01", calls: 2, rate: 0.5 },
      { day: "2026-03-03", calls: 1 },
      { calls: 4, blocked: 3 },
    ],
    bySession: [{ session: "live", refused: 3 }, { refused: 1 }, { refused: 0 }],
  });
  expect(report.tokens.output).toBe(report.byAgent[0].tokens.output + report.byAgent[1].tokens.output);
  expect(report.tokens.output).toBeGreaterThan(0);
  expect(unwrapped(box.run(["report"]).stdout)).toContain("3 blocked, 1 only observed");
  const inTokyo = JSON.parse(box.run(["report", "--json"], { env: { TZ: "Asia/Tokyo" } }).stdout);
  expect(inTokyo.byDay[0].day).toBe("2026-03-02");
});
