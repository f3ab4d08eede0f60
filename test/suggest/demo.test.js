import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import glob from "fast-glob";
import { expect, test } from "vitest";
import { repository, sandbox } from "../support/sandbox.js";

/** The temporary folder lies inside the user's repository, the worst place for it. */
function demoBox() {
  const box = sandbox();
  const temporary = path.join(box.app, "tmp");
  fs.mkdirSync(temporary);
  Object.assign(box.env, { TMPDIR: temporary, HINDCAST_HOME: path.join(box.home, "own") });
  const files = () => glob.sync("**", { cwd: box.home, dot: true, onlyFiles: false }).sort();
  return { ...box, files };
}

test("walks from import to a live refusal, and leaves nothing behind", () => {
  const box = demoBox();
  const before = box.files();
  const result = box.json("demo");
  expect(result.import).toMatchObject({ files: 36, skippedLines: 0 });
  expect(result.audit.risks.map(({ rule }) => rule)).toContain("no-force-push");
  expect(result.report.refused).toBeGreaterThan(0);
  expect(result.suggest.suggestions).toHaveLength(5);
  expect(result.replay.newlyRefused).toBeGreaterThan(0);
  expect(new Set(result.labels.map(({ judgement }) => judgement))).toEqual(new Set(["right", "wrong"]));
  expect(result.suggestAfterLabels.suggestions.map(({ kind }) => kind)).toContain("exception");
  expect(result.live).toMatchObject([{ answer: "pass" }, { answer: "deny", fired: ["no-flyctl-deploy"] }]);
  expect(box.files()).toEqual(before);
});

test("reads well at 80 columns", () => {
  const { stdout, stderr, status } = demoBox().run(["demo"]);
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toContain("hindcast refused this call");
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
});

test("--keep leaves a history that other commands can read", () => {
  const box = demoBox();
  const { kept } = box.json("demo", "--keep");
  const { stdout } = box.run(["replay", "--json", "--dir", kept.dir], { cwd: kept.project });
  expect(JSON.parse(stdout).labels).toMatchObject({ keptWrong: 0, lostRight: 0, right: 1 });
  expect(box.run(["verify", "--dir", kept.dir], { cwd: kept.project }).status).toBe(0);
});

test("the packaged history is what its generator writes", () => {
  const folder = path.join(sandbox().home, "demo");
  execFileSync(process.execPath, [path.join(repository, "scripts/demo-history.js"), folder]);
  const contentsOf = (cwd) =>
    glob
      .sync("*/*.jsonl", { cwd })
      .sort()
      .map((file) => [file, fs.readFileSync(path.join(cwd, file), "utf8")]);
  expect(contentsOf(path.join(repository, "corpus/demo"))).toEqual(contentsOf(folder));
});

test("--html writes the page where the user is", () => {
  const box = demoBox();
  expect(box.json("demo", "--html", "demo.html").html).toBe("demo.html");
  expect(fs.readFileSync(path.join(box.app, "demo.html"), "utf8")).toContain("no-flyctl-deploy");
});
