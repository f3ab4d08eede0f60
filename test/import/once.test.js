// One history is counted once, however and whenever it is imported.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { everythingIn } from "../support/log.js";
import { sandbox } from "../support/sandbox.js";
import { claudeTranscript, codexRollout, eventsIn, importAll, linesOf, ofKind } from "./transcripts.js";

const RULES = {
  rules: [
    { id: "tested-turns", finally: { run: "npm test", since: { writes: "src/**" } } },
    { id: "tested-pushes", match: { run: "git push" }, requires: { run: "npm test" } },
    { id: "no-repeats", match: { run: "curl" }, limit: { calls: 1, same: "input" } },
  ],
};
const SECRET = `ghp_${"k7Qm2Xv9".repeat(4)}Lp3a`;

/** For each agent, a session whose every line may be the last one that an import sees. */
function growingFiles(app) {
  const claude = claudeTranscript(app, "c");
  const edit = claude.call("Edit", { file_path: `${app}/src/a.ts`, old_string: "a", new_string: "b" });
  const [prompt, edited, tests] = [claude.user("Fix it."), edit.ok(), claude.shell("npm test")];
  const text = claude.response([{ type: "text", text: "Now the tests." }], {
    id: tests.made.message.id,
    usage: { input_tokens: 10, output_tokens: 1 },
  });
  text.timestamp = tests.made.timestamp;

  const codex = codexRollout(app, "x");
  const slow = codex.answered(
    "exec_command",
    { cmd: "npm test" },
    codex.status("Process running with session ID 7"),
  );
  const push = codex.ran("git push");
  const poll = codex.answered("write_stdin", { session_id: 7 }, codex.status("Process exited with code 0"));

  const said = (role, ...content) => ({ role, message: { content } });
  const words = (text) => ({ type: "text", text });
  const uses = (name, input) => said("assistant", { type: "tool_use", name, input });
  const curl = uses("Shell", { command: `curl -u me:${SECRET} example.com`, working_directory: app });
  return {
    claude: [prompt, edit.made, edited, text, tests.made, tests.ok(), claude.answer()],
    codex: [codex.meta, slow, push, codex.tokens(5, 4), poll].flat(),
    cursor: [
      said("user", words("Go.")),
      uses("Write", { path: `${app}/src/a.ts`, contents: "b" }),
      said("assistant", words("Now the tests.")),
      uses("Shell", { command: "npm test" }),
      curl,
      curl,
      said("assistant", words("Done.")),
    ],
  };
}

test.each([
  ["nothing", () => {}],
  ["the key", (box) => fs.rmSync(path.join(box.dir, "key"))],
])("importing after every line, with %s lost each time, gives the figures of one import", (_, lose) => {
  function figures(lengths) {
    const box = sandbox({ rules: RULES });
    const files = Object.entries(growingFiles(box.app));
    for (const length of lengths) {
      for (const [name, records] of files)
        box.write(`../history/${name}.jsonl`, linesOf(records.slice(0, length)));
      box.json("import", "../history", "--into", ".");
      lose(box);
    }
    const { calls, refused, sentBack, turnEnds, tokens } = box.json("report");
    return { calls, refused, sentBack, turnEnds, tokens, prompts: ofKind(box.events(), "prompt").length };
  }
  const whole = figures([8]);
  expect(whole).toMatchObject({ calls: 8, refused: 2, sentBack: 0, turnEnds: 2, prompts: 2 });
  expect(figures([1, 2, 3, 4, 5, 6, 7, 8])).toEqual(whole);
});

test("with the key lost, a subagent's first response is counted once though it grew", () => {
  const box = sandbox();
  const session = claudeTranscript(box.app);
  const usage = { input_tokens: 10, output_tokens: 1 };
  const parts = ["One.", "Two."].map((text, second) => ({
    ...session.response([{ type: "text", text }], { id: "msg_01SameResponse0000000001", usage }),
    timestamp: `2026-01-05T10:00:0${second}.000Z`,
    isSidechain: true,
    agentId: "a1",
  }));
  for (const length of [1, 2]) {
    box.write("../history/agent-a1.jsonl", linesOf(parts.slice(0, length)));
    box.json("import", "../history", "--into", ".");
    fs.rmSync(path.join(box.dir, "key"));
  }
  expect(ofKind(box.events(), "tokens").map(({ facts }) => facts.tokens.input)).toEqual([10]);
});

test("--into leaves a session, and a fork of it, where it is stored, so nothing erased comes back", () => {
  const box = sandbox();
  const session = claudeTranscript("/home/dev/gone");
  const records = [session.user("Open it."), session.ran("ls", "./unlock marmalade")].flat(2);
  importAll(box, { original: records });
  box.run(["erase", "--secret"], { input: "marmalade" });
  fs.rmSync(path.join(box.dir, "imports.db"));
  const fork = [records, session.ran("pwd")].flat(2).map((record) => ({ ...record, sessionId: "fork" }));
  const { result, events } = importAll(box, { fork }, "--into", ".");
  expect(result).toMatchObject({ calls: 3, added: 1, keptElsewhere: 3 });
  expect(ofKind(events, "call")).toHaveLength(3);
  expect(everythingIn(box.dir)).not.toContain("marmalade");
});

