import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { parseRuleFile } from "../../src/rules/parse.ts";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";

/** Parses /app/hindcast.yaml among these files, each given as text or as data. */
function parse(main, files = {}, scope = "project") {
  const textOf = (file) => (typeof file === "object" ? JSON.stringify(file) : file);
  return parseRuleFile({ scope, path: "/app/hindcast.yaml", text: textOf(main) }, (file) =>
    textOf(files[file]),
  );
}
const ban = (id, run = id) => ({ id, match: { run } });
const ruleIn = ({ rules }, id) => rules.find((rule) => rule.id === id);

describe("a used file", () => {
  it("brings its rules and programs, and names further files from its own folder", () => {
    const file = parse(
      { use: ["./team/a.yaml", "team/b.yml"] },
      {
        "/app/team/a.yaml": { use: "b.yml", rules: [ban("a")], programs: { zap: { args: ["delete"] } } },
        "/app/team/b.yml": `\uFEFFrules:\r\n  - { id: b, match: { run: b } }\r\n`,
      },
    );
    expect(file.rules.map(({ id }) => id)).toEqual(["b", "a"]);
    expect(file).toMatchObject({ uses: ["/app/team/b.yml", "/app/team/a.yaml"], programs: { zap: {} } });
  });

  it("is adjusted whole or by rule, and is not undone by a pack", () => {
    const team = { use: { id: "no-force-push", action: "ask" }, rules: [ban("a"), ban("b")] };
    const file = parse(
      { use: [{ id: "a", mode: "enforce" }, { id: "./t.yaml", mode: "observe" }, "git"] },
      { "/app/t.yaml": team },
    );
    expect(["a", "b"].map((id) => ruleIn(file, id).mode)).toEqual(["enforce", "observe"]);
    expect(ruleIn(file, "no-force-push").action).toBe("ask");
  });

  it("gives redaction patterns only through the user's file", () => {
    const files = { "/app/t.yaml": { redact: ["a+"] } };
    expect(["user", "project"].map((scope) => parse({ use: "t.yaml" }, files, scope).redact)).toEqual([
      ["a+"],
      [],
    ]);
  });

  it.each([
    [{}, "/app/hindcast.yaml:1:6: There is no file /app/t.yaml."],
    [
      { "/app/t.yaml": "use: hindcast.yaml" },
      "use each other: /app/hindcast.yaml -> /app/t.yaml -> /app/hindcast.yaml.",
    ],
    [{ "/app/t.yaml": "rules: [{ id: a, match: { rnu: a } }]" }, "/app/t.yaml:1:27: `rnu` is not a key here"],
  ])("that is missing, circular or faulty is an error (%#)", (files, message) => {
    expect(() => parse("use: t.yaml", files)).toThrow(message);
  });

  it.each(["hunter2: a", "hunter2", "rules: [{ id: a, hunter2: b }]", "a: *hunter2", "a: !hunter2 [b"])(
    "that is no rule file is never quoted: %s",
    (text) => {
      expect(() => parse("use: t.yaml", { "/app/t.yaml": text })).toThrow(
        /^\/app\/hindcast.yaml:1:6: \/app\/t.yaml is not a rule file, or has a fault at line 1\.$/,
      );
    },
  );

  it("that is no rule file is not quoted either where the project's own file is a link to it", () => {
    const box = sandbox();
    fs.symlinkSync(box.write("../notes", "hunter2: a\n"), `${box.app}/hindcast.yaml`);
    for (const args of [["check", "ls"], ["rules"], ["rules", "add", "no-sudo"]]) {
      const { stdout, stderr } = box.run(args);
      expect(stdout + stderr).toContain("hindcast.yaml is not a rule file");
      expect(stdout + stderr).not.toContain("hunter2");
    }
  });

  it("is not replaced by `suggest --out`, in this project or another", () => {
    const box = sandbox({ rules: { use: "./team.yaml" } });
    box.write("../other/hindcast.yaml", { use: "./team.yaml" });
    box.serve(claudeSession(box.app).ran("ls"));
    for (const name of ["team.yaml", "../other/team.yaml"]) {
      box.write(name, { rules: [ban("a")] });
      expect(box.run(["suggest", "--out", name]).stderr).toContain("holds rules in force");
    }
  });

  it("is followed by the hook as it changes or breaks, and is protected", () => {
    const box = sandbox({ rules: { use: "./team/rules.yaml" } });
    const agent = claudeSession(box.app);
    const edit = agent.call("Edit", {
      file_path: `${box.app}/team/rules.yaml`,
      old_string: "a",
      new_string: "b",
    });
    const answers = () =>
      box.serve([agent.shell("a").before, agent.shell("b").before, edit.before]).map(({ answer }) => answer);
    box.write("team/rules.yaml", { rules: [{ ...ban("a"), mode: "enforce" }] });
    expect(answers()).toEqual(["deny", "pass", "ask"]);
    box.write("team/rules.yaml", { rules: [{ ...ban("b"), mode: "enforce" }] });
    expect(answers().slice(0, 2)).toEqual(["pass", "deny"]);
    fs.rmSync(`${box.app}/team/rules.yaml`);
    expect(answers().slice(0, 2)).toEqual(["pass", "deny"]);
  });

  it("is protected through a link, while it is missing, from another project, and by an adjusted guard", () => {
    const box = sandbox({ rules: { use: "./team.yaml" } });
    const answerTo = (file, cwd = box.app) =>
      box.serve([claudeSession(cwd, cwd).shell(`echo >> ${box.app}/${file}`).before])[0].answer;
    fs.symlinkSync(
      box.write("shared/rules.yaml", { rules: [{ ...ban("a"), mode: "enforce" }] }),
      `${box.app}/team.yaml`,
    );
    expect(answerTo("shared/rules.yaml")).toBe("ask");
    execFileSync("git", ["init", "-q", `${box.home}/other`], { env: box.env });
    expect(answerTo("team.yaml", `${box.home}/other`)).toBe("ask");
    box.write("hindcast.yaml", { use: ["./team.yaml", "./soon.yaml"] });
    expect(answerTo("soon.yaml")).toBe("ask");
    box.write(`${box.dir}/rules.yaml`, { use: { id: "protect-hindcast", action: "deny" } });
    expect(answerTo("team.yaml")).toBe("deny");
  });
});

