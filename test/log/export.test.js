import fs from "node:fs";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";

const STAGED = {
  rules: [{ id: "staged", match: { run: "make deploy" }, requires: { run: "make stage", scope: "project" } }],
};

function exportOf(...commands) {
  const box = sandbox();
  box.serve(claudeSession(box.app).ran(...commands));
  return box.run(["export"]).stdout;
}

test("several people's exports are summed, each with its own state", () => {
  const team = sandbox({ rules: STAGED });
  const files = [
    team.write("first.jsonl", exportOf("make stage", "make deploy")),
    team.write("second.jsonl", `\ufeff${exportOf("make deploy").replaceAll("\n", "\r\n\r\n")}`),
  ];
  expect(team.json("replay", "--from", ...files)).toMatchObject({ calls: 3, sessions: 2, refused: 1 });
  expect(team.projectFolders()).toEqual([]);
});

test("recorded text is neither a formula in CSV nor a control code in either format", () => {
  const box = sandbox();
  box.serve([
    {
      tool_name: "=SUM(A1)",
      tool_input: { text: '\u001b[2J\u009b1m"\n;=1+1' },
      session_id: "@risk",
      cwd: box.app,
    },
  ]);
  const csv = box.run(["export", "--csv"]).stdout;
  expect(csv.trim().split("\r\n")).toHaveLength(3);
  for (const cell of [`"'=SUM(A1)"`, `"'@risk"`, ";'=1+1"]) expect(csv).toContain(cell);
  expect(csv + box.run(["export"]).stdout).not.toMatch(/[\u001b\u009b]/);
  expect(box.events().at(-1).payload.tool_input.text).toBe('\u001b[2J\u009b1m"\n;=1+1');
});

test("an export whose keys another tool has sorted is still an export", () => {
  const box = sandbox();
  box.serve(claudeSession(box.app).ran("ls", "make"));
  const sorted = box
    .events()
    .map((event) => JSON.stringify(Object.fromEntries(Object.entries(event).sort())));
  expect(box.json("replay", "--from", box.write("sorted.jsonl", sorted.join("\r\n"))).calls).toBe(2);
});

test("exports of one log are one history, whichever overlap and whichever comes first", () => {
  const box = sandbox({ rules: STAGED });
  const exported = (name, ...flags) => box.write(`../${name}.jsonl`, box.run(["export", ...flags]).stdout);
  box.serve(claudeSession(box.app, "first").ran("make stage"));
  const monday = exported("monday");
  box.serve(claudeSession(box.app, "second").ran("make deploy"));
  const [friday, second] = [exported("friday"), exported("second", "--session", "second")];
  const joined = box.write("../joined.jsonl", [friday, monday].map((file) => fs.readFileSync(file)).join(""));
  for (const files of [[monday, friday], [second, monday, friday], [joined]])
    expect(box.json("replay", "--from", ...files)).toMatchObject({ calls: 2, sessions: 2, refused: 0 });
});

test("an export that ends in the middle of a line is named", () => {
  const box = sandbox();
  const cut = box.write("cut.jsonl", exportOf("ls", "make deploy").slice(0, -40));
  expect(box.run(["replay", "--from", cut]).stderr).toMatch(/cut.jsonl:\s+It\s+ends\s+in\s+the\s+middle/);
});
