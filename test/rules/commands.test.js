import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { claudeSession } from "../support/claude.js";
import { repository, sandbox } from "../support/sandbox.js";

const tested = {
  id: "tested",
  match: { run: "git push" },
  requires: { run: "npm test", since: { writes: "src/**" } },
};
const modesOf = (result) => Object.fromEntries(result.rules.map(({ id, mode }) => [id, mode]));

describe("check", () => {
  it("judges a sequence, shows its actions and names the earlier step", () => {
    const box = sandbox({ rules: { rules: [tested] } });
    const steps = ["npm test", "git push", "cd src && touch ran", "git push"];
    const result = box.json("check", ...steps);
    expect(result.steps.map((step) => step.answer)).toEqual(["pass", "pass", "pass", "deny"]);
    expect(result.steps[1].rules).toMatchObject([{ id: "tested", status: "condition not met" }]);
    expect(result.steps[2].actions).toContainEqual(
      expect.objectContaining({ effect: "write", target: "src/ran" }),
    );
    expect(result.steps[3].rules).toMatchObject([{ status: "fired", earlierStep: 3 }]);

    const { stdout, status } = box.run(["check", ...steps]);
    expect(status).toBe(1);
    expect(stdout).toContain("writes src/ran");
    expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
    expect(fs.readdirSync(box.home)).toEqual(["app"]);
    expect(fs.existsSync(`${box.app}/src`)).toBe(false);
  });

  it("takes a file in place of the project's, even of a broken one", () => {
    const box = sandbox({ rules: "rulez: []" });
    box.write("draft.yaml", { rules: [{ id: "quiet", match: { host: "*" }, after: { reads: ".env" } }] });
    const firedOn = (...flags) =>
      box.json("check", "--rules", "draft.yaml", ...flags, "cat .env; curl a.test", "curl a.test").refused;
    expect([firedOn(), firedOn("--mode", "observe")]).toEqual([1, 2]);
    expect(box.run(["check", "ls"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("hindcast.yaml:1:1"),
    });
  });

  it("prints neither secrets nor control characters", () => {
    const token = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
    const { stdout, status } = sandbox().run(["check", `echo ${token} > \u001b[2Jfile`]);
    expect(status).toBe(0);
    expect(stdout).toContain("REDACTED_");
    expect(stdout).not.toMatch(new RegExp(`${token}|\u001b`));
  });

  it.each([
    [[], "Give one or more steps"],
    [["promt: hello"], "did you mean `prompt:`?"],
    [["output: a"], "must follow the call"],
    [["wait: soon"], "a time such as 31m"],
    [["--rules", "none.yaml", "ls"], "There is no rule file none.yaml."],
  ])("explains bad input in a sentence: %j", (args, message) => {
    expect(sandbox().run(["check", ...args])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

describe("rules", () => {
  it("keeps the default pack when it creates the first file", () => {
    const box = sandbox();
    const before = modesOf(box.json("rules", "list"));
    expect(box.json("rules", "add", "no-sudo").files).toMatchObject([
      { created: true, keptRecommended: true },
    ]);
    expect(modesOf(box.json("rules", "list"))).toEqual({ ...before, "no-sudo": "observe" });
    expect(box.json("rules", "add", "no-sudo").files).toEqual([]);
  });

  it("promotes one rule, which the hook then enforces, and demotes it again", () => {
    const box = sandbox({ rules: "# Ours.\nuse: [recommended] # for now\n" });
    const answers = () =>
      box
        .serve(["git push -f", "cat .env"].map((line) => claudeSession(box.app).shell(line).before))
        .map((one) => one.answer);
    expect(modesOf(box.json("rules", "enforce", "no-force-push"))).toEqual({ "no-force-push": "enforce" });
    expect(answers()).toEqual(["deny", "pass"]);
    box.run(["rules", "observe", "no-force-push"]);
    expect(answers()).toEqual(["pass", "pass"]);
    expect(fs.readFileSync(`${box.app}/hindcast.yaml`, "utf8")).toBe(
      "# Ours.\nuse: [recommended, { id: no-force-push, mode: observe }] # for now\n",
    );
  });

  it("edits the file that holds the rule, through a link too", () => {
    const box = sandbox({ rules: { use: ["no-sudo"] } });
    const target = box.write(`${box.home}/dotfiles/rules.yaml`, { use: ["no-sudo"], rules: [tested] });
    fs.mkdirSync(box.dir);
    fs.symlinkSync(target, `${box.dir}/rules.yaml`);
    const filesOf = (...args) => box.json("rules", ...args).files.map((file) => file.path);
    expect(filesOf("enforce", "tested")).toEqual([`${box.dir}/rules.yaml`]);
    expect(JSON.parse(fs.readFileSync(target, "utf8")).rules[0].mode).toBe("enforce");
    expect(filesOf("enforce", "no-sudo")).toEqual([`${box.app}/hindcast.yaml`]);
    expect(filesOf("observe", "no-sudo")).toHaveLength(2);
  });

  it("adds rules from a file, but not without the program entries that they may need", () => {
    const box = sandbox({ rules: "rules: []\n" });
    const keep = { id: "keep", match: { deletes: "data/**" } };
    box.write("draft.yaml", { programs: { wipe: { args: ["delete"] } }, rules: [tested, keep] });
    expect(box.run(["rules", "add", "keep", "--from", "draft.yaml"]).stderr).toContain("`programs`");
    box.write("draft.yaml", { use: ["no-sudo"], rules: [tested, keep] });
    box.run(["rules", "add", "tested", "--from", "draft.yaml", "--mode", "enforce"]);
    expect(modesOf(box.json("rules", "list"))).toEqual({ tested: "enforce", "protect-hindcast": "enforce" });
    box.run(["rules", "add", "--from", "draft.yaml"]);
    expect(modesOf(box.json("rules", "list"))).toMatchObject({
      tested: "enforce",
      keep: "observe",
      "no-sudo": "observe",
    });
  });

  it("changes nothing if any id is unknown", () => {
    const box = sandbox();
    for (const verb of ["add", "enforce"]) {
      const { status, stderr } = box.run(["rules", verb, "no-sudo", "no-force-psuh"]);
      expect([status, stderr]).toEqual([2, expect.stringContaining("did you mean `no-force-push`?")]);
    }
    expect(fs.existsSync(`${box.app}/hindcast.yaml`)).toBe(false);
  });

  it("reports each example that fails, whatever the rule's mode", () => {
    const examples = { refuses: ["git push", "git pull"], allows: [["npm test", "git push"], "git push -u"] };
    const box = sandbox({
      rules: {
        rules: [
          { ...tested, mode: "off", examples },
          { id: "bare", match: { run: "a" } },
        ],
      },
    });
    expect(box.run(["rules", "test"]).status).toBe(1);
    expect(box.json("rules", "test", "tested", "bare")).toMatchObject({
      examples: 4,
      untested: ["bare"],
      failures: [
        { expected: "refuses", steps: ["git pull"] },
        { expected: "allows", steps: ["git push -u"] },
      ],
    });
  });

  it("passes every example of the library", () => {
    expect(sandbox().json("rules", "test", "--library")).toMatchObject({ ok: true, untested: [] });
  });

  it("passes every example of the manual", () => {
    const blocks = [
      ...fs.readFileSync(`${repository}/docs/rules.md`, "utf8").matchAll(/```yaml\n(.*?)```/gs),
    ];
    const box = sandbox();
    box.write("team/rules.yaml", { use: "no-force-push" });
    expect(blocks.length).toBeGreaterThan(3);
    for (const [, text] of blocks) {
      box.write("hindcast.yaml", text);
      const { failures, untested, warnings } = box.json("rules", "test");
      expect({ failures, untested, warnings }).toEqual({ failures: [], untested: [] });
    }
  });
});
