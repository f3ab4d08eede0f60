import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";
import { DEMO, recorded, RULES } from "./history.js";

const modeOf = (file) => fs.statSync(file).mode & 0o777;

test("the page is private, also where it replaces a file through a link", () => {
  const box = recorded();
  const { stdout } = box.run(["report", "--html", "out/new.html"]);
  expect(stdout).toContain("Wrote out/new.html");
  expect(modeOf(path.join(box.app, "out/new.html"))).toBe(0o600);

  const target = box.write("old.html", fs.readFileSync(path.join(box.app, "out/new.html"), "utf8"));
  fs.chmodSync(target, 0o644);
  fs.symlinkSync(target, path.join(box.app, "link.html"));
  box.run(["replay", "--html", "link.html"]);
  expect(fs.lstatSync(path.join(box.app, "link.html")).isSymbolicLink()).toBe(true);
  expect(fs.readFileSync(target, "utf8")).toMatch(/^<!doctype html>/);
  expect(modeOf(target)).toBe(0o600);
});

test("a name that cannot be a page gets one sentence, and nothing is lost", () => {
  const box = recorded();
  const mine = "<!doctype html>\n<title>hindcast</title>\n<p>My notes on it\n";
  box.write("index.html", mine);
  const cases = [
    ["hindcast.yaml", "is not a page"],
    ["index.html", "is not a page"],
    [".", "is a folder"],
    ["hindcast.yaml/page.html", "cannot be written"],
  ];
  for (const [name, message] of cases) {
    const { status, stderr } = box.run(["report", "--html", name]);
    expect([status, stderr.trim().split("\n").length]).toEqual([2, 1]);
    expect(stderr).toContain(message);
  }
  expect(fs.readFileSync(path.join(box.app, "hindcast.yaml"), "utf8")).toBe(RULES);
  expect(fs.readFileSync(path.join(box.app, "index.html"), "utf8")).toBe(mine);
});

test("a page changes neither the JSON nor the gates", () => {
  const box = recorded();
  expect(box.json("replay", "--html", "a.html")).toEqual(box.json("replay"));
  box.write("next.yaml", "rules: [{ id: no-echo, match: { run: echo } }]");
  const gated = box.run(["replay", "--rules", "next.yaml", "--max-newly-refused", "0", "--html", "b.html"]);
  expect(gated.status).toBe(1);
  expect(gated.stdout).toContain("20 newly refused");
  expect(fs.existsSync(path.join(box.app, "b.html"))).toBe(true);
});

test("a page of transcripts stores nothing", () => {
  const box = sandbox();
  expect(box.run(["report", "--from", DEMO, "--html", "a.html"]).status).toBe(0);
  expect(box.projectFolders()).toEqual([]);
});

test("a secret is not in the page", () => {
  const box = sandbox({ rules: RULES });
  const token = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const session = claudeSession(box.app);
  box.serve([session.prompt(`Use ${token}`), ...session.ran(`GH_TOKEN=${token} git push --force`)]);
  box.run(["report", "--html", "a.html"]);
  const html = fs.readFileSync(path.join(box.app, "a.html"), "utf8");
  expect(html).toContain("GH_TOKEN=REDACTED_");
  expect(html).not.toContain(token);
});
