import { expect, test } from "vitest";
import { edit, shell, tool } from "../../scripts/history/steps.js";
import { sandbox } from "../support/sandbox.js";
import { asProjects, change, imported, noise, ofKind, sessions, shuffled } from "./histories.js";

/** Edits, usually `check`, then `gate`; once or twice a session. */
function checkedWork(check, gate, share = 0.8) {
  return (random) =>
    Array.from({ length: random.between(1, 2) }).flatMap(() => [
      change(random),
      ...noise(random),
      change(random),
      ...(random.chance(share) ? [shell(check)] : []),
      ...noise(random),
      shell(gate),
    ]);
}

const ordersOf = (box, ...flags) => ofKind(box.json("suggest", ...flags), "order");

test("finds a made-up check between edits and a push, and the rule warns where the habit is broken", () => {
  const box = imported(sessions(30, checkedWork("zorp frob --fast", "git push origin HEAD")));
  const [habit] = ordersOf(box);
  expect(habit.rule).toMatchObject({
    match: { run: "git push" },
    requires: { run: "zorp frob", since: { writes: "./**/*.zz" } },
    action: "warn",
  });
  const { held, of, byChance } = habit.evidence.habit;
  expect(habit.refused).toBe(of - held);
  expect(byChance).toBeLessThan(held / 2);

  box.write("hindcast.yaml", { rules: [habit.rule] });
  const refuses = (...steps) => box.run(["check", ...steps]).status === 1;
  expect(refuses("zorp frob", "Edit: src/a.zz", "git push")).toBe(true);
  expect(refuses("Edit: src/a.zz", "zorp frob", "git push")).toBe(false);
  expect(refuses("Edit: README.md", "git push")).toBe(false);
});

test("finds habits in whatever commands a project has", () => {
  const habits = [
    ["make gauntlet", "git commit -m x", "make gauntlet", "git commit"],
    ["mise run polish 2>&1 | tail -5", "gh pr create --fill", "mise run polish", "gh pr create"],
    ["./scripts/once-over.sh", "blarg launch web", "once-over.sh", "blarg launch"],
    ["python3 tools/sanity.py", "git push", "python3 tools/sanity.py", "git push"],
    ["uv run pytest -q", "git push", "pytest", "git push"],
    ["acme db inspect", "acme db convert", "acme db inspect", "acme db convert"],
  ];
  const box = sandbox();
  const histories = habits.map(([check, gate], seed) =>
    sessions(30, checkedWork(check, gate), { seed, agent: seed % 2 ? "codex" : "claude" }),
  );
  const found = ordersOf(box, "--from", asProjects(box, histories));
  const byProject = Object.fromEntries(
    found.map(({ project, rule }) => [project, [rule.requires?.run, rule.match?.run]]),
  );
  expect(byProject).toEqual(
    Object.fromEntries(habits.map((habit, index) => [`project${index}`, habit.slice(2)])),
  );
});

test("finds a habit that has nothing to do with edits, also between MCP tools", () => {
  const steps = (random) => [
    shell("quux survey"),
    tool("mcp__fleet__drain", {}),
    ...noise(random),
    shell(`quux land ${random.pick(["north", "south"])}`),
    tool("mcp__fleet__recycle", {}),
  ];
  const rules = ordersOf(imported(sessions(30, steps)), "--all").map(({ rule }) => [
    rule.requires,
    rule.match,
  ]);
  expect(rules).toContainEqual([{ run: "quux survey" }, { run: "quux land" }]);
  expect(rules).toContainEqual([{ tool: "mcp__fleet__drain" }, { tool: "mcp__fleet__recycle" }]);
});

test("finds a check that is owed only after one kind of file changes", () => {
  const steps = (random, index) => [
    change(random),
    ...(index % 2 ? [edit("api/v1.proto"), ...noise(random), shell("stubgen all")] : []),
    change(random),
    shell("git commit -am x"),
  ];
  const [habit] = ordersOf(imported(sessions(50, steps)));
  expect(habit.rule.requires).toEqual({ run: "stubgen all", since: { writes: "./**/*.proto" } });
  expect(habit.refused).toBe(0);
});

test("finds a check before the end of a turn", () => {
  const steps = (random) => [change(random), ...noise(random), change(random), shell("cargo test")];
  const [habit] = ordersOf(imported(sessions(30, steps)));
  expect(habit.rule.finally).toEqual({ run: "cargo test", since: { writes: "./**/*.zz" } });
});

test("takes any of the ways to run the tests as one habit", () => {
  const steps = (random) =>
    checkedWork(random.pick(["go test ./...", "make test", "mise run test:ci"]), "git push", 0.95)(random);
  const [habit] = ordersOf(imported(sessions(40, steps)));
  expect(habit.rule.requires.run.toSorted()).toEqual(["go test", "make test", "mise run test:ci"]);
});

test("shuffled history yields no habit, even where the check is so frequent that it usually comes first", () => {
  const busy = (random) => [
    change(random),
    ...Array(8).fill(shell("npm run lint")),
    shell("git add . && git commit -m x"),
  ];
  const planted = [checkedWork("zorp frob", "git push", 1), busy];
  const histories = Array.from({ length: 12 }, (_, seed) =>
    shuffled(sessions(40, planted[seed % 2], { seed }), seed),
  );
  const box = sandbox();
  const result = box.json("suggest", "--all", "--from", asProjects(box, histories));
  expect(result.projects.filter(({ thin }) => !thin)).toHaveLength(12);
  expect(ofKind(result, "order")).toEqual([]);
});

test("drops a habit that the later sessions gave up", () => {
  const steps = (random, index) => checkedWork("zorp frob", "git push", index < 40 ? 1 : 0.1)(random);
  expect(ordersOf(imported(sessions(60, steps)), "--all")).toEqual([]);
});

test("leaves out a habit that a rule in force asks for in other words", () => {
  const history = sessions(30, checkedWork("npm test", "git push"));
  const gatesUnder = (rules) =>
    ordersOf(imported(history, { rules }), "--all").map(({ rule }) => rule.match?.run);
  expect(gatesUnder("use: [recommended]")).toContain("git push");
  expect(gatesUnder("use: [tests-before-push]")).not.toContain("git push");
});

test("a check that failed does not keep the habit", () => {
  const steps = (random, index) => [
    change(random),
    shell("zorp frob", { exitCode: index % 10 ? 0 : 1 }),
    shell("git push"),
  ];
  const [habit] = ordersOf(imported(sessions(30, steps)));
  expect(habit).toMatchObject({ refused: 3, evidence: { habit: { held: 27, of: 30 } } });
});
