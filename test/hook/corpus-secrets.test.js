// The captured tours write, read and edit `notes.txt`. Here it is `.env`, and its text must be kept nowhere.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { payloadsOf, place, writeOpenCodeStore } from "../agents/corpus.js";
import { sandbox } from "../support/sandbox.js";

const WORD = "plainword";

const asSecretFile = (text) =>
  text
    .replaceAll("notes.txt", ".env")
    .replace(/one(?=\\+n[+ ]?(\d(?:[:| ]|\\+t)+)?t(wo|hree))|first line/g, WORD);

function leaksIn(box) {
  const events = box.events();
  expect(JSON.stringify(events)).toContain("REDACTED_file_");
  return events.map((event) => JSON.stringify(event.payload)).filter((text) => text.includes(WORD));
}

test.each(["claude/hooks.jsonl", "codex/hooks.jsonl", "codex/hooks-codemode.jsonl"])(
  "live, from %s",
  (file) => {
    const box = sandbox();
    box.serve(payloadsOf(box, file).map((payload) => asSecretFile(JSON.stringify(payload))));
    expect(leaksIn(box)).toEqual([]);
  },
);

test.each([
  "claude/transcript.jsonl",
  "codex/transcript.jsonl",
  "codex/transcript-codemode.jsonl",
  "copilot/transcript.jsonl",
  "gemini/history",
  "cline/history",
])("imported, from %s", (source) => {
  const box = sandbox();
  place(box, source, `history/${source}`);
  const folder = path.join(box.home, "history");
  for (const name of fs.readdirSync(folder, { recursive: true }).filter((name) => name.includes(".json")))
    box.write(path.join(folder, name), asSecretFile(fs.readFileSync(path.join(folder, name), "utf8")));
  box.json("import", folder, "--into", box.app);
  expect(leaksIn(box)).toEqual([]);
});

test.each([
  ["opencode/history", ["session", "message", "part"]],
  ["opencode/v2-history", ["session_v2", "session_message"]],
])("imported, from %s", (source, tables) => {
  const box = sandbox();
  const database = writeOpenCodeStore(box, source, tables);
  database.function("as_secret_file", asSecretFile);
  database.exec(`UPDATE ${tables.at(-1)} SET data = as_secret_file(data)`);
  database.close();
  box.json("import");
  expect(leaksIn(box)).toEqual([]);
});
