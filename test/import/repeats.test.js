import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { parseLines, repository, sandbox } from "../support/sandbox.js";
import { callsIn, claudeTranscript, eventsIn, importAll, linesOf, ofKind } from "./transcripts.js";

const KINDS = ["call", "result", "prompt", "turn-end", "tokens"];
const countsOf = (events) => Object.fromEntries(KINDS.map((kind) => [kind, ofKind(events, kind).length]));

function forkedPair(cwd) {
  const original = claudeTranscript(cwd, "original");
  const fork = claudeTranscript(cwd, "fork", { minute: 9 });
  const history = [original.user("One."), original.ran("a", "b"), original.answer()].flat(2);
  const copy = history.map((record) => ({
    ...record,
    sessionId: "fork",
    timestamp: fork.user("").timestamp,
  }));
  return { original: history, fork: [copy, fork.user("Two."), fork.ran("c"), fork.answer()] };
}

test.each([[["original", "fork"]], [["fork", "original"]]])(
  "a fork's copies count once, imported as %j",
  (order) => {
    const box = sandbox();
    const files = forkedPair(box.app);
    const [, last] = order.map((name) => importAll(box, { [name]: files[name] }));
    expect(last.result.calls).toBe(3);
    expect(countsOf(last.events)).toEqual({ call: 3, result: 3, prompt: 2, "turn-end": 2, tokens: 3 });
  },
);

test("a call belongs to the older session, and --from counts the same", () => {
  const box = sandbox();
  const { events } = importAll(box, forkedPair(box.app));
  expect(ofKind(events, "call").map(({ session }) => session)).toEqual(["original", "original", "fork"]);
  expect(box.json("replay", "--from", "../history")).toMatchObject({ calls: 3, sessions: 2 });
});

test("ids that a model counts from one are distinct calls each time", () => {
  const box = sandbox();
  const repeats = (session, minute) => {
    const t = claudeTranscript(box.app, session, { minute });
    return [t.shell("ls", "call_1"), t.shell("ls", "call_1")].map((call) => [call.made, call.ok()]);
  };
  const files = { a: repeats("a", 0), b: repeats("b", 5) };
  expect(importAll(box, files).result).toMatchObject({ calls: 4, added: 4 });
  expect(importAll(box, files).result).toMatchObject({ calls: 4, added: 0, unchangedFiles: 0 });
});

test("importing again reads no unchanged file and reports the same, until the log is gone", () => {
  const box = sandbox();
  const { events } = importAll(box, forkedPair(box.app));
  expect(box.json("import", "../history")).toMatchObject({ calls: 3, added: 0, unchangedFiles: 2 });
  fs.writeFileSync(path.join(box.dir, "imports.db"), "damaged ".repeat(100));
  expect(box.json("import", "../history")).toMatchObject({ calls: 3, added: 0, unchangedFiles: 0 });
  expect(eventsIn(box)).toEqual(events);
  fs.rmSync(path.join(box.projectFolders()[0], "log.db"));
  expect(box.json("import", "../history")).toMatchObject({ calls: 3, added: 3 });
});

test("a half-written line waits for the next import, where a result finds its call", () => {
  const box = sandbox();
  const t = claudeTranscript(box.app);
  const call = t.shell("npm test");
  const text = linesOf([t.user("Go."), call.made, call.error("Exit code 1"), t.ran("ls"), t.answer()]);
  const file = box.write("../a.jsonl", text.slice(0, text.indexOf("Exit code")));
  expect(box.json("import", file)).toMatchObject({ added: 1, skippedLines: 0 });
  box.write(file, text);
  expect(box.json("import", file)).toMatchObject({ calls: 2, added: 1 });
  expect(callsIn(box.events())).toEqual([
    ["npm test", "failed"],
    ["ls", "ok"],
  ]);
  expect(countsOf(box.events())).toMatchObject({ prompt: 1, "turn-end": 1, tokens: 2 });

  box.write(file, linesOf(claudeTranscript(box.app, "replaced").ran("pwd")));
  expect(box.json("import", file)).toMatchObject({ calls: 1, added: 1 });
  fs.rmSync(file);
  expect(box.json("replay").calls).toBe(3);
});

test("two imports at once add each call once", async () => {
  const box = sandbox();
  const commands = Array.from({ length: 700 }, (_, index) => `echo ${index}`);
  const file = box.write("../a.jsonl", linesOf(claudeTranscript(box.app).ran(...commands)));
  const run = () =>
    new Promise((resolve) => box.start(["import", file], { stdio: "ignore" }).on("exit", resolve));
  expect(await Promise.all([run(), run()])).toEqual([0, 0]);
  expect(box.json("replay").calls).toBe(700);
});

test("a session that the hook joined midway is completed, not repeated", () => {
  const box = sandbox();
  const t = claudeTranscript(box.app);
  const before = [t.user("One."), t.ran("ls"), t.answer(), t.user("Two.")];
  const live = claudeSession(box.app);
  const [listing, refused] = [live.shell("ls"), live.shell("rm a")];
  box.serve([live.prompt("Two."), listing.before, listing.ok(), refused.before, live.stop()]);
  const [first, second] = [t.shell("ls", listing.id), t.shell("rm a", refused.id)];
  const files = {
    a: [
      before,
      first.made,
      first.ok(),
      second.made,
      second.error("The user doesn't want to proceed"),
      t.answer(),
    ],
  };
  const { result, events } = importAll(box, files);
  expect(result).toMatchObject({ calls: 3, added: 1, rejected: 1 });
  expect(callsIn(events)).toEqual([
    ["ls", "ok"],
    ["rm a", "rejected"],
    ["ls", "ok"],
  ]);
  expect(countsOf(events)).toMatchObject({ prompt: 2, "turn-end": 2, tokens: 3 });
  expect(importAll(box, files).events).toEqual(events);
});

// Claude Code's hooks miss one edit, which fails before it is proposed.
test.each([
  ["claude", "", 1],
  ["codex", "", 0],
  ["codex", "-codemode", 0],
])("a captured %s%s session adds only what its hooks missed", (agent, variant, added) => {
  const box = sandbox();
  const folder = path.join(repository, "corpus/payloads", agent);
  box.serve(
    parseLines(fs.readFileSync(path.join(folder, `hooks${variant}.jsonl`), "utf8")),
    "--agent",
    agent,
  );
  const live = countsOf(eventsIn(box));
  const files = ["", "-subagent"].map((part) => path.join(folder, `transcript${variant}${part}.jsonl`));
  expect(box.json("import", ...files)).toMatchObject({ added, calls: live.call + added, unknownRecords: 0 });
  const events = eventsIn(box);
  expect(countsOf(events)).toMatchObject({ prompt: live.prompt, "turn-end": live["turn-end"] });
  if (agent === "codex") expect(countsOf(events).tokens).toBe(live.tokens);
  expect(callsIn(events).filter((call) => call.length === 1 || call.at(-1) === "unknown")).toEqual([]);
});

test("what was erased does not come back", () => {
  const box = sandbox();
  const t = claudeTranscript(box.app);
  const call = t.shell("cat private-notes");
  const start = [t.user("A private wish."), call.made];
  for (const { seq } of importAll(box, { a: start }).events) box.json("erase", String(seq));
  const { result, events } = importAll(box, { a: [start, call.ok("private words")] });
  expect(result.added).toBe(0);
  expect(JSON.stringify(events)).not.toContain("private");
});
