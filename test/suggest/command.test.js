import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { shell, tool } from "../../scripts/history/steps.js";
import { repository, sandbox } from "../support/sandbox.js";
import { asProjects, change, imported, sessions } from "./histories.js";

function withDemoHistory(options) {
  const box = sandbox(options);
  box.run(["import", path.join(repository, "corpus/demo"), "--into", "."]);
  return box;
}

const countsOf = ({ id, refused, sentBack, undecided, about, sessions }) => ({
  id,
  refused,
  sentBack,
  undecided,
  about,
  sessions,
});

test.for([[[]], [["--agent", "claude", "--since", "2026-10-08"]]])(
  "every count equals replay's, with %j",
  ([flags]) => {
    const box = withDemoHistory();
    const { suggestions } = box.json("suggest", "--all", "--out", "next.yaml", ...flags);
    expect(new Set(suggestions.map(({ kind }) => kind)).size).toBeGreaterThanOrEqual(4);
    box.write("bare.yaml", { rules: suggestions.map(({ rule }) => rule) });
    for (const file of ["next.yaml", "bare.yaml"]) {
      const { rules } = box.json("replay", "--rules", file, ...flags);
      expect(suggestions.map(countsOf)).toEqual(
        suggestions.map(({ id }) => countsOf(rules.find((rule) => rule.id === id))),
      );
    }
    for (const { refused, evidence } of suggestions)
      expect(evidence.earlier.refused + evidence.later.refused).toBe(refused);
  },
);

test("shows five of different kinds, the same each time, and --all starts with them", () => {
  const box = withDemoHistory();
  const { suggestions, more } = box.json("suggest");
  expect(suggestions.map(({ kind }) => kind).sort()).toEqual([
    "ceiling",
    "closed-set",
    "library",
    "order",
    "rejected",
  ]);
  const everything = box.json("suggest", "--all").suggestions;
  expect(everything.slice(0, 5)).toEqual(suggestions);
  expect(everything).toHaveLength(5 + more);
  for (const { rule } of everything)
    expect(rule).toMatchObject({ why: expect.any(String), fix: expect.any(String) });
  const lines = box.run(["suggest"]).stdout.split("\n");
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});

test("--out keeps the project's rules and comments, and an adopted rule is not suggested again", () => {
  const rules = "# ours\nuse: [no-force-push]\n";
  const box = withDemoHistory({ rules });
  const ids = box.json("suggest", "--out", "next.yaml").suggestions.map(({ id }) => id);
  expect(fs.readFileSync(path.join(box.app, "next.yaml"), "utf8")).toContain("# ours");
  expect(box.json("replay", "--rules", "next.yaml").newlyAllowed).toBe(0);

  const refusal = box.run(["suggest", "--out", "hindcast.yaml"]);
  expect([refusal.status, fs.readFileSync(path.join(box.app, "hindcast.yaml"), "utf8")]).toEqual([2, rules]);

  expect(box.run(["rules", "add", ...ids, "--from", "next.yaml"]).status).toBe(0);
  const later = box.json("suggest", "--all").suggestions.map(({ id }) => id);
  expect(later.filter((id) => ids.includes(id))).toEqual([]);
});

test("on thin history it says so and invents nothing", () => {
  const box = imported(sessions(4, (random) => [change(random), shell("npm test"), shell("git push")]));
  expect(box.json("suggest", "--all", "--out", "next.yaml")).toMatchObject({
    suggestions: [],
    projects: [{ thin: true }],
  });
  expect(box.run(["suggest"]).stdout).toContain("too little history");
  expect(box.json("replay", "--rules", "next.yaml").newlyAllowed).toBe(0);
  expect(sandbox().run(["suggest"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("No calls are recorded"),
  });
});

test("with several projects it says which a suggestion is for, and --out wants one", () => {
  const box = sandbox();
  const rejecting = (command) => sessions(20, () => [shell(command, { rejected: true })]);
  const folder = asProjects(box, [rejecting("glorp purge"), rejecting("snark wipe")]);
  box.run(["import", folder]);
  const found = box.json("suggest", "--all-projects").suggestions.filter(({ kind }) => kind === "rejected");
  expect(found.map(({ project, id }) => `${project} ${id}`).sort()).toEqual([
    "project0 no-glorp-purge",
    "project1 no-snark-wipe",
  ]);
  expect(box.run(["suggest", "--all-projects", "--out", "x.yaml"]).status).toBe(2);
  expect(box.run(["suggest", "--project", "project1", "--out", "x.yaml"]).status).toBe(0);
});

test("recorded text stays text, in a rule and on the screen", () => {
  const name = "mcp__x__[a]*{b,c}\u001b[31m";
  const steps = () => [
    tool(name, {}, { rejected: true }),
    shell("rm 'out/{a,b} [x]/#f: $y'", { rejected: true }),
    shell("rm out/z"),
  ];
  const box = imported(sessions(20, steps));
  const { stdout } = box.run(["suggest", "--all", "--out", "next.yaml"]);
  expect(stdout).not.toContain("\u001b");
  expect(box.json("replay", "--rules", "next.yaml").rejections).toMatchObject({ total: 40, uncaught: 0 });
});
