// The histories of the agents that were not run, written here from their documented formats.
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { imported, inHome, lines, payloadsOf, session, tally, writeDatabase } from "./corpus.js";

const calling = (id, name, command) => ({
  role: "assistant",
  tool_calls: [{ id, function: { name, arguments: JSON.stringify({ command }) } }],
});
const conversation = (tool, results) => [
  { role: "user", content: "Go." },
  ...results.flatMap((content, index) => [
    calling(`c${index}`, tool, `step ${index}`),
    { role: "tool", tool_call_id: `c${index}`, content },
  ]),
  { role: "assistant", content: "Done." },
];

test("Hermes, where compaction writes messages twice", () => {
  const box = sandbox();
  const results = [{ exit_code: 0 }, { exit_code: 2 }, { status: "blocked", error: "BLOCKED: User denied." }];
  const messages = conversation("terminal", results).map((message, index) => ({
    ...message,
    session_id: "s1",
    timestamp: 1790000000.5 + index,
  }));
  const schema = `CREATE TABLE schema_version (version);
      CREATE TABLE sessions (id, source, parent_session_id, started_at, ended_at, cwd, output_tokens);
      CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content, tool_call_id, tool_calls, timestamp)`;
  writeDatabase(box, ".hermes/state.db", schema, {
    sessions: [
      {
        id: "s1",
        source: "cli",
        started_at: 1790000000,
        ended_at: 1790000100,
        cwd: box.app,
        output_tokens: 9,
      },
    ],
    messages: [...messages, ...messages.slice(0, 3)],
  }).close();
  expect(imported(box)).toEqual(session(3, { ok: 1, failed: 1, rejected: 1 }, 9));
});

test("Vibe 2, with a subagent", () => {
  const box = sandbox();
  function save(folder, id, messages) {
    const metadata = {
      session_id: id,
      start_time: "2026-01-01T10:00:00+00:00",
      environment: { working_directory: box.app },
    };
    inHome(box, `.vibe/logs/session/${folder}/meta.json`, {
      ...metadata,
      stats: { session_completion_tokens: 4 },
    });
    inHome(box, `.vibe/logs/session/${folder}/messages.jsonl`, lines(...messages));
  }
  const results = [
    "stdout: a",
    "<tool_error>bash failed: x\nReturn code: 2</tool_error>",
    "<user_cancellation>bash</user_cancellation>",
  ];
  save("session_1", "s1", conversation("bash", results));
  save("session_1/agents/explore_1", "s2", [{ role: "user", content: "Look." }, calling("d1", "bash", "ls")]);
  expect(imported(box)).toEqual(session(4, { ok: 1, failed: 1, rejected: 1 }, 8));
});

test("Cursor, whose calls have no ids and whose project has only a slug", () => {
  const box = sandbox();
  const say = (role, ...content) => ({ role, message: { content } });
  const use = (name, input) => ({ type: "tool_use", name, input });
  const slug = box.app.slice(1).replace(/[^a-z\d]/gi, "-");
  const transcript = lines(
    say("user", { type: "text", text: "<user_query>\nGo.\n</user_query>" }),
    say(
      "assistant",
      use("Read", { path: `${box.app}/a.ts` }),
      use("Shell", { command: "ls" }),
      use("Shell", { command: "ls" }),
    ),
    say("assistant", { type: "text", text: "Done." }),
    { type: "turn_ended", status: "success" },
  );
  inHome(box, `.cursor/projects/${slug}/agent-transcripts/c1/c1.jsonl`, transcript);
  box.run(["import"], { cwd: box.home });
  expect(tally(box.events())).toEqual(session(3, { unknown: 3 }, 0));
  expect(box.events().find(({ kind }) => kind === "prompt").payload.prompt).toBe("Go.");
  expect(box.json("import").added).toBe(0);
});

test("VS Code, whose hooks add a suffix to each call's id", () => {
  const box = sandbox();
  const payloads = payloadsOf(box, "vscode/documented.jsonl");
  box.serve(payloads);
  const event = (type, data) => ({ type, data, timestamp: "2026-11-01T10:00:00Z" });
  const request = (toolCallId, name, input) => ({ toolCallId, name, arguments: JSON.stringify(input) });
  const toolRequests = [
    request("t1", "read_file", payloads[2].tool_input),
    request("t2", "run_in_terminal", { command: "ls" }),
  ];
  const transcript = lines(
    event("session.start", { sessionId: "s1", vscodeVersion: "1.110.0", context: { cwd: box.app } }),
    event("user.message", { content: "fix it" }),
    event("assistant.message", { toolRequests }),
    event("tool.execution_complete", { toolCallId: "t2", success: false }),
  );
  inHome(box, ".config/Code/User/workspaceStorage/w1/GitHub.copilot-chat/transcripts/s1.jsonl", transcript);
  expect(imported(box)).toEqual(session(2, { ok: 1, failed: 1 }, 0));
});
