import fs from "node:fs";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { cacheFile, withDatabase } from "../support/log.js";
import { seededRandom } from "../support/processes.js";
import { sandbox } from "../support/sandbox.js";

const RULES = {
  rules: [
    { id: "tested", match: { run: "git push" }, requires: { run: "npm test", since: { writes: "src/**" } } },
    { id: "quiet", match: { host: "*" }, after: { reads: "notes.txt", scope: "turn" }, mode: "enforce" },
    {
      id: "staged",
      match: { run: "make deploy" },
      requires: { run: "make stage", scope: "project", since: { run: "make deploy" } },
    },
    { id: "no-todo", match: { content: "*TODO*" } },
  ],
};
const COMMANDS = [
  "git push",
  "npm test",
  "echo TODO > src/a.ts",
  "cat notes.txt",
  "curl https://example.com",
  "make stage",
  "make deploy",
  "ls",
];

/** Interleaved sessions, with enough events to fill several blocks. */
function busyDay(box, calls, seed) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const agents = ["a", "b", "c"].map((id) => claudeSession(box.app, id));
  return Array.from({ length: calls }).flatMap(() => {
    const agent = pick(agents);
    const call = agent.shell(pick(COMMANDS));
    return [
      ...(random() < 0.1 ? [agent.prompt("go on")] : []),
      call.before,
      ...pick([[call.ok()], [call.ok()], [call.failed()], []]),
    ];
  });
}

const firedCounts = (answers) =>
  RULES.rules.map(({ id }) => answers.filter(({ fired }) => fired.includes(id)).length);
const replayedCounts = (box) => {
  const { rules } = box.json("replay");
  return RULES.rules.map(({ id }) => rules.find((rule) => rule.id === id).refused);
};

test("replay and verify give the verdicts that were given live", () => {
  const box = sandbox({ rules: RULES });
  const answers = box.serve(busyDay(box, 700, 1));
  expect(Math.min(...firedCounts(answers))).toBeGreaterThan(5);
  expect(replayedCounts(box)).toEqual(firedCounts(answers));
  expect(box.json("verify")).toMatchObject({ ok: true, reproduced: 700, different: 0, unverifiable: 0 });
});

const MISHAPS = {
  deleted: (file) => fs.rmSync(file),
  overwritten: (file) => fs.writeFileSync(file, "not a database ".repeat(5000)),
  "cut short": (file) => fs.truncateSync(file, Math.floor(fs.statSync(file).size / 2)),
  "changed within a value": (file) =>
    withDatabase(file, (cache) =>
      cache.exec("UPDATE blocks SET strings = replace(strings, 'git', 'tig'); UPDATE state SET value = '{'"),
    ),
};

test.each(Object.keys(MISHAPS))("a cache that is %s changes no result", (mishap) => {
  const box = sandbox({ rules: RULES });
  const earlier = box.serve(busyDay(box, 400, 2));
  const before = box.json("replay");
  MISHAPS[mishap](cacheFile(box));
  expect(box.json("replay")).toEqual(before);

  box.serve(busyDay(box, 40, 3));
  MISHAPS[mishap](cacheFile(box));
  box.serve(busyDay(box, 40, 4));
  expect(earlier.length).toBeGreaterThan(400);
  expect(box.json("verify")).toMatchObject({ ok: true, reproduced: 480, different: 0 });
});

test("a rule that is added later knows what came before it", () => {
  const box = sandbox();
  const [first, second] = [claudeSession(box.app, "a"), claudeSession(box.app, "b")];
  box.serve([...first.ran("make stage", "npm test", ...Array(300).fill("ls"))]);
  box.write("hindcast.yaml", RULES);
  const answers = box.serve(
    [first.shell("git push"), second.shell("git push"), second.shell("make deploy")].map(
      (call) => call.before,
    ),
  );
  expect(answers.map(({ fired }) => fired)).toEqual([[], ["tested"], []]);
  expect(box.json("verify")).toMatchObject({ ok: true, different: 0 });
});
