import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";

function git(box, ...args) {
  execFileSync("git", ["-c", "user.name=dev", "-c", "user.email=dev@example.com", ...args], {
    cwd: box.app,
    env: box.env,
    stdio: "ignore",
  });
}

test("a linked worktree shares the log, and has its own root and branch", () => {
  const box = sandbox();
  const linked = path.join(box.home, "feature");
  git(box, "commit", "--allow-empty", "-m", "start");
  git(box, "worktree", "add", "-b", "feature", linked);
  box.serve([...claudeSession(box.app, "a").ran("ls"), ...claudeSession(linked, "b").ran("ls")]);
  expect(
    box
      .events()
      .filter(({ kind }) => kind === "call")
      .map(({ facts }) => [facts.root, facts.branch]),
  ).toEqual([
    [box.app, "topic"],
    [linked, "feature"],
  ]);
});

test("a session stays with the project that it began in", () => {
  const box = sandbox();
  const other = path.join(box.home, "other");
  git(box, "init", other);
  box.serve([...claudeSession(box.app).ran("cd ../other"), ...claudeSession(other).ran("ls")]);
  expect(box.projectFolders()).toHaveLength(1);
  expect(box.events().findLast(({ kind }) => kind === "call").facts).toMatchObject({
    cwd: other,
    root: box.app,
  });
});

test("a project that was moved finds its history, and a new one in its place starts afresh", () => {
  const box = sandbox();
  const moved = path.join(box.home, "renamed");
  const callsAt = (cwd) => JSON.parse(box.run(["replay", "--json"], { cwd }).stdout).calls;
  box.serve(claudeSession(box.app, "a").ran("ls"));
  fs.renameSync(box.app, moved);
  expect(callsAt(moved)).toBe(1);

  fs.mkdirSync(box.app);
  git(box, "init");
  box.serve([...claudeSession(moved, "b").ran("ls"), ...claudeSession(box.app, "c").ran("pwd")]);
  expect([callsAt(moved), callsAt(box.app)]).toEqual([2, 1]);
});

test("a session that is resumed after a move judges paths from the new root", () => {
  const box = sandbox();
  const moved = path.join(box.home, "renamed");
  box.serve(claudeSession(box.app).ran("ls"));
  fs.renameSync(box.app, moved);
  box.run(["hook"], { cwd: moved, input: JSON.stringify(claudeSession(moved).shell("rm -rf dist").before) });
  const last = JSON.parse(box.run(["export"], { cwd: moved }).stdout.trim().split("\n").at(-1));
  expect(last).toMatchObject({ seq: 4, facts: { root: moved } });
});
