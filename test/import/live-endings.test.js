import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";
import { callsIn, codexRollout, linesOf, ofKind } from "./transcripts.js";

test("Claude Code's batch event ends the calls that had no result event", () => {
  const box = sandbox();
  const session = claudeSession(box.app);
  const texts = {
    ran: "Permission to use it is in the manual",
    rejected: "The user doesn't want to proceed with this tool use.",
    denied: "Permission to use Bash has been denied.",
    cancelled: "<tool_use_error>Cancelled: parallel tool call</tool_use_error>",
  };
  const calls = Object.keys(texts).map(session.shell);
  const tool_calls = Object.values(texts).map((tool_response, index) => ({
    tool_use_id: calls[index].id,
    tool_response,
  }));
  box.serve([
    ...calls.map((call) => call.before),
    calls[0].ok(),
    session.event("PostToolBatch", { tool_calls }),
  ]);
  expect(callsIn(box.events())).toEqual([
    ["ran", "ok"],
    ["rejected", "rejected"],
    ["denied", "denied"],
    ["cancelled", "failed"],
  ]);
});

test("a skill's inline command is a call, and a task notification is no prompt", () => {
  const box = sandbox();
  const session = claudeSession(box.app);
  box.serve([
    session.prompt("<task-notification>\n<task-id>1</task-id>"),
    session.event("PreSkillShellCommand", {
      tool_name: "Bash",
      tool_input: { command: "date" },
      tool_use_id: "a",
    }),
  ]);
  const events = box.events();
  expect(callsIn(events)).toEqual([["date"]]);
  expect(ofKind(events, "prompt")).toEqual([]);
});

test("Codex's exit code comes from the rollout, and a patch through the shell is one call", () => {
  const box = sandbox();
  const item = { type: "CommandExecution", id: "a", exit_code: 3, aggregated_output: "x".repeat(100_000) };
  const transcript_path = box.write(
    "rollout-1.jsonl",
    linesOf([codexRollout(box.app).event("item_completed", { item })]),
  );
  const common = { session_id: "s", cwd: box.app, transcript_path, tool_name: "Bash" };
  const both = (fields) =>
    ["PreToolUse", "PostToolUse"].map((hook_event_name) => ({ ...common, hook_event_name, ...fields }));
  const patch = "*** Begin Patch\n*** Add File: a\n+a\n*** End Patch";
  const throughShell = `apply_patch <<'EOF'\n${patch}\nEOF`;
  box.serve([
    ...both({ tool_use_id: "a", tool_input: { command: "npm test" } }),
    ...both({ tool_use_id: "b", tool_input: { command: "unlisted" } }),
    both({ tool_use_id: "c", tool_input: { command: throughShell } })[0],
    ...both({
      tool_use_id: "d",
      parent_tool_use_id: "c",
      tool_name: "apply_patch",
      tool_input: { command: patch },
    }),
  ]);
  expect(callsIn(box.events())).toEqual([
    ["npm test", "failed"],
    ["unlisted", "unknown"],
    [throughShell, "ok"],
  ]);
});
