import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { program, sandbox } from "../support/sandbox.js";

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

const REMOTE = "https://example.com/team/app.git";

test.each([
  ["another remote", "archive/app", REMOTE, "https://example.com/team/new.git", [0, 1]],
  ["no remote, where there was one", "archive/app", REMOTE, undefined, [0, 1]],
  ["other commits", "archive/app", undefined, undefined, [0, 1]],
  ["the same remote, beside the renamed one", "app-old", REMOTE, REMOTE, [0, 1]],
  ["the same remote, in place of the deleted one", undefined, REMOTE, REMOTE, [1]],
])("a repository at a project's path with %s", (_, movedTo, oldRemote, newRemote, earlierCalls) => {
  const box = sandbox();
  function begin(session, remote) {
    git(box, "init");
    git(box, "commit", "--allow-empty", "-m", session);
    if (remote) git(box, "remote", "add", "origin", remote);
    box.serve(claudeSession(box.app, session).ran(`echo ${session}`));
  }
  begin("earlier", oldRemote);
  const moved = movedTo && path.join(box.home, movedTo);
  fs.mkdirSync(path.join(box.home, "archive"));
  if (moved) fs.renameSync(box.app, moved);
  else fs.rmSync(box.app, { recursive: true });
  fs.mkdirSync(box.app);
  begin("later", newRemote);
  const callsAt = (cwd) =>
    JSON.parse(box.run(["replay", "--json", "--session", "earlier"], { cwd }).stdout).calls;
  expect([box.app, moved].filter(Boolean).map(callsAt)).toEqual(earlierCalls);
});

test("commands over all projects need no more open files for more projects", () => {
  const box = sandbox();
  const folders = Array.from({ length: 90 }, (_, n) => path.join(box.home, `p${n}`));
  for (const folder of folders) fs.mkdirSync(folder);
  box.serve(folders.map((folder) => claudeSession(folder, folder).shell("git push --force").before));
  const line = [
    "-c",
    'ulimit -n 200; exec "$@"',
    "sh",
    process.execPath,
    program,
    "report",
    "--all-projects",
    "--json",
  ];
  const report = JSON.parse(execFileSync("sh", line, { cwd: box.app, env: box.env }));
  expect(report).toMatchObject({ calls: 90, refused: 90 });
});
