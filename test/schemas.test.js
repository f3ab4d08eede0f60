import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { repository, sandbox } from "./support/sandbox.js";

const contentsOf = (folder) =>
  Object.fromEntries(
    fs.readdirSync(folder).map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]),
  );

test("schemas/ is what the code generates (if not, run `npm run schemas`)", () => {
  const fresh = path.join(sandbox().home, "schemas");
  execFileSync(process.execPath, ["scripts/schemas.js", fresh], { cwd: repository });
  expect(contentsOf(path.join(repository, "schemas"))).toEqual(contentsOf(fresh));
});
