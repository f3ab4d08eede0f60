import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeSession } from "./support/claude.js";
import { repository, sandbox } from "./support/sandbox.js";

/** Runs a module in a project that has hindcast and Effect installed. */
function runModule(box, source) {
  fs.mkdirSync(path.join(box.app, "node_modules"), { recursive: true });
  fs.symlinkSync(repository, path.join(box.app, "node_modules/hindcast"));
  fs.symlinkSync(path.join(repository, "node_modules/effect"), path.join(box.app, "node_modules/effect"));
  const { stdout, stderr } = spawnSync(process.execPath, [box.write("main.mjs", source)], {
    cwd: box.app,
    env: box.env,
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  return stdout.trim();
}

const EXAMPLES = [
  ...fs.readFileSync(path.join(repository, "docs/api.md"), "utf8").matchAll(/```[jt]s\n([^]*?)```/g),
].map((match) => match[1]);

test("the manual's examples run", () => {
  expect(runModule(sandbox(), EXAMPLES[0])).toBe("deny [ 'no-force-push' ] 1 of 1");
  expect(runModule(sandbox(), `${EXAMPLES[1]}\nconsole.log(await Effect.runPromise(refused));`)).toBe("0");
});

test("a method gives what its command prints, and bad input is a HindcastError", () => {
  const box = sandbox();
  box.serve(claudeSession(box.app).ran("ls", "git push -f"));
  const printed = runModule(
    box,
    `import { createHindcast, HindcastError } from "hindcast";
    const hindcast = createHindcast();
    const failure = await hindcast.replay({ rules: "missing.yaml" }).catch((error) => error);
    console.log(JSON.stringify([await hindcast.report(), await hindcast.verify(), failure instanceof HindcastError]));`,
  );
  expect(JSON.parse(printed)).toEqual([box.json("report"), box.json("verify"), true]);
});
