import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { callsIn, claudeTranscript, importAll, ofKind } from "./transcripts.js";

test("a response split over several lines counts once, with every call and its largest usage", () => {
  const box = sandbox();
  const t = claudeTranscript(box.app);
  const [first, second] = [t.shell("ls"), t.shell("pwd")];
  const part = (block, output_tokens) =>
    t.response([block], {
      id: "msg_1",
      usage: { input_tokens: 7, output_tokens, cache_read_input_tokens: 90 },
    });
  const { events } = importAll(box, {
    a: [
      part({ type: "text", text: "Looking." }, 1),
      part(first.block, 40),
      first.ok(),
      part(second.block, 12),
      second.ok(),
    ],
  });
  expect(callsIn(events)).toEqual([
    ["ls", "ok"],
    ["pwd", "ok"],
  ]);
  expect(ofKind(events, "tokens").map(({ facts }) => facts.tokens)).toEqual([
    { input: 7, output: 40, cacheRead: 90, cacheWrite: 0 },
  ]);
});

test("tells a rejection, with its feedback, from a denial and a failure", () => {
  const box = sandbox();
  const t = claudeTranscript(box.app);
  const rejection =
    "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nuse pnpm";
  const errors = {
    rejected: rejection,
    rule: "Permission to use Bash with command rule has been denied.",
    hook: "PreToolUse:Bash hook error: no",
    exit: "Exit code 3\nPermission to use it was denied",
    sibling: "<tool_use_error>Sibling tool call errored</tool_use_error>",
  };
  const quoting = t.shell("quoting");
  const { result, events } = importAll(box, {
    a: [
      Object.entries(errors).map(([command, text]) => {
        const call = t.shell(command);
        return [call.made, call.error([{ type: "text", text }])];
      }),
      [quoting.made, quoting.ok(rejection)],
    ],
  });
  expect(callsIn(events)).toEqual([
    ["rejected", "rejected"],
    ["rule", "denied"],
    ["hook", "denied"],
    ["exit", "failed"],
    ["sibling", "failed"],
    ["quoting", "ok"],
  ]);
  expect(result.rejected).toBe(1);
  const facts = ofKind(events, "result").map((event) => event.facts);
  expect([facts[0].feedback, facts[3].exitCode]).toEqual(["use pnpm", 3]);
});

test("a result written before its call still follows it, and times never go backwards", () => {
  const box = sandbox();
  const t = claudeTranscript(box.app);
  const [early, late] = [t.shell("early"), t.shell("late")];
  const { events } = importAll(box, { a: [late.error("Exit code 1"), late.made, early.made] });
  expect(callsIn(events)).toEqual([["late", "failed"], ["early"]]);
  const times = events.map(({ time }) => time);
  expect(times).toEqual(times.toSorted());
});

test("subagents' calls join their parent's session once, from their own file or from progress records", () => {
  const box = sandbox();
  const parent = claudeTranscript(box.app);
  const child = claudeTranscript(box.app, "s1", { minute: 1, isSidechain: true, agentId: "a1" });
  const [inBoth, inFile, nested] = child.ran("in both", "in its file", "only nested");
  const progress = (message) =>
    parent.record("progress", { data: { type: "agent_progress", agentId: "a1", message } });
  const { result, events } = importAll(box, {
    s1: [parent.user("Go."), [...inBoth, ...nested].map(progress)],
    "s1/subagents/agent-a1": [child.user("Your task."), inBoth, inFile, child.answer()],
  });
  expect(result.calls).toBe(3);
  expect(callsIn(events)).toEqual([
    ["in both", "ok"],
    ["only nested", "ok"],
    ["in its file", "ok"],
  ]);
  expect(ofKind(events, "call").map(({ session, subagent }) => `${session}/${subagent}`)).toEqual(
    Array(3).fill("s1/a1"),
  );
  expect(["prompt", "turn-end", "tokens"].map((kind) => ofKind(events, kind).length)).toEqual([1, 0, 3]);
});

test("only what a person wrote is a prompt, and only an answer ends a turn", () => {
  const box = sandbox();
  const t = claudeTranscript(box.app);
  const text = (words) => ({ type: "text", text: words });
  const { events } = importAll(box, {
    a: [
      t.user("<command-name>/model</command-name>"),
      t.user("<local-command-stdout>Set</local-command-stdout>"),
      t.user([text("<ide_opened_file>a.js</ide_opened_file>"), text("Fix it.")]),
      t.answer(),
      t.record("system", { subtype: "stop_hook_summary" }),
      t.record("system", { subtype: "turn_duration" }),
      t.user("<task-notification>\n<task-id>1</task-id>"),
      t.user("This session is being continued", { isCompactSummary: true }),
      t.user(
        "<command-message>review</command-message>\n<command-name>/review</command-name><command-args>12</command-args>",
      ),
      t.user("Base directory for this skill", { isMeta: true }),
      t.ran("ls"),
      t.user([text("[Request interrupted by user]")]),
      t.user("<bash-input>ls</bash-input>"),
      t.user("Go on."),
      t.answer(),
    ],
  });
  const turns = events.filter(({ kind }) => kind === "prompt" || kind === "turn-end");
  expect(turns.map(({ payload, kind }) => payload.prompt ?? kind)).toEqual([
    "Fix it.",
    "turn-end",
    "/review 12",
    "Go on.",
    "turn-end",
  ]);
});

test("a background command ends with its notification, not with its launch", () => {
  const box = sandbox();
  const t = claudeTranscript(box.app);
  const call = t.call("Bash", { command: "npm test", run_in_background: true });
  const launched = { ...call.ok("Command running in background"), toolUseResult: { backgroundTaskId: "b1" } };
  const notification =
    "<task-notification>\n<task-id>b1</task-id>\n<summary>It failed with exit code 4</summary>";
  const { events } = importAll(box, { a: [call.made, launched, t.user(notification)] });
  expect(callsIn(events)).toEqual([["npm test", "unknown", "failed"]]);
});