describe("a rule that takes values", () => {
  it("has them in its patterns, in each entry of `all`, in a regular expression and in its words", () => {
    const file = parse({
      use: [
        { id: "checks-before-push", with: { checks: ["make lint", "make test"] } },
        { id: "conventional-commits", with: { types: ["a.b", "c"] } },
      ],
    });
    const checks = ruleIn(file, "checks-before-push");
    expect(checks.requires.all).toEqual([{ run: "make lint" }, { run: "make test" }]);
    expect(checks.fix).toContain("make lint, make test");
    expect(checks.examples).toBeUndefined();
    expect(JSON.stringify(ruleIn(file, "conventional-commits").except)).toContain("^(?:a\\\\.b|c)");
  });

  it("may come from a team's file, and be used twice", () => {
    const team = { rules: [{ id: "keep", with: { folder: "data" }, match: { deletes: "${folder}/**" } }] };
    const use = ["t.yaml", { id: "keep", as: "keep-more", with: { folder: ["a", "b"] } }];
    const { rules } = parse({ use }, { "/app/t.yaml": team });
    expect(rules.map(({ id, match }) => [id, match.deletes])).toEqual([
      ["keep", "data/**"],
      ["keep-more", ["a/**", "b/**"]],
    ]);
  });

  it.each([
    [
      "use: { id: one-package-manager, with: { manger: a } }",
      "1:41: `one-package-manager` has no `manger`; did you mean `manager`?",
    ],
    ["use: { id: no-sudo, with: { a: b } }", "it takes no values"],
    [
      "use: [{ id: checks-before-push, with: { checks: a | b } }]",
      "1:39: With these values, `checks-before-push` is not valid.",
    ],
    ["use: { id: git, as: mine }", "`as` renames one rule"],
  ])("refuses values that it cannot take (%#)", (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });
});

describe("rules remove", () => {
  const textOf = (box) => fs.readFileSync(`${box.app}/hindcast.yaml`, "utf8");

  it("undoes `rules add`, also of a file and of values", () => {
    const written = "# ours\nuse:\n  - recommended # keep\n";
    const box = sandbox({ rules: written });
    box.write("team/rules.yaml", { rules: [ban("a")] });
    box.run(["rules", "add", "rules.yaml"], { cwd: `${box.app}/team` });
    box.json("rules", "enforce", "a");
    box.json("rules", "add", "one-package-manager", "--with", "manager=pnpm");
    expect(box.json("check", "a", "npm i", "pnpm i").steps.map(({ answer }) => answer)).toEqual([
      "deny",
      "deny",
      "pass",
    ]);
    expect(box.json("rules", "remove", "team/rules.yaml", "one-package-manager").removed).toEqual([
      "a",
      "one-package-manager",
    ]);
    expect(textOf(box)).toBe(written);
  });

  it("turns off a rule that comes with a pack, until it is added again", () => {
    const box = sandbox();
    expect(box.json("rules", "remove", "no-force-push").removed).toEqual(["no-force-push"]);
    expect(textOf(box)).toBe("use:\n  - recommended\n  - { id: no-force-push, mode: off }\n");
    box.json("rules", "add", "no-force-push");
    expect(textOf(box)).toBe("use:\n  - recommended\n");
  });

  it("takes out a pack, and the rules of a pack that came with another", () => {
    const box = sandbox({ rules: { use: ["recommended", "workflow", "tests-before-push"] } });
    const { removed } = box.json("rules", "remove", "workflow", "git");
    expect(removed).toEqual(expect.arrayContaining(["no-force-push", "no-repeated-calls"]));
    expect(removed).not.toContain("tests-before-push");
  });

  it("goes through both files, unless one is chosen", () => {
    const box = sandbox({ rules: { rules: [ban("a"), ban("b")] } });
    box.write(`${box.dir}/rules.yaml`, { rules: [ban("a"), ban("b")] });
    expect(box.json("rules", "remove", "a")).toMatchObject({ removed: ["a"], files: [{}, {}] });
    expect(box.json("rules", "remove", "b", "--project")).toMatchObject({
      removed: [],
      warnings: [/still in force/].map((text) => expect.stringMatching(text)),
    });
    expect(box.run(["rules", "remove", "bb"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("did you mean `b`?"),
    });
  });
});
