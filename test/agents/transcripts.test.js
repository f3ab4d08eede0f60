import { createHash } from "node:crypto";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { parseLines, sandbox } from "../support/sandbox.js";
import {
  imported,
  inHome,
  lines,
  payloadsOf,
  place,
  session,
  tally,
  textOf,
  writeOpenCodeStore,
} from "./corpus.js";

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
  qwen(box) {
    place(box, "qwen/transcript.jsonl", ".qwen/projects/app/chats/s1.jsonl");
    place(box, "qwen/transcript-subagent.jsonl", ".qwen/projects/app/subagents/s1/agent-a.jsonl");
  },
  pi: (box) => place(box, "pi/transcript.jsonl", ".pi/agent/sessions/app/s1.jsonl"),
  droid: (box) => place(box, "droid/history", ".factory/sessions/app"),
};

const OPENCODE_TOUR = session(14, { ok: 11, failed: 3 }, 300);

// `unhooked` counts the calls for which the agent fired no hook: unknown tools and invalid arguments.
// `liveTurnEnds` is 2 where the agent was sent back once.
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
  {
    history: "qwen",
    hooks: "qwen/hooks.jsonl",
    liveTurnEnds: 2,
    unhooked: 0,
    expected: session(10, { ok: 6, failed: 2, denied: 2 }, 260),
  },
  {
    history: "pi",
    hooks: "pi/plugin-hooks.jsonl",
    unhooked: 0,
    expected: session(5, { ok: 4, failed: 1 }, 120),
  },
  {
    history: "droid",
    hooks: "droid/hooks.jsonl",
    liveTurnEnds: 2,
    unhooked: 0,
    expected: session(9, { ok: 5, failed: 4 }, 220),
  },
])("the history behind $hooks", ({ history, hooks, unhooked, liveTurnEnds = 1, expected }) => {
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
    expect(tally(box.events())).toEqual({
      ...expected,
      turnEnds: liveTurnEnds,
      outputTokens: expect.any(Number),
    });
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

test("a fork of a pi session adds only what happened after it", () => {
  const box = sandbox();
  HISTORIES.pi(box);
  const [header, ...copied] = parseLines(textOf(box, "pi/transcript.jsonl"));
  const later = "2028-01-01T00:00:00.000Z";
  const content = [{ type: "toolCall", id: "call_new", name: "bash", arguments: { command: "ls" } }];
  const own = { type: "message", id: "0000000a", timestamp: later, message: { role: "assistant", content } };
  const fork = { ...header, id: "fork", timestamp: later, parentSession: "s1.jsonl" };
  inHome(box, ".pi/agent/sessions/app/s2.jsonl", lines(fork, ...copied, own));
  expect(imported(box)).toMatchObject({ sessions: 2, prompts: 1, calls: 6, outputTokens: 120 });
});
