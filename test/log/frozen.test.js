import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { repository, sandbox } from "../support/sandbox.js";

const HEAD = "8f957fea88c2978c386bf1f6b79df452ae07cb58e5fceafb8be5538c6b486004";

test("the frozen log of format 1 verifies, replays and takes new events", () => {
  const box = sandbox();
  const folder = path.join(box.dir, "projects/frozen");
  fs.mkdirSync(folder, { recursive: true });
  fs.copyFileSync(path.join(repository, "corpus/logs/format-1.db"), path.join(folder, "log.db"));
  const json = (...args) => box.json(...args, "--project", "frozen");
  expect(json("verify")).toMatchObject({ ok: true, events: 68, head: HEAD, erased: 2, different: 0 });
  const rules = box.write("candidate.yaml", { use: ["no-force-push"] });
  expect(json("replay", "--rules", rules)).toMatchObject({ calls: 22, sessions: 2, refused: 1 });
  json("approve", "14");
  expect(json("verify", "--pin", HEAD)).toMatchObject({ ok: true, events: 69 });
});

test("a home of the first release opens whole, goes on recording, and imports nothing twice", () => {
  const head = "2aece8facfa64539fbeedbb57e96fdcec15bd2d13feaf97e94cc33dd81a54fbe";
  const box = sandbox();
  execFileSync("tar", ["-xzf", path.join(repository, "corpus/homes/first-release.tar.gz"), "-C", box.home]);
  const json = (...args) => box.json(...args, "--project", "/home/dev/app");

  // The 37th event and the ninth call waited in the spool.
  const whole = { ok: true, events: 37, erased: 1, different: 0 };
  expect(json("verify", "--pin", head)).toMatchObject(whole);
  expect(json("report")).toMatchObject({
    calls: 9,
    sessions: 4,
    turnEnds: 3,
    labels: { right: 1, lostRight: 0 },
    tokens: { input: 78, output: 36 },
  });

  expect(box.json("import")).toMatchObject({ files: 4, calls: 8, added: 0 });
  expect(json("verify", "--pin", head)).toMatchObject(whole);
  for (const name of ["key", "imports.db"])
    fs.renameSync(path.join(box.dir, name), path.join(box.home, name));
  box.json("import");
  expect(json("verify", "--pin", head)).toMatchObject(whole);
  fs.renameSync(path.join(box.home, "key"), path.join(box.dir, "key"));

  // The approval is good for one call, and the session's tests still count.
  const agent = claudeSession("/home/dev/app", "live");
  const answers = box.serve(
    ["make deploy", "make deploy", "git push"].map((line) => agent.shell(line).before),
  );
  expect(answers.map(({ answer }) => answer)).toEqual(["pass", "deny", "pass"]);
  expect(json("verify", "--pin", head)).toMatchObject({ ok: true, different: 0 });
});
