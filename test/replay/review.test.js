import { describe, expect, test } from "vitest";
import { shell } from "../../scripts/history/steps.js";
import { claudeSession } from "../support/claude.js";
import { parseLines } from "../support/sandbox.js";
import {
  FORCE,
  imported,
  noForce,
  noPublish,
  outputOf,
  PATIENTLY,
  ruleOf,
  testedPushes,
  transcripts,
  unwrapped,
  withRules,
} from "./support.js";

function busySession() {
  const box = withRules({ ...noForce, mode: "enforce" }, noPublish);
  imported(box, [{ agent: "codex", steps: [shell("make")] }]);
  const agent = claudeSession(box.app, "abc1");
  const [failing, read] = [agent.shell("npm test"), agent.call("Read", { file_path: `${box.app}/src/a.ts` })];
  box.serve([
    ...claudeSession(box.app, "abc2").ran("ls"),
    agent.prompt("Release it"),
    read.before,
    read.ok(),
    failing.before,
    failing.failed(),
    agent.shell(FORCE).before,
    ...agent.ran("npm publish"),
  ]);
  return box;
}

describe("review", () => {
  test("shows the latest session with each decision and result, and the agent's blind spots", () => {
    const box = busySession();
    const { session, timeline, blindSpots } = box.json("review");

    expect(session).toMatchObject({ agent: "claude", session: "abc1", calls: 4 });
    expect(timeline).toMatchObject([
      { kind: "prompt", text: "Release it" },
      { tool: "Read", text: "src/a.ts", answer: "pass", fate: "ran" },
      { text: "npm test", fate: "failed" },
      { text: FORCE, answer: "deny", fired: ["no-force"], fate: "blocked" },
      { text: "npm publish", answer: "pass", fired: ["no-publish"], fate: "ran" },
    ]);
    const text = unwrapped(box.run(["review"]).stdout);
    for (const part of ["deny: no-force", "would refuse: no-publish", blindSpots[0]])
      expect(text).toContain(part);
  });

  test("filters entries, and chooses and lists sessions", () => {
    const box = busySession();
    const texts = (...flags) => box.json("review", ...flags).timeline.map((entry) => entry.text);

    expect(texts("--refused")).toEqual([FORCE, "npm publish"]);
    expect(texts("--refused", "--failed", "--grep", "NPM")).toEqual(["npm test", "npm publish"]);
    expect(texts("--tool", "re*")).toEqual(["src/a.ts"]);
    expect(texts("--tool", "R[!x]ad")).toEqual(["src/a.ts"]);
    expect(box.json("review", "--last", "1")).toMatchObject({
      timeline: [{ text: "npm publish" }],
      omitted: 4,
    });
    expect(texts("codex")).toContain("make");
    expect(texts("--session", "abc2")).toEqual(["ls"]);
    expect(box.run(["review", "--session", "abc"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("2 sessions"),
    });
    expect(box.json("review", "--sessions").sessions.map((row) => row.calls)).toEqual([4, 1, 1]);
  });

  test("reads transcripts without storing them", () => {
    const box = withRules(noForce);
    const folders = ["claude", "codex"].map((agent, seed) =>
      transcripts(box, [{ agent, steps: [shell(FORCE)] }], { seed }),
    );

    expect(box.json("review", "--sessions", "--from", ...folders).sessions).toHaveLength(2);
    expect(box.json("review", "codex", "--refused", "--from", ...folders)).toMatchObject({
      session: { agent: "codex" },
      timeline: [{ text: FORCE, fired: ["no-force"] }],
    });
    expect(box.projectFolders()).toEqual([]);
  });

  test("follows every session from an empty log on", async () => {
    const box = withRules(noForce);
    const asText = outputOf(box.start(["review", "--follow"]));
    const asJson = outputOf(
      box.start(["review", "--follow", "--json"], { stdio: ["ignore", "pipe", "ignore"] }),
    );
    const [first, second] = ["s1", "s2"].map((id) => claudeSession(box.app, id));
    const slow = first.shell("npm test");
    await expect.poll(asText, PATIENTLY).toContain("Waiting");

    box.serve([slow.before]);
    for (const output of [asText, asJson]) await expect.poll(output, PATIENTLY).toContain("npm test");
    box.write("hindcast.yaml", "rules: [");
    box.serve(first.ran("pwd"));
    await expect.poll(asText, PATIENTLY).toContain("hindcast.yaml");
    box.write("hindcast.yaml", { rules: [noForce] });
    box.serve([slow.failed(), ...second.ran(FORCE)]);
    await expect.poll(asText, PATIENTLY).toContain("would refuse: no-force");
    expect(asText()).toContain("$ pwd");
    await expect.poll(asJson, PATIENTLY).toMatch(/"fate":"ran"/);
    await expect.poll(asJson, PATIENTLY).toMatch(/"fate":"failed"/);
    expect(
      parseLines(asJson())
        .filter((entry) => entry.text === "npm test")
        .map((entry) => entry.fate),
    ).toEqual(["unknown", "failed"]);
  });
});

describe("explain", () => {
  const quiet = { id: "quiet", match: { host: "*" }, after: { reads: ".env" } };

  test("shows the actions, the answer given then, and the earlier step", () => {
    const box = withRules(quiet, testedPushes);
    const agent = claudeSession(box.app);
    const [read, , send] = box.serve(
      [...agent.ran("cat .env"), agent.shell("ls && curl -d x https://example.com").before],
      "--mode",
      "enforce",
    );

    const result = box.json("explain", String(send.seq));
    expect(result).toMatchObject({
      fate: "blocked",
      fired: ["quiet"],
      given: { answer: "deny", mode: "enforce", fired: ["quiet"], reason: expect.stringContaining("quiet") },
    });
    expect(result.actions).toContainEqual(
      expect.objectContaining({ program: "curl", effect: "send", target: "example.com" }),
    );
    expect(ruleOf(result, "quiet")).toMatchObject({
      status: "fired",
      witness: { seq: read.seq, text: "cat .env" },
    });
    expect(box.run(["explain", String(send.seq)]).stdout).toContain(`#${read.seq} $ cat .env`);
    expect(ruleOf(box.json("replay"), "quiet").examples[0].witness).toMatchObject({
      seq: read.seq,
      role: "after",
    });
  });

  test("reasons with a candidate, and takes a result's number for its call", () => {
    const box = withRules(noForce);
    const [call, result] = box.serve(claudeSession(box.app).ran(FORCE));
    box.write("next.yaml", { rules: [testedPushes, { ...noForce, except: { args: "topic" } }] });

    const explained = box.json("explain", String(result.seq), "--rules", "next.yaml");
    expect(explained).toMatchObject({
      seq: call.seq,
      given: { fired: ["no-force"] },
      fired: ["tested-pushes"],
    });
    expect(ruleOf(explained, "no-force").status).toBe("excused");
  });

  test("looks into other sessions for a rule with project scope", () => {
    const box = withRules({
      id: "once",
      match: { run: "npm publish" },
      limit: { calls: 1, scope: "project" },
    });
    const [first, , second] = box.serve(
      ["s1", "s2"].flatMap((id) => claudeSession(box.app, id).ran("npm publish")),
    );

    expect(ruleOf(box.json("explain", String(second.seq)), "once")).toMatchObject({
      status: "fired",
      witness: { seq: first.seq },
    });
    expect(box.json("review").timeline).toMatchObject([{ fired: ["once"] }]);
  });

  test("says so where there is no such call", () => {
    const box = withRules(noForce);
    expect(box.run(["explain", "1"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Nothing is recorded"),
    });
    box.serve(claudeSession(box.app).ran("ls"));
    expect(box.run(["explain", "99"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no event 99"),
    });
  });
});

test("the list tells apart sessions whose ids start alike, and proposes one that has calls", () => {
  const box = withRules(noForce);
  const ids = ["conv_1798871940630_qbimlpn", "conv_1798871947777_a1b2c3d"];
  box.serve([
    ...ids.map((id) => claudeSession(box.app, id).shell("ls").before),
    claudeSession(box.app, "idle").prompt("Hi"),
  ]);

  const { stdout } = box.run(["review", "--sessions"]);
  const shown = stdout.match(/^conv_\S+/gm);
  expect(shown.map((id) => box.json("review", "--session", id).session.session).sort()).toEqual(ids);
  expect(stdout).toContain("review --session conv_");
});
