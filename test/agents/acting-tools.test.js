// Tools whose deed lies in more than a plain command or path, and tools that no table lists.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { DIALECTS } from "./dialects.js";

const RULES = `rules:
  - { id: show, match: { reads: [".env*", "*.pem"], shown: true } }
  - { id: open, match: { reads: credentials.json } }
  - { id: push, match: { run: git push --force } }
  - { id: ci, match: { writes: ".github/**" } }
  - { id: delete, match: { deletes: "data/**" } }
  - { id: fetch, match: { host: example.com } }
  - { id: send, match: { sends: example.org } }
  - { id: discard, match: { run: git worktree remove --force } }
`;
const PUSH = "git push -f";
const CI = ".github/test.yml";
const patch = (line) => ({ mode: "patch", patch: `*** Begin Patch\n${line}\n*** End Patch` });
const task = (command, ...args) => ({ task: { command, args } });

/** The rule that fires, `?` if some are undecided and none fires, or nothing; then the call. */
const CALLS = {
  generic: [
    ["show", "Grep", { pattern: "x", glob: "*.{ts,pem}", output_mode: "content" }],
    ["show", "grep", { pattern: "x", glob: "*.md **/.env*" }],
    ["", "grep", { pattern: "x", glob: "*.ts" }],
    ["", "grep", { pattern: "x", glob: "!.env" }],
    ["", "grep", { pattern: "x", path: ".env", output_mode: "count" }],
    ["discard", "ExitWorktree", { action: "remove", discard_changes: true }],
    ["", "ExitWorktree", { action: "keep" }],
    [
      "open",
      "Artifact",
      { action: "upload_asset", url: "https://example.com", file_path: "credentials.json" },
    ],
    ["fetch", "Monitor", { ws: { url: "wss://example.com/feed" } }],
    ["push", "execute_bash", { command: PUSH }],
    ["push", "mcp__box__start", { command: PUSH }],
    ["push", "execute_bash", PUSH],
    [
      "push",
      "use_mcp_tool",
      { server_name: "a", tool_name: "exec", arguments: { argv: ["git", "push", "-f"] } },
    ],
    ["?", "mcp__cron__schedule", { command: PUSH }],
    ["show", "mcp__serena__search_for_pattern", { relative_path: ".env" }],
    ["", "str_replace_editor", { command: "view", path: CI }],
    ["ci", "str_replace_editor", { command: "create", path: CI }],
    ["", "send_message", { text: PUSH }],
    ["", "mcp__notes__manage", { command: "list" }],
    ["?", "mcp__ide__executeCode", { code: "print(1)" }],
    ["ci", "writeFile", { path: CI, content: "x" }],
    ["ci", "mcp__filesystem__move_file", { source: "a", destination: CI }],
    ["delete", "mcp__fs__remove", { path: "data/a" }],
    ["show", "readFile", { path: ".env" }],
    ["", "mcp__filesystem__list_directory", { path: ".github" }],
    ["?", "mcp__wiki__delete_page", { path: "data/a" }],
    ["?", "frobnicate", { file_path: CI }],
    ["fetch", "mcp__playwright__browser_navigate", { url: "https://example.com" }],
    ["send", "http_request", { url: "https://example.org", body: "x" }],
    ["?", "mcp__links__add", { url: "https://example.com" }],
  ],
  gemini: [
    ["show", "grep_search", { pattern: "x", include_pattern: ".env*" }],
    ["", "grep_search", { pattern: "x", include_pattern: ".env*", names_only: true }],
  ],
  copilot: [
    ["", "Grep", { pattern: "x", paths: ".env" }],
    ["push", "write_bash", { shellId: "1", input: `${PUSH}\n` }],
    ["", "write_bash", { shellId: "1", input: "y\n" }],
  ],
  cursor: [
    ["show", "Grep", { pattern: "x", file_path: ".env" }],
    ["fetch", "Fetch", { url: "https://example.com" }],
    ["ci", "FetchMcpResource", { server: "a", uri: "a://b", download_path: CI }],
    ["?", "WriteShellStdin", { shell_id: 1, chars_length: 12 }],
    ["", "ReadLints", { file_path: ".env" }],
  ],
  hermes: [
    ["show", "search_files", { pattern: "x", file_glob: ".env*" }],
    ["push", "process_manage", { action: "submit", data: PUSH }],
    ["ci", "patch", patch(`*** Move File: a -> ${CI}`)],
    ["delete", "patch", patch("***Delete File: data/a")],
  ],
  vibe: [
    ["push", "git_bash", { command: PUSH }],
    ["?", "bash_stdin", { text: "import os\n" }],
  ],
  vscode: [
    ["show", "grep_search", { query: "x", includePattern: ".env" }],
    ["push", "send_to_terminal", { command: PUSH }],
    ["push", "create_and_run_task", task("bash", "-c", PUSH)],
    ["", "create_and_run_task", task("echo", `it's; ${PUSH}`)],
    ["ci", "create_directory", { dirPath: ".github/workflows" }],
  ],
};

