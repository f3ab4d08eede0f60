import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { inHome, lines, payloadsOf, place, textOf, writeOpenCodeStore } from "../agents/corpus.js";
import { seededRandom } from "../support/processes.js";
import { parseLines, sandbox } from "../support/sandbox.js";

const HISTORIES = {
  "claude/hooks.jsonl": (box) => place(box, "claude/transcript.jsonl", ".claude/projects/app/s.jsonl"),
  "codex/hooks.jsonl": (box) => place(box, "codex/transcript.jsonl", ".codex/sessions/rollout-s.jsonl"),
  "gemini/hooks.jsonl"(box) {
    place(box, "gemini/history", ".gemini/tmp/app/chats");
    inHome(box, ".gemini/tmp/app/.project_root", box.app);
  },
  "copilot/hooks.jsonl": (box) =>
    place(box, "copilot/transcript.jsonl", ".copilot/session-state/s1/events.jsonl"),
  "opencode/hooks.jsonl": (box) =>
    writeOpenCodeStore(box, "opencode/history", ["session", "message", "part"]).close(),
  "cline/hooks.jsonl": (box) => place(box, "cline/history", ".cline/data/sessions"),
};

test.each(Object.keys(HISTORIES))("nothing that was erased of %s and its transcript comes back", (hooks) => {
  const box = sandbox();
  box.serve(payloadsOf(box, hooks));
  HISTORIES[hooks](box);
  expect(box.json("import").calls).toBeGreaterThan(10);
  box.json("erase", "--older-than", "2200-01-01");
  fs.rmSync(path.join(box.dir, "imports.db"));
  expect(box.json("import").added).toBe(0);
  const kept = box.events().filter(({ payload, session }) => session && JSON.stringify(payload).length > 4);
  expect(kept).toEqual([]);
});

test("records with odd values, of any agent, leave a log that verifies and an export that replays", () => {
  const box = sandbox();
  const odd = [null, 1e300, -1.5, "", "\ud800", [], [null], {}, { toString: 1 }, true];
  const random = seededRandom(6);
  const damage = (key, value) =>
    key !== "" && random() < 0.03 ? odd[Math.floor(random() * odd.length)] : value;
  const damaged = (text) => JSON.parse(text, damage);
  const cline = "cline/history/1798871939038_k1r51/1798871939038_k1r51.messages.json";
  const transcripts = ["claude", "codex", "copilot"].map((agent) => `${agent}/transcript.jsonl`);
  for (let copy = 0; copy < 8; copy++) {
    for (const file of [...transcripts, "gemini/history/session-2027-01-02T06-38-131eeec2.jsonl"]) {
      const records = parseLines(textOf(box, file)).map((record) => damaged(JSON.stringify(record)));
      inHome(box, `history/${copy}/${file}`, lines(...records));
    }
    inHome(box, `history/${copy}/${cline}`, damaged(textOf(box, cline)));
  }
  const store = writeOpenCodeStore(box, "opencode/history", ["session", "message", "part"]);
  store.function("damaged", (text) => JSON.stringify(damaged(text)));
  store.exec("UPDATE part SET data = damaged(data); UPDATE message SET data = damaged(data)").close();
  const { calls, problems } = box.json("import", "../history", store.name);
  expect(problems.filter(({ message }) => !message.includes("not recognised"))).toEqual([]);
  expect(box.json("verify", "--all-projects").ok).toBe(true);
  const exported = box.write("all.jsonl", box.run(["export", "--all-projects"]).stdout);
  expect(box.json("replay", "--from", exported).calls).toBe(calls);
});
