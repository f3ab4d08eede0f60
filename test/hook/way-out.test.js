// What a person can do when a rule is in the way.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";
import { answersTo, enforced, NO_DEPLOY, proposed, repository, TESTED } from "./support.js";

const RULES = { rules: [NO_DEPLOY, TESTED] };

describe("pause", () => {
  test("keeps recording, blocks nothing until it is ended, and is accounted for", () => {
    const finished = enforced({ id: "finished", finally: { run: "npm test" } });
    const box = sandbox({ rules: { rules: [NO_DEPLOY, finished] } });
    const agent = claudeSession(box.app);
    const tries = () => [agent.shell("make deploy").before, agent.stop()];
    expect(answersTo(box, tries())).toEqual(["deny", "deny"]);
    const { until } = box.json("pause");
    expect(Math.round((until - Date.now()) / 60_000)).toBe(15);
    expect(box.serve([...tries(), "not JSON"], "--enforce")).toMatchObject([
      { answer: "pass", fired: ["no-deploy"] },
      { answer: "pass", fired: ["finished"] },
      { answer: "pass" },
    ]);
    expect(box.json("status").pause).toEqual({ until, scope: "user" });
    expect(box.run(["status"]).stdout).toMatch(/Paused in all projects until .*hindcast pause off/s);
    expect(box.json("pause", "off")).toEqual({ until: null });
    expect(answersTo(box, tries())).toEqual(["deny", "deny"]);
    const pauses = box.events().filter(({ kind }) => kind === "pause");
    expect(pauses.map(({ payload }) => payload.until)).toEqual([until, null]);
    expect(box.json("verify")).toMatchObject({ ok: true, reproduced: 6, different: 0 });
  });

  test("ends by itself, and reaches a project that had no log when it began", async () => {
    const box = sandbox({ rules: RULES });
    box.run(["pause", "1h"]);
    expect(answersTo(box, [proposed(box.app, "make deploy")])).toEqual(["pass"]);
    await sleep(box.json("pause", "1s").until - Date.now() + 10);
    expect(answersTo(box, [proposed(box.app, "make deploy")])).toEqual(["deny"]);
    expect(box.json("verify")).toMatchObject({ reproduced: 2, different: 0 });
  });

  test("with --project leaves other projects alone, and a wrong duration changes nothing", () => {
    const box = sandbox({ rules: RULES });
    const other = repository(box, "other", RULES);
    for (const wrong of ["15", "0m", "soon", "6M"]) expect(box.run(["pause", wrong]).status).toBe(2);
    expect(box.json("pause", "--project").scope).toBe("project");
    expect(
      answersTo(
        box,
        [box.app, other].map((cwd) => proposed(cwd, "make deploy")),
      ),
    ).toEqual(["pass", "deny"]);
  });
});

describe("approve", () => {
  test("without a number takes the latest refusal, but not the agent's own try at approving", () => {
    const box = sandbox({ rules: RULES });
    const agent = claudeSession(box.app);
    const calls = (...lines) => lines.map((line) => agent.shell(line).before);
    box.serve(calls("ls"));
    expect(box.run(["approve"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("refused no call"),
    });
    const [, deploy, ...own] = box.serve(
      calls("git push", "make deploy", "hindcast approve", "npx hindcast pause 1h"),
    );
    expect(deploy.reason).toContain(`hindcast approve ${deploy.seq}`);
    expect(own.map(({ fired }) => fired.join())).toEqual(["protect-hindcast", "protect-hindcast"]);
    expect(box.json("approve")).toMatchObject({ approved: deploy.seq, call: "make deploy" });
    expect(answersTo(box, calls("git push", "make deploy", "make deploy"))).toEqual(["deny", "pass", "deny"]);
  });

  test("with --for lifts only the rules that refused, only in that session, and only for that long", async () => {
    const watching = { id: "watching", match: { run: "make" } };
    const box = sandbox({ rules: { rules: [...RULES.rules, watching] } });
    const agent = claudeSession(box.app);
    const calls = (...lines) => lines.map((line) => agent.shell(line).before);
    box.serve(calls("make deploy"));
    expect(box.json("approve", "--for", "1h").rules).toEqual(["no-deploy"]);
    expect(box.run(["status"]).stdout).toMatch(/Approved until .*, in session s1: what no-deploy refuses/);
    const payloads = calls("make deploy 2>&1", "make deploy", "make deploy && git push");
    expect(answersTo(box, [...payloads, proposed(box.app, "make deploy")])).toEqual([
      "pass",
      "pass",
      "deny",
      "deny",
    ]);
    await sleep(box.json("approve", "--for", "1s").until - Date.now() + 10);
    const lastSession = box.events().findLast(({ kind }) => kind === "call").session;
    expect(answersTo(box, [claudeSession(box.app, lastSession).shell("make deploy").before])).toEqual([
      "deny",
    ]);
    expect(box.json("verify")).toMatchObject({ reproduced: 6, different: 0 });
  });
});

test("a question that nobody answered is not approved, and its call has not run", () => {
  const asking = { ...NO_DEPLOY, action: "ask" };
  const afterwards = enforced({ id: "afterwards", match: { run: "ls" }, after: { run: "make deploy" } });
  const box = sandbox({ rules: { rules: [asking, afterwards] } });
  const batch = (agent, call, text) =>
    agent.event("PostToolBatch", { tool_calls: [{ tool_use_id: call.id, tool_response: text }] });
  const endings = {
    ran: (_, call) => call.ok(),
    failed: (_, call) => call.failed(),
    "the reason as the result": batch,
    "other words as the result": (agent, call) => batch(agent, call, "Not now."),
    "the turn's end": (agent) => agent.stop(),
    "a new prompt": (agent) => agent.prompt("Never mind."),
  };
  const cases = Object.entries(endings).map(([name, ending]) => {
    const agent = claudeSession(box.app, name);
    return { agent, ending, call: agent.shell("make deploy") };
  });
  const asked = box.serve(cases.map(({ call }) => call.before));
  box.serve(cases.map(({ agent, ending, call }, index) => ending(agent, call, asked[index].reason)));
  const next = answersTo(
    box,
    cases.map(({ agent }) => agent.shell("ls").before),
  );
  expect(next).toEqual(["deny", "deny", "pass", "pass", "pass", "pass"]);
  const fates = asked.map(({ seq }) => box.json("explain", `${seq}`).fate);
  expect(fates).toEqual(["approved", "approved", "denied", "denied", "denied", "denied"]);
});
