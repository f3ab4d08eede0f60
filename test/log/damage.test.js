import fs from "node:fs";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { everythingIn, logFile, tamper } from "../support/log.js";
import { until } from "../support/processes.js";
import { parseLines, sandbox } from "../support/sandbox.js";

const EVENTS = 801;

function recorded() {
  const box = sandbox();
  box.serve(claudeSession(box.app).ran(...Array.from({ length: 400 }, (_, n) => `make target-${n}`)));
  return box;
}

function overwriteMiddle(file) {
  const bytes = fs.readFileSync(file);
  const page = Math.floor(bytes.length / 8192) * 4096;
  fs.writeFileSync(file, bytes.fill("junk", page, page + 4 * 4096));
}

test.each([
  ["one bad payload", (box) => tamper(box, "UPDATE bodies SET body = x'0102' WHERE seq = 5"), EVENTS - 1],
  ["bad pages", (box) => overwriteMiddle(logFile(box)), EVENTS * 0.7],
  [
    "its end cut off",
    (box) => fs.truncateSync(logFile(box), fs.statSync(logFile(box)).size * 0.75),
    EVENTS / 2,
  ],
])("export saves what it can from a log with %s, says so, and leaves it as it is", (_, damage, least) => {
  const box = recorded();
  damage(box);
  const before = fs.readFileSync(logFile(box));
  const { stdout, stderr, status } = box.run(["export"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("is damaged")]);
  expect(parseLines(stdout).length).toBeGreaterThanOrEqual(least);
  expect(box.json("verify").ok).toBe(false);
  expect(fs.readFileSync(logFile(box)).equals(before)).toBe(true);
});

test("a missing table is damage, not a crash", () => {
  const box = recorded();
  tamper(box, "DROP TABLE bodies");
  expect(box.json("verify").problem.kind).toBe("damaged");
});

test("a damaged log keeps a secret neither in its spool nor in other projects", () => {
  const box = sandbox();
  const word = "marmalade-lighthouse";
  box.serve(claudeSession(box.app).ran("ls"));
  fs.writeFileSync(logFile(box), "not a database");
  for (const name of ["b", "c"]) box.write(`../${name}/file`, "");
  box.serve(
    ["app", "b", "c"].flatMap((name) => claudeSession(`${box.home}/${name}`, name).ran(`echo ${word}`)),
  );
  const { status, stderr } = box.run(["erase", "--secret"], { input: word });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/is damaged.*other projects/s)]);
  for (const folder of box.projectFolders()) {
    if (fs.statSync(`${folder}/log.db`).size < 100) fs.rmSync(`${folder}/log.db`);
  }
  expect(everythingIn(box.dir)).not.toContain(word);
});

test("the write-ahead log stays small while one process keeps the log open", async () => {
  const box = sandbox();
  const payloads = claudeSession(box.app).ran(...Array(500).fill("make"));
  const server = box.start(["serve"]);
  let answers = "";
  server.stdout.on("data", (chunk) => (answers += chunk));
  server.stdin.write(payloads.map((payload) => `${JSON.stringify(payload)}\n`).join(""));
  await until(() => answers.split("\n").length > payloads.length, "all are answered");
  expect(fs.statSync(`${logFile(box)}-wal`).size).toBeLessThan(8 << 20);
});

test("a log that was cut to nothing is reported, and new events wait until it is moved away", () => {
  const box = sandbox();
  const agent = claudeSession(box.app);
  box.serve(agent.ran("ls"));
  fs.truncateSync(logFile(box));
  expect(box.hook(agent.shell("pwd").before).status).toBe(0);
  expect(box.json("verify").problem.message).toContain("it is empty");
  expect(fs.statSync(logFile(box)).size).toBe(0);
  fs.rmSync(logFile(box));
  expect(box.json("replay").calls).toBe(1);
});
