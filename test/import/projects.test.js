import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { claudeTranscript, codexRollout, importAll, ofKind } from "./transcripts.js";

const projectsOf = ({ projects }) =>
  Object.fromEntries(projects.map((project) => [project.path, project.calls]));
const claudeIn = (cwd) => claudeTranscript(cwd, cwd).ran("ls");

function codexIn(cwd, repository_url) {
  const t = codexRollout(cwd, cwd, { git: { repository_url } });
  return [t.meta, t.ran("ls")];
}

/** Each in a folder of its own, as Claude Code keeps them. */
const apart = (...sessions) => Object.fromEntries(sessions.map((records, index) => [`p${index}/a`, records]));

test("a repository gets the sessions of its subfolders, its worktrees and its remote, gone or not", () => {
  const box = sandbox();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: box.app,
      env: box.env,
    });
  const linked = path.join(box.home, "linked");
  git("commit", "-q", "--allow-empty", "-m", "start");
  git("worktree", "add", "-q", linked);
  git("remote", "add", "origin", "git@example.com:team/app.git");
  const removed = `${box.app}/.claude/worktrees/fix`;
  const { result, events } = importAll(
    box,
    apart(
      claudeIn(`${box.app}/gone`),
      claudeIn(linked),
      claudeIn(removed),
      codexIn("/Users/pat/.codex/worktrees/1a/app", "https://example.com/team/app"),
    ),
  );
  expect(projectsOf(result)).toEqual({ [box.app]: 4 });
  expect(
    ofKind(events, "call")
      .map(({ facts }) => [facts.root, facts.home])
      .sort(),
  ).toEqual(
    [
      [box.app, box.home],
      [linked, box.home],
      [removed, box.home],
      ["/Users/pat/.codex/worktrees/1a/app", "/Users/pat"],
    ].sort(),
  );
});

test("folders that are gone are grouped by what the records say, never by the transcript's folder name", () => {
  const box = sandbox();
  const { result, events } = importAll(box, {
    "-home-pat-my-app/a": claudeIn("/home/pat/my-app"),
    "-home-pat-my-app/b": claudeIn("/home/pat/my/app"),
    ...apart(
      claudeIn("/home/pat/my-app/.worktrees/1"),
      claudeIn("/home/pat/my-app/web"),
      codexIn("/home/pat/.codex/worktrees/9f/my-app"),
      codexIn("/home/pat/tool", "git@example.com:team/tool.git"),
      codexIn("/home/pat/.codex/worktrees/2b/other-name", "https://example.com/team/tool"),
      claudeIn("C:\\Users\\pat\\site"),
    ),
  });
  expect(projectsOf(result)).toEqual({
    "/home/pat/my-app": 4,
    "/home/pat/my/app": 1,
    "/home/pat/tool": 2,
    "/c/Users/pat/site": 1,
  });
  const onWindows = ofKind(events, "call").find(({ session }) => session.startsWith("C:"));
  expect(onWindows.facts).toMatchObject({
    cwd: "/c/Users/pat/site",
    root: "/c/Users/pat/site",
    home: "/c/Users/pat",
    branch: "topic",
  });
});

test("a team's transcripts of one project, filed together, are one project", () => {
  const box = sandbox();
  const folders = ["a/shop", "b/shop", "c/Shop", "d/src/shop", "e/shop", "e/fix-cart"];
  const files = Object.fromEntries(folders.map((folder, index) => [index, claudeIn(`/Users/${folder}`)]));
  const { result } = importAll(box, {
    ...files,
    other: [codexIn("/Users/a/shop2", "example.com/team/shop")],
  });
  expect(result.projects.map(({ calls }) => calls)).toEqual([7]);
});

test("a session stays with its first project when it moves, and when its folder goes", () => {
  const box = sandbox();
  const scratch = path.join(box.home, "scratch");
  fs.mkdirSync(scratch);
  fs.symlinkSync(scratch, `${scratch}-link`);
  const records = [
    claudeTranscript(`${scratch}-link`).ran("ls"),
    claudeTranscript(box.app, "s1", { minute: 1 }).ran("pwd"),
  ];
  expect(projectsOf(importAll(box, { a: records }).result)).toEqual({ [scratch]: 2 });
  fs.rmSync(`${scratch}-link`);
  expect(importAll(box, { a: records }).result).toMatchObject({ calls: 2, added: 0 });
});

test("--into names the project outright", () => {
  const box = sandbox();
  const { result } = importAll(box, apart(claudeIn("/gone/one"), claudeIn("/gone/two")), "--into", ".");
  expect(projectsOf(result)).toEqual({ [box.app]: 2 });
  expect(box.run(["import", "../history", "--into", "nowhere"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("nowhere"),
  });
});

test("whether a path existed is undecided, whatever is on the disk today", () => {
  const box = sandbox({ rules: "rules:\n  - { id: keep, match: { writes: '*', exists: true } }\n" });
  const write = claudeTranscript(box.app).call("Write", {
    file_path: box.write("here.txt", ""),
    content: "x",
  });
  importAll(box, { a: [write.made, write.ok()] });
  expect(box.json("replay")).toMatchObject({ refused: 0, undecided: 1 });
});