test.each([["is gone"], ["holds another repository"]])(
  "sessions follow a renamed project whose old path %s",
  (fate) => {
    const box = sandbox();
    const save = (id, cwd) =>
      box.write(`../history/${id}.jsonl`, linesOf(claudeTranscript(cwd, id).ran("ls")));
    const callsAt = (cwd) => JSON.parse(box.run(["replay", "--json"], { cwd }).stdout).calls;
    box.serve(claudeSession(box.app, "live").ran("ls"));
    for (const file of [save("top", box.app), save("below", `${box.app}/src`)]) fs.utimesSync(file, 1e9, 1e9);
    const shop = path.join(box.home, "shop");
    fs.renameSync(box.app, shop);
    const isReused = fate !== "is gone";
    if (isReused) execFileSync("git", ["init", "-q", box.app], { env: box.env });
    if (isReused) save("new", box.app);
    box.run(["import", "history"], { cwd: box.home });
    expect(callsAt(shop)).toBe(3);
    if (isReused) expect(callsAt(box.app)).toBe(1);
  },
);

test("with the key lost, a call that the hook recorded without an id is still known", () => {
  const box = sandbox();
  const { tool_use_id: _id, ...withoutId } = claudeSession(box.app).shell("make").before;
  box.serve([claudeSession(box.app).prompt("Build it."), withoutId]);
  fs.rmSync(path.join(box.dir, "key"));
  const session = claudeTranscript(box.app);
  expect(importAll(box, { s1: [session.user("Build it."), session.ran("make")] }).result.added).toBe(0);
  expect(ofKind(eventsIn(box), "prompt")).toHaveLength(1);
});

test("a session that is imported into one project and then recorded in another counts once", () => {
  const box = sandbox();
  const session = claudeTranscript("/home/dev/gone");
  const before = [session.user("Open it."), session.ran("./unlock marmalade"), session.answer()];
  importAll(box, { s1: before });
  box.run(["erase", "--secret"], { input: "marmalade" });
  const live = claudeSession(box.app).shell("ls");
  box.serve([live.before]);
  const [seen, unseen] = [session.shell("ls", live.id), session.ran("pwd")];
  const { events } = importAll(box, { s1: [before, seen.made, seen.ok(), unseen] });
  expect(["call", "prompt", "turn-end"].map((kind) => ofKind(events, kind).length)).toEqual([3, 1, 1]);
  expect(everythingIn(box.dir)).not.toContain("marmalade");
});

test("a call whose input OpenCode is still receiving waits for the next import", () => {
  const box = sandbox();
  for (const state of [
    { status: "pending", input: {} },
    { status: "running", input: { command: "ls" } },
  ]) {
    const parts = [{ type: "tool", tool: "bash", callID: "call_0123456789abcdefghij", state }];
    box.write("../history/ses_1.json", {
      info: { id: "ses_1", directory: box.app },
      messages: [{ info: { role: "assistant" }, parts }],
    });
    box.json("import", "../history");
  }
  expect(ofKind(box.events(), "call").map(({ payload }) => payload.tool_input)).toEqual([{ command: "ls" }]);
});

test("an edit that Cursor words otherwise for its hooks is not imported again, erased or not", () => {
  const box = sandbox();
  const [a, b] = [`${box.app}/a.ts`, `${box.app}/b.ts`];
  const hook = (name, fields) => ({
    hook_event_name: name,
    conversation_id: "c1",
    workspace_roots: [box.app],
    ...fields,
  });
  const write = (file, content) =>
    hook("preToolUse", {
      tool_name: "Write",
      tool_use_id: content.slice(0, 3),
      tool_input: { file_path: file, content },
    });
  const answers = box.serve([
    hook("beforeSubmitPrompt", { prompt: "Again." }),
    write(a, "one"),
    write(b, "marmalade"),
    write(a, "two"),
  ]);
  box.json("erase", String(answers[2].seq));

  const said = (role, block) => ({ role, message: { content: [block] } });
  const prompt = (text) =>
    said("user", {
      type: "text",
      text: `<timestamp>Monday, Mar 2, 2026, 9:15 AM (UTC+1)</timestamp><user_query>${text}</user_query>`,
    });
  const edit = (file, text) =>
    said("assistant", {
      type: "tool_use",
      name: "StrReplace",
      input: { path: file, old_string: "x", new_string: text },
    });
  const c1 = [
    prompt("Before connecting."),
    edit(a, "zero"),
    prompt("Again."),
    edit(a, "one"),
    edit(b, "marmalade"),
    edit(a, "two"),
  ];
  expect(importAll(box, { c1 }).result).toMatchObject({ calls: 4, added: 1 });
  expect(everythingIn(box.dir)).not.toContain("marmalade");
});
