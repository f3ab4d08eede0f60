import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { parseLines, sandbox } from "../support/sandbox.js";
import { payloadsOf, place, tally, textOf, writeDatabase, writeOpenCodeStore } from "./corpus.js";

const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const inHome = (box, file, contents) => box.write(path.join(box.home, file), contents);
const session = (calls, outcomes, outputTokens) => ({
  sessions: 1,
  prompts: 1,
  calls,
  outcomes,
  turnEnds: 1,
  outputTokens,
});

function imported(box, ...paths) {
  expect(box.json("import", ...paths).skippedLines).toBe(0);
  return tally(box.events());
}

const HISTORIES = {
  gemini(box) {
    place(box, "gemini/history", ".gemini/tmp/app/chats");
    inHome(box, ".gemini/tmp/app/.project_root", box.app);
  },
  copilot: (box) => place(box, "copilot/transcript.jsonl", ".copilot/session-state/s1/events.jsonl"),
  opencode1: (box) => writeOpenCodeStore(box, "opencode/history", ["session", "message", "part"]).close(),
  opencode2: (box) =>
    writeOpenCodeStore(box, "opencode/v2-history", ["session_v2", "session_message"]).close(),
  cline: (box) => place(box, "cline/history", ".cline/data/sessions"),
};

const OPENCODE_TOUR = session(14, { ok: 11, failed: 3 }, 300);

// `unhooked` counts the calls for which the agent fired no hook: unknown tools and invalid arguments.
describe.each([
  {
    history: "gemini",
    hooks: "gemini/hooks.jsonl",
    unhooked: 2,
    expected: session(15, { ok: 11, failed: 4 }, 300),
  },
  {
    history: "copilot",
    hooks: "copilot/hooks.jsonl",
    unhooked: 0,
    expected: session(18, { ok: 14, failed: 4 }, 340),
  },
  { history: "opencode1", hooks: "opencode/hooks.jsonl", unhooked: 0, expected: OPENCODE_TOUR },
  {
    history: "opencode2",
    hooks: "opencode/v2-hooks.jsonl",
    unhooked: 0,
    expected: session(13, { ok: 11, failed: 2 }, 260),
  },
  {
    history: "cline",
    hooks: "cline/hooks.jsonl",
    unhooked: 1,
    expected: session(16, { ok: 13, failed: 3 }, 340),
  },
  {
    history: "cline",
    hooks: "cline/plugin-hooks.jsonl",
    unhooked: 1,
    expected: session(16, { ok: 13, failed: 3 }, 340),
  },
])("the history behind $hooks", ({ history, hooks, unhooked, expected }) => {
  test("is found where the agent keeps it, with its subagent's calls in the same session", () => {
    const box = sandbox();
    HISTORIES[history](box);
    expect(imported(box)).toEqual(expected);
    expect(box.json("import").added).toBe(0);
  });

  test("adds no call that the hooks recorded", () => {
    const box = sandbox();
    box.serve(payloadsOf(box, hooks));
    HISTORIES[history](box);
    expect(box.json("import")).toMatchObject({ calls: expected.calls, added: unhooked });
    // The captures keep only the first of their token events.
    expect(tally(box.events())).toEqual({ ...expected, outputTokens: expect.any(Number) });
  });
});

describe("Gemini CLI", () => {
  const call = (id, args, status, response) => ({
    id,
    name: "run_shell_command",
    args,
    status,
    result: [{ functionResponse: { response } }],
  });
  const chat = (box) => ({
    sessionId: "s1",
    projectHash: createHash("sha256").update(box.app).digest("hex"),
    messages: [
      { id: "m1", timestamp: "2026-01-01T10:00:00Z", type: "user", content: "Go." },
      {
        id: "m2",
        timestamp: "2026-01-01T10:00:01Z",
        type: "gemini",
        toolCalls: [
          call("c1", { command: "a", dir_path: `${box.app}/src` }, "success", {
            output: "Output: x\nExit Code: 0\nSignal: (none)",
          }),
          call("c2", { command: "b" }, "success", {
            output: "Output: x\nError: (none)\nExit Code: 1\nSignal: (none)",
          }),
          call("c3", { command: "c" }, "success", {
            output: "Output: x\nExit Code: 1\nwas printed\nProcess Group PGID: 9",
          }),
          call("c4", { command: "d" }, "cancelled", {
            error: "[Operation Cancelled] Reason: User denied execution.",
          }),
          call("c5", { command: "e" }, "cancelled", {
            error: "[Operation Cancelled] Reason: Operation cancelled",
          }),
          call("c6", { command: "f" }, "error", { error: "Tool execution blocked: no" }),
        ],
      },
      {
        id: "m3",
        timestamp: "2026-01-01T10:00:02Z",
        type: "gemini",
        content: "Done.",
        tokens: { output: 5, thoughts: 2 },
      },
    ],
  });

  test.each([
    ["on one line", (document) => JSON.stringify(document)],
    [
      "indented, with a byte order mark and CRLF",
      (document) => `\ufeff${JSON.stringify(document, null, 2).replaceAll("\n", "\r\n")}`,
    ],
  ])("an older chat %s is read, and its project found by its digest", (_how, format) => {
    const box = sandbox();
    const file = inHome(box, "chat.json", format(chat(box)));
    box.run(["import", file], { cwd: box.home });
    expect(tally(box.events())).toEqual(session(6, { ok: 2, failed: 2, rejected: 1, denied: 1 }, 7));
    expect(box.events().find(({ kind }) => kind === "call").facts.cwd).toBe(box.app);
  });
});

