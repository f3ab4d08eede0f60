import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { DIALECTS } from "./dialects.js";

const RULES = `rules:
  - { id: run, match: { tool: Bash, run: git push --force } }
  - { id: run-in-api, match: { run: make, cwd: ./api } }
  - { id: read, match: { tool: [Read, Grep], reads: "docs/**" } }
  - { id: write, match: { tool: Write, writes: src/a.js, content: "*eval*" } }
  - { id: edit, match: { tool: Edit, writes: src/a.js, content: "*eval*" } }
  - { id: delete, match: { deletes: src/a.js } }
  - { id: fetch, match: { tool: WebFetch, host: example.com } }
  - { id: subagent, match: { tool: Agent } }
  - { id: mcp, match: { tool: mcp__demo__echo_text, input: { text: hi } } }
`;

const PUSH = "git push -f";
const DOC = "docs/a.md";
const FILE = "src/a.js";
const CODE = "eval(x)";
const URL = "https://example.com/a";
const PATCH = `*** Begin Patch\n*** Update File: ${FILE}\n@@\n-x\n+${CODE}\n*** End Patch\n`;
const HI = { text: "hi" };

/** The rule that must fire alone, then the call. */
const CALLS = {
  gemini: [
    ["run", "run_shell_command", { command: PUSH }],
    ["run-in-api", "run_shell_command", { command: "make", dir_path: "api" }],
    ["read", "read_file", { file_path: DOC }],
    ["read", "read_file", { absolute_path: DOC }],
    ["read", "read_many_files", { include: ["README.md", "docs/*.md"] }],
    ["read", "grep_search", { pattern: "x", dir_path: "docs/api" }],
    ["write", "write_file", { file_path: FILE, content: CODE }],
    ["edit", "replace", { file_path: FILE, old_string: "x", new_string: CODE }],
    ["fetch", "web_fetch", { prompt: "Compare https://example.org with (https://example.com)." }],
    ["subagent", "invoke_agent", { prompt: "x" }],
    ["mcp", "mcp_demo_echo_text", HI],
    ["mcp", "demo__echo_text", HI],
  ],
  "opencode 1": [
    ["run-in-api", "bash", { command: "make", workdir: "api" }],
    ["read", "read", { filePath: DOC }],
    ["write", "write", { filePath: FILE, content: CODE }],
    ["edit", "edit", { filePath: FILE, oldString: "x", newString: CODE }],
    ["edit", "apply_patch", { patchText: PATCH }],
    ["fetch", "webfetch", { url: URL }],
    ["subagent", "task", { prompt: "x" }],
    ["mcp", "demo_echo_text", HI],
  ],
  "opencode 2": [
    ["run", "shell", { command: PUSH }],
    ["read", "read", { path: DOC }],
    ["edit", "edit", { path: FILE, oldString: "x", newString: CODE }],
    ["subagent", "subagent", { prompt: "x" }],
  ],
  cline: [
    ...[{ commands: ["ls", PUSH] }, { commands: PUSH }, { command: PUSH }, { cmd: PUSH }, [PUSH], PUSH].map(
      (input) => ["run", "run_commands", input],
    ),
    ["run", "run_commands", { commands: [{ command: "git", args: ["push", "-f"] }] }],
    ["run", "run_commands", { command: "git", args: ["push", "-f"] }],
    ...[{ files: [{ path: "a" }, { path: DOC }] }, { paths: [DOC] }, { file_path: DOC }, DOC].map((input) => [
      "read",
      "read_files",
      input,
    ]),
    ["write", "editor", { path: FILE, new_text: CODE }],
    ["edit", "editor", { path: FILE, old_text: "x", new_text: CODE }],
    ["edit", "apply_patch", { input: PATCH }],
    ["fetch", "fetch_web_content", { requests: [{ url: URL, prompt: "x" }] }],
    ["subagent", "spawn_agent", { task: "x" }],
    ["mcp", "demo__echo_text", HI],
  ],
  copilot: [
    ["read", "Read", { path: DOC }],
    ["write", "Write", { path: FILE, file_text: CODE }],
    ["edit", "Edit", { path: FILE, old_str: "x", new_str: CODE }],
    ["edit", "Edit", PATCH],
    ["fetch", "WebFetch", { url: URL }],
    ["subagent", "Agent", { prompt: "x" }],
  ],
  "copilot in camelCase": [
    ["run", "bash", JSON.stringify({ command: PUSH })],
    ["read", "view", { path: DOC }],
    ["read", "rg", { pattern: "x", paths: ["src", "docs/api"] }],
    ["write", "create", { path: FILE, file_text: CODE }],
    ["read", "str_replace_editor", { command: "view", path: DOC }],
    ["edit", "apply_patch", PATCH],
    ["mcp", "demo-echo_text", HI],
  ],
  cursor: [
    ["run-in-api", "Shell", { command: "make", working_directory: "api" }],
    ["read", "Read", { file_path: DOC }],
    ["write", "Write", { file_path: FILE, content: CODE }],
    ["edit", "StrReplace", { path: FILE, old_string: "x", new_string: CODE }],
    ["delete", "Delete", { file_path: FILE }],
    ["subagent", "Task", { prompt: "x" }],
  ],
  hermes: [
    ["run-in-api", "terminal", { command: "make", workdir: "api" }],
    ["read", "read_file", { path: DOC }],
    ["write", "write_file", { path: FILE, content: CODE }],
    ["edit", "patch", { path: FILE, old_string: "x", new_string: CODE }],
    ["edit", "patch", { mode: "patch", patch: PATCH }],
    ["fetch", "web_extract", { urls: ["https://example.org", URL] }],
    ["subagent", "delegate_task", { goal: "x" }],
    ["mcp", "mcp__demo__echo_text", HI],
    ["mcp", "mcp_demo_echo_text", HI],
  ],
  vibe: [
    ["run", "file_system.bash", { command: PUSH }],
    ["run", "process.start", { command: PUSH }],
    ["read", "read", { file_path: DOC }],
    ["read", "file_system.read_file", { path: DOC }],
    ["write", "write_file", { path: FILE, content: CODE }],
    ["edit", "edit", { file_path: FILE, old_string: "x", new_string: CODE }],
    ["fetch", "web_fetch", { url: URL }],
    ["subagent", "agents.spawn", { task: "x" }],
    ["mcp", "demo_echo_text", HI],
    ["mcp", "mcp_demo.echo_text", HI],
  ],
  vscode: [
    ["run", "create_and_run_task", { task: { label: "x", command: "git", args: ["push", "-f"] } }],
    ["read", "read_file", { filePath: DOC, startLine: 1, endLine: 9 }],
    ["write", "create_file", { filePath: FILE, content: CODE }],
    ["edit", "replace_string_in_file", { filePath: FILE, oldString: "x", newString: CODE }],
    [
      "edit",
      "multi_replace_string_in_file",
      { replacements: [{ filePath: FILE, oldString: "x", newString: CODE }] },
    ],
    ["edit", "insert_edit_into_file", { filePath: FILE, code: CODE }],
    ["edit", "apply_patch", { input: PATCH }],
    ["fetch", "fetch_webpage", { urls: [URL], query: "x" }],
    ["subagent", "runSubagent", { prompt: "x" }],
    ["mcp", "mcp_demo_echo_text", HI],
  ],
  qwen: [
    ["run-in-api", "run_shell_command", { command: "make", directory: "api" }],
    ["read", "read_file", { file_path: DOC }],
    ["write", "write_file", { file_path: FILE, content: CODE }],
    ["edit", "edit", { file_path: FILE, old_string: "x", new_string: CODE }],
    ["fetch", "web_fetch", { url: URL, prompt: "x" }],
    ["subagent", "agent", { prompt: "x" }],
    ["mcp", "mcp__demo__echo_text", HI],
  ],
  pi: [
    ["run", "bash", { command: PUSH }],
    ["read", "read", { path: `@${DOC}` }],
    ["write", "write", { path: FILE, content: CODE }],
    ["edit", "edit", { path: FILE, edits: [{ oldText: "x", newText: CODE }] }],
  ],
  droid: [
    ["run", "Execute", { command: PUSH }],
    ["write", "Create", { file_path: FILE, content: CODE }],
    ["edit", "Edit", { file_path: FILE, old_str: "x", new_str: CODE }],
    ["edit", "ApplyPatch", { input: PATCH }],
    ["fetch", "FetchUrl", { url: URL }],
    ["subagent", "Task", { prompt: "x" }],
    ["mcp", "demo___echo_text", HI],
  ],
  generic: [
    ["run", "Bash", { command: PUSH }],
    ["run", "shell", { command: ["git", "push", "-f"] }],
    ["read", "read_file", { path: DOC }],
    ["edit", "MultiEdit", { file_path: FILE, edits: [{ old_string: "x", new_string: CODE }] }],
    ["mcp", "mcp__demo__echo_text", HI],
  ],
};

