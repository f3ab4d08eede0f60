// Small made-up transcripts, one quirk of a format each. A case's subfolders are the states of one folder in turn.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parseLines, repository, sandbox } from "../support/sandbox.js";
import { claudeTranscript, linesOf, ofKind } from "./transcripts.js";

const CASES = path.join(repository, "test/fixtures/transcripts");

const MEASURES = {
  calls: (box, imported) => imported.calls,
  problems: (box, imported) => imported.problems.length,
  unknownRecords: (box, imported) => imported.unknownRecords,
  tokens: (box) => Object.values(box.json("report").tokens).reduce((sum, count) => sum + count),
  callTimes: (box) =>
    ofKind(box.events(), "call").map(({ time }) => new Date(time).toISOString().slice(0, 16)),
  claudeSessions: (box) =>
    new Set(box.events().flatMap(({ agent, session }) => (agent === "claude" ? session : []))).size,
};

test.each(parseLines(fs.readFileSync(path.join(CASES, "cases.jsonl"), "utf8")))("$kind: $name", (one) => {
  const box = sandbox();
  let imported;
  for (const state of fs.readdirSync(path.join(CASES, one.name)).sort()) {
    fs.cpSync(path.join(CASES, one.name, state), path.join(box.home, "history"), { recursive: true });
    imported = box.json("import", "../history", "--into", ".");
  }
  const measured = Object.keys(one.expect).map((key) => [key, MEASURES[key](box, imported)]);
  expect(Object.fromEntries(measured)).toEqual(one.expect);
});

test("every file that yields nothing is named, also when it has not changed", () => {
  const box = sandbox();
  box.write("../history/good.jsonl", linesOf(claudeTranscript(box.app).ran("ls")));
  box.write("../history/blank.jsonl", "\n");
  box.write("../history/settings.json", { model: "large" });
  box.write("../history/title.jsonl", linesOf([{ type: "ai-title", title: "Tidy up" }]));
  box.write("../history/newer.jsonl", linesOf([{ type: "ai-title" }, { type: "exchange" }]));
  for (const { passedOver, problems } of [
    box.json("import", "../history"),
    box.json("import", "../history"),
  ]) {
    expect(passedOver.map((file) => path.basename(file))).toEqual([
      "blank.jsonl",
      "settings.json",
      "title.jsonl",
    ]);
    expect(problems.map(({ file }) => path.basename(file))).toEqual(["newer.jsonl"]);
  }
});