test("Copilot's rejections and late exit codes are read", () => {
  const box = sandbox();
  const event = (type, data) => ({ type, data, timestamp: "2026-01-01T10:00:00Z" });
  const start = (toolCallId, toolName, input) =>
    event("tool.execution_start", { toolCallId, toolName, arguments: input });
  const end = (toolCallId, content) =>
    event("tool.execution_complete", { toolCallId, success: true, result: { content } });
  const file = inHome(
    box,
    "events.jsonl",
    lines(
      event("session.start", { sessionId: "s1", context: { cwd: box.app, branch: "main" } }),
      start("c1", "bash", { command: "rm -r build" }),
      event("permission.completed", {
        toolCallId: "c1",
        result: { kind: "denied-interactively-by-user", feedback: "Keep it." },
      }),
      event("tool.execution_complete", { toolCallId: "c1", success: false, error: { message: "No." } }),
      start("c2", "bash", { command: "npm test" }),
      end("c2", "<command with shellId: 7 is still running after 30 seconds. Use read_bash to wait.>"),
      start("c3", "read_bash", { shellId: "7" }),
      end("c3", "1 failed\n<shellId: 7 completed with exit code 1>"),
    ),
  );
  expect(imported(box, file).outcomes).toEqual({ rejected: 1, failed: 1, ok: 1 });
  expect(box.events().find(({ outcome }) => outcome === "rejected").facts.feedback).toBe("Keep it.");
});

describe("OpenCode", () => {
  function tour(box) {
    const rows = (table) => parseLines(textOf(box, `opencode/history/${table}.jsonl`));
    const partsOf = ({ id }) => rows("part").filter((part) => part.message_id === id);
    const unpacked = ({ id, data }) => ({ id, ...data });
    return rows("session").map(({ id, parent_id: parentID, directory }) => ({
      info: { id, parentID: parentID ?? undefined, directory },
      messages: rows("message")
        .filter((message) => message.session_id === id)
        .map((message) => ({ info: unpacked(message), parts: partsOf(message).map(unpacked) })),
    }));
  }

  test("exports give what the store does", () => {
    const box = sandbox();
    const files = tour(box).map((exported, index) => inHome(box, `export-${index}.json`, exported));
    expect(imported(box, ...files)).toEqual(OPENCODE_TOUR);
  });

  test("so does the older store of JSON files, and its copy in SQLite adds nothing", () => {
    const box = sandbox();
    const store = (folder, record) =>
      inHome(box, `.local/share/opencode/storage/${folder}/${record.id}.json`, record);
    for (const { info, messages } of tour(box)) {
      store("session/p1", info);
      for (const message of messages) {
        store(`message/${info.id}`, message.info);
        for (const part of message.parts) store(`part/${message.info.id}`, part);
      }
    }
    expect(imported(box)).toEqual(OPENCODE_TOUR);
    HISTORIES.opencode1(box);
    expect(imported(box)).toEqual(OPENCODE_TOUR);
  });

  test("a store that both versions are writing is read whole and left as it was", () => {
    const box = sandbox();
    const first = writeOpenCodeStore(box, "opencode/history", ["session", "message", "part"]);
    expect(imported(box).calls).toBe(14);
    const second = writeOpenCodeStore(box, "opencode/v2-history", ["session_v2", "session_message"]);
    const contents = () => [first.name, `${first.name}-wal`].map((file) => fs.readFileSync(file, "hex"));
    const before = contents();
    expect(imported(box)).toMatchObject({ sessions: 2, calls: 27 });
    expect(contents()).toEqual(before);
    for (const database of [first, second]) database.close();
  });
});

describe("histories that are known by their documents", () => {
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
    const results = [
      { exit_code: 0 },
      { exit_code: 2 },
      { status: "blocked", error: "BLOCKED: User denied." },
    ];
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
    save("session_1/agents/explore_1", "s2", [
      { role: "user", content: "Look." },
      calling("d1", "bash", "ls"),
    ]);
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
});
