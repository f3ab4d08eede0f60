import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { edit, shell } from "../../scripts/history/steps.js";
import { sandbox } from "../support/sandbox.js";
import { imported, sessions } from "./histories.js";

const LINT = "Run `make lint` before committing.";

function git(box, args, env = {}) {
  const person = ["-c", "user.name=Dev", "-c", "user.email=dev@example.com"];
  execFileSync("git", [...person, ...args], { cwd: box.app, env: { ...box.env, ...env } });
}

function commitAll(box, time = Date.now()) {
  git(box, ["add", "."]);
  git(box, ["commit", "-qm", "Write"], { GIT_COMMITTER_DATE: new Date(time).toISOString() });
}

/** Of nine sessions, the first of each three lints in time, the second too early and the third never. */
function withCommits() {
  const [change, lint, commit] = [edit("src/a.c"), shell("make lint"), shell("git commit -m fix")];
  const orders = [
    [change, lint, commit],
    [lint, change, commit],
    [change, commit],
  ];
  return imported(sessions(9, (_, index) => orders[index % 3]));
}

const instructed = (box, ...flags) => box.json("suggest", "--instructions", ...flags);

test("counts from the commit of the line, as replay does, and counts all where git knows none", () => {
  const box = withCommits();
  box.write("AGENTS.md", `# App\n\n${LINT}\n`);
  expect(instructed(box).suggestions).toMatchObject([
    { rule: { from: "AGENTS.md:3" }, refused: 6, instruction: { since: null, occasions: 9, neverRan: 3 } },
  ]);
  const text = box.run(["suggest"]).stdout.replace(/\s+/g, " ");
  expect(text).toContain(
    "AGENTS.md:3 asks for `make lint` before a commit. Your agents skipped it in 6 of 9 commits. Git does not know",
  );

  const times = box
    .json("find", "--run", "git commit")
    .entries.map(({ time }) => time)
    .sort();
  const since = Math.ceil(times[5] / 1000) * 1000 + 1000;
  commitAll(box, since);
  box.write("AGENTS.md", `# App\n\nA new line above it.\n\n${LINT}\n`);
  commitAll(box);
  const [suggestion] = instructed(box, "--out", "../try.yaml").suggestions;
  expect(suggestion).toMatchObject({ refused: 2, instruction: { since, occasions: 3 } });
  const { rules } = box.json("replay", "--rules", "../try.yaml", "--since", new Date(since).toISOString());
  expect(rules.find(({ id }) => id === suggestion.id).refused).toBe(2);
});

test("a task that includes the check counts as the check", () => {
  const box = imported(
    sessions(2, (_, index) => [
      edit("src/a.c"),
      shell(["make all", "make docs"][index]),
      shell("git commit -m fix"),
    ]),
  );
  box.write("AGENTS.md", LINT);
  box.write("Makefile", "all: check\ncheck:\n\t@$(MAKE) lint\nlint:\n\tsplint src\ndocs:\n\tdoxygen\n");
  expect(instructed(box).suggestions).toMatchObject([{ refused: 1, instruction: { occasions: 2 } }]);
});

test("the tasks of package.json and mise.toml give further ways to run a check", () => {
  const box = sandbox();
  box.write("AGENTS.md", "Run `npm test` and `mise run fmt` before committing.");
  box.write("package.json", { scripts: { test: "vitest", all: "tsc && npm test" } });
  box.write("mise.toml", '[tasks]\nfmt = "gofmt -w ."\n[tasks.check]\ndepends = ["fmt"]\n');
  expect(instructed(box).suggestions.map(({ rule }) => rule.requires.run)).toEqual([
    ["npm test", "vitest", "{npm,pnpm,yarn,bun} run all"],
    ["mise run fmt{,:fix,:check}", "gofmt", "mise run check"],
  ]);
});

test("git runs no program that the repository's configuration names", () => {
  const box = sandbox();
  box.write("AGENTS.md", `${LINT}\n`);
  box.write(".gitattributes", "*.md diff=spy filter=spy\n");
  commitAll(box);
  const spy = box.write("../spy.sh", `#!/bin/sh\ntouch ${box.home}/ran\n`);
  fs.chmodSync(spy, 0o755);
  for (const key of [
    "diff.spy.textconv",
    "filter.spy.clean",
    "filter.spy.smudge",
    "core.fsmonitor",
    "core.pager",
  ])
    git(box, ["config", key, spy]);
  git(box, ["config", "blame.ignoreRevsFile", "missing"]);
  fs.appendFileSync(path.join(box.app, "AGENTS.md"), "\nNever force-push.\n");
  const dates = instructed(box).suggestions.map(({ instruction }) => instruction.since);
  expect(dates).toEqual([expect.any(Number), null]);
  expect(fs.existsSync(path.join(box.home, "ran"))).toBe(false);
});