test.each(Object.entries(CALLS))("each tool that acts is judged in %s", (name, calls) => {
  const box = sandbox({ rules: RULES });
  const say = DIALECTS[name].in(box.app);
  const answers = box.serve(calls.map(([, tool, input]) => say.call(tool, input)));
  expect(answers.map(({ fired }, at) => [fired.join(), ...calls[at].slice(1)])).toEqual(
    calls.map(([rule, ...call]) => [rule.replace("?", ""), ...call]),
  );
  const quiet = sandbox({ rules: RULES });
  const unfired = calls.filter(([rule]) => rule === "?" || rule === "");
  quiet.serve(unfired.map(([, tool, input]) => DIALECTS[name].in(quiet.app).call(tool, input)));
  expect(quiet.json("replay").undecided).toBe(unfired.filter(([rule]) => rule === "?").length);
});

test("an unclear path or address leaves no rule about commands undecided, and fires none", () => {
  const box = sandbox({ rules: "rules: [{ id: commit, match: { run: git commit } }]" });
  const calls = ({ app }) => [
    DIALECTS.generic.in(app).call("frobnicate", { path: "src/a.ts" }),
    DIALECTS.generic.in(app).call("frobnicate", { url: "https://example.com" }),
  ];
  box.serve(calls(box));
  expect(box.json("replay")).toMatchObject({ calls: 2, undecided: 0 });
  const usual = sandbox({ rules: "use: [recommended, no-write-outside-project, no-delete-outside-project]" });
  expect(usual.serve(calls(usual), "--mode", "enforce").map(({ answer }) => answer)).toEqual([
    "pass",
    "pass",
  ]);
});

test("a guess neither makes a tool read-only nor lets a secret file's text into the log", () => {
  const box = sandbox({ rules: "rules: [{ id: acts, match: { readOnly: false } }]" });
  const say = DIALECTS.generic.in(box.app);
  const [read] = box.serve([
    say.call("mcp__fs__read_file", { path: "a.txt" }),
    say.call("mcp__fs__write_file", { path: ".env", content: "COLOUR=aubergine" }),
  ]);
  expect(read.fired).toEqual(["acts"]);
  expect(JSON.stringify(box.events())).not.toContain("aubergine");
});

test.each([
  ["cursor", "Shell", "postToolUse"],
  ["vscode", "run_in_terminal", "PostToolUse"],
  ["hermes", "terminal", "post_tool_call"],
])("the shell of %s keeps its folder between calls", (name, tool, afterwards) => {
  const box = sandbox({ rules: "rules: [{ id: keep, match: { deletes: ~/Documents } }]" });
  fs.mkdirSync(path.join(box.app, "src"));
  const say = DIALECTS[name].in(box.app);
  const run = (command) => {
    const call = say.call(tool, { command });
    return [call, { ...call, hook_event_name: afterwards }];
  };
  const lines = [
    "cd ~ && ls",
    "rm -r Documents",
    "cd missing",
    "rm -r Documents",
    "cd app/src",
    "rm -r Documents",
  ];
  const answers = box.serve(lines.flatMap(run)).filter((_, at) => at % 4 === 2);
  expect(answers.map(({ fired }) => fired)).toEqual([["keep"], ["keep"], []]);
  expect(box.json("replay").refused).toBe(2);
});

test("an imported history follows such a shell too", () => {
  const box = sandbox({ rules: "rules: [{ id: keep, match: { deletes: ~/Documents } }]" });
  const call = (input) => ({
    role: "assistant",
    message: { content: [{ type: "tool_use", name: "Shell", input }] },
  });
  const lines = [
    call({ command: "cd ..", working_directory: box.app }),
    call({ command: "rm -r Documents" }),
  ];
  const slug = box.app.match(/[a-z\d]+/gi).join("-");
  box.write(
    `../.cursor/projects/${slug}/agent-transcripts/a/a.jsonl`,
    lines.map((line) => `${JSON.stringify(line)}\n`).join(""),
  );
  box.json("import");
  expect(box.json("replay")).toMatchObject({ calls: 2, refused: 1 });
});

test("`tools` describes a harness's own, and a project's entries serve only its own rules", () => {
  const box = sandbox({
    rules: {
      tools: {
        deploy_step: { command: "steps.script", cwd: "at" },
        ship: { writes: "into", host: "server" },
        Bash: {},
      },
      rules: [
        { id: "project-push", match: { run: "git push", cwd: "./api" } },
        { id: "project-ship", match: { writes: "out/**" }, also: [{ match: { host: "example.com" } }] },
        { id: "project-drop", match: { deletes: "data/**" } },
      ],
    },
  });
  box.write("../.hindcast/rules.yaml", {
    tools: { purge: { deletes: "what" } },
    rules: [{ id: "user-push", match: { run: "git push" } }],
  });
  const say = DIALECTS.generic.in(box.app);
  const answers = box.serve([
    say.call("deploy_step", { at: "api", steps: [{ script: "ls" }, { script: "git push" }] }),
    say.call("ship", { into: ["a", "out/b"] }),
    say.call("ship", { server: "example.com" }),
    say.call("purge", { what: "data/a" }),
    say.call("Bash", { command: "git push" }),
  ]);
  expect(answers.map(({ fired }) => fired.join())).toEqual([
    "project-push",
    "project-ship",
    "project-ship",
    "project-drop",
    "user-push",
  ]);
  expect(box.json("replay").refused).toBe(5);
  expect(box.json("verify").ok).toBe(true);
});
