import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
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