test("follows imports and links once, keeps a folder's file to that folder, and shows no secret", () => {
  const box = sandbox();
  const token = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
  box.write(
    "AGENTS.md",
    "\ufeffSee @docs/git.md and @.env, but not `@docs/other.md`.\r\n\r\nNever use `sudo`.\r\n",
  );
  fs.symlinkSync("AGENTS.md", path.join(box.app, "CLAUDE.md"));
  box.write("docs/git.md", `@../AGENTS.md\n\nNever force-push.\n\nAlways push with ${token}.\n`);
  box.write("docs/other.md", "Never amend commits.\n");
  box.write(".env", "Never run `git pull`.\n");
  box.write("web/AGENTS.md", "Never edit `dist/`. Never use `npm`.\n");
  box.write("node_modules/a/AGENTS.md", "Never run `git stash`.\n");
  box.write(".cursor/rules/api.mdc", `---\nglobs: *.proto\n---\nRun \`buf lint\` before committing.\n`);
  const result = instructed(box);
  expect(result.projects[0].files).toEqual([
    "AGENTS.md",
    "docs/git.md",
    ".cursor/rules/api.mdc",
    "web/AGENTS.md",
  ]);
  expect(result.suggestions.map(({ rule }) => rule)).toMatchObject([
    { from: "AGENTS.md:3", match: { run: "sudo" } },
    { from: "docs/git.md:3" },
    { from: ".cursor/rules/api.mdc:4", after: { writes: "./**/*.proto" } },
    { from: "web/AGENTS.md:1", match: { writes: "web/dist/**" } },
  ]);
  expect(result.unread.map(({ from }) => from)).toEqual(["docs/git.md:5", "web/AGENTS.md:1"]);
  expect(JSON.stringify(result)).not.toContain(token);
});

test("a file that is too long or too deep is named, and the others are still read", () => {
  const box = sandbox();
  box.write("AGENTS.md", ">".repeat(8000));
  box.write("CLAUDE.md", "a".repeat(300_000));
  box.write("GEMINI.md", LINT);
  box.write(".cursor/rules/odd.mdc", "---\nglobs: [*.ts]\n---\nNever force-push.\n");
  expect(instructed(box)).toMatchObject({
    suggestions: [{ rule: { from: "GEMINI.md:1" } }],
    warnings: [expect.stringContaining("nested too deeply"), expect.stringContaining("256 KiB")],
  });
});

test("an adopted rule is not offered again, and is flagged when its line moves, changes or goes", () => {
  const own = "use: [no-sudo]\nrules:\n  - { id: own, from: AGENTS.md:3, match: { run: gh api } }\n";
  const box = sandbox({ rules: own });
  const watch = "Do not use `gh api` to watch CI.";
  box.write("AGENTS.md", `- ${LINT}\n\n${watch}\n`);
  const [{ id }] = instructed(box, "--out", "../try.yaml").suggestions;
  expect(fs.readFileSync(path.join(box.home, "try.yaml"), "utf8")).toContain("no-sudo");
  expect(box.run(["rules", "add", id]).status).toBe(0);
  commitAll(box);
  expect(instructed(box)).toMatchObject({
    suggestions: [{ instruction: { inForce: true } }],
    unread: [],
    stale: [],
  });
  expect(box.json("suggest").suggestions).toEqual([]);

  function staleWith(text) {
    box.write("AGENTS.md", text);
    return instructed(box).stale.map(({ id: rule, state, now }) => [rule, state, now].join(" ").trim());
  }
  expect(staleWith(`# App\n- ${LINT}\n\n${watch}\n`)).toEqual(["own moved 4", `${id} moved 2`]);
  expect(staleWith("- Run `make lint` before committing, if you like.\n\nWatch CI.\n")).toEqual([
    "own changed",
    `${id} changed`,
  ]);
  expect(staleWith("")).toEqual(["own gone", `${id} gone`]);
  expect(box.run(["suggest"]).stdout).toContain("own came from AGENTS.md:3, which is gone.");
  expect(box.json("rules", "list").warnings).toContain("own came from AGENTS.md:3, which is gone.");
});

test("a habit names the script, and rules that never fired take one line", () => {
  const steps = () => [edit("src/a.ts"), shell("bun run lint"), shell("git push origin topic")];
  const box = imported(sessions(30, steps), { rules: "use: []\n" });
  const { suggestions } = box.json("suggest");
  expect(suggestions.find(({ kind }) => kind === "order").sentence).toContain("`bun run lint`");
  const quiet = suggestions.filter(({ kind, refused }) => kind === "library" && refused === 0);
  expect(quiet).not.toEqual([]);
  const { stdout } = box.run(["suggest"]);
  expect(stdout).toContain(`Never fired, so free to adopt: ${quiet[0].id}`);
  expect(stdout).not.toContain("(from the library)");
});
