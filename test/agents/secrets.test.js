import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { payloadsOf } from "./corpus.js";
import { DIALECTS } from "./dialects.js";

// Agents repeat a result in several fields and events. The tours write, read and edit `notes.txt`.
test.each([
  "gemini/hooks.jsonl",
  "opencode/hooks.jsonl",
  "opencode/v2-hooks.jsonl",
  "cline/hooks.jsonl",
  "cline/plugin-hooks.jsonl",
  "copilot/hooks.jsonl",
  "copilot/hooks-pascal.jsonl",
])("no copy of a secret file's text is kept from %s", (file) => {
  const box = sandbox();
  const payloads = payloadsOf(box, file).map((payload) =>
    JSON.stringify(payload)
      .replaceAll("notes.txt", ".env")
      .replace(/one(?=\\+n[+ ]?(\d[:| ]+)?t(wo|hree))|first line/g, "plainword"),
  );
  expect(payloads.join()).toContain("plainword");
  box.serve(payloads);
  expect(box.events().filter((event) => JSON.stringify(event).includes("plainword"))).toEqual([]);
});

test("nor from the agents that are known by their documents", () => {
  const box = sandbox();
  const [cursor, hermes, vibe, vscode] = ["cursor", "hermes", "vibe", "vscode"].map((name) =>
    DIALECTS[name].in(box.app),
  );
  const [file, text] = [`${box.app}/.env`, "plainword"];
  const read = { tool_name: "read_file", tool_input: { path: file } };
  const payloads = [
    cursor.event("beforeReadFile", { file_path: file, content: text }),
    cursor.event("afterShellExecution", { command: "cat .env", output: text }),
    cursor.event("afterFileEdit", { file_path: file, edits: [{ old_string: "a", new_string: text }] }),
    cursor.event("postToolUse", { ...read, tool_name: "Read", tool_output: text }),
    hermes.event("post_tool_call", { result: JSON.stringify({ content: text }), status: "ok" }, read),
    hermes.event("pre_llm_call", {
      user_message: "go",
      conversation_history: [{ role: "tool", content: text }],
    }),
    vibe.event("post_tool", {
      ...read,
      tool_output: { content: text },
      tool_output_text: `content: ${text}`,
    }),
    vscode.event("PostToolUse", { ...read, tool_response: text }),
  ];
  expect(box.serve(payloads).map(({ seq }) => seq > 0)).toEqual(payloads.map(() => true));
  expect(box.run(["export"]).stdout).not.toContain(text);
});

// The tours search for "hello", which is in README.md.
test.each(["gemini/hooks.jsonl", "opencode/hooks.jsonl", "opencode/v2-hooks.jsonl"])(
  "nor a line that a search found in one, from %s",
  (file) => {
    const box = sandbox();
    const payloads = payloadsOf(box, file).map((payload) =>
      JSON.stringify(payload).replaceAll("README.md", ".env").replaceAll("hello world", "hello plainword"),
    );
    expect(payloads.join()).toContain("plainword");
    box.serve(payloads);
    expect(box.events().filter((event) => JSON.stringify(event).includes("plainword"))).toEqual([]);
  },
);