test.each(Object.entries(CALLS))("one rule covers the same deed in %s", (name, calls) => {
  const box = sandbox({ rules: RULES });
  const say = DIALECTS[name].in(box.app);
  const answers = box.serve(calls.map(([, tool, input]) => say.call(tool, input)));
  expect(answers.map(({ fired }, index) => [...fired, ...calls[index].slice(1)])).toEqual(calls);
});

test("a rule may use the agent's own name for a tool", () => {
  const box = sandbox({ rules: "rules: [{ id: own, match: { tool: run_shell_command } }]" });
  expect(box.serve([DIALECTS.gemini.in(box.app).call("run_shell_command", { command: "ls" })])).toMatchObject(
    [{ fired: ["own"] }],
  );
});

test("code that is no shell line leaves a rule about commands undecided", () => {
  const box = sandbox({ rules: "rules: [{ id: run, match: { run: git push } }]" });
  box.serve([
    DIALECTS["copilot in camelCase"].in(box.app).call("write_powershell", { input: "git push" }),
    DIALECTS.hermes.in(box.app).call("execute_code", { code: "os.system('git push')" }),
    DIALECTS.vscode.in(box.app).call("run_task", { id: "release" }),
  ]);
  expect(box.json("replay")).toMatchObject({ calls: 3, refused: 0, undecided: 3 });
});
