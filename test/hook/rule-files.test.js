import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { everythingIn } from "../support/log.js";
import { sandbox } from "../support/sandbox.js";

const NO_MAKE = { rules: [{ id: "no-make", match: { run: "make" }, mode: "enforce" }] };
const answerTo = (box, command, ...flags) =>
  box.serve([claudeSession(box.app, `s${Math.random()}`).shell(command).before], ...flags)[0];

describe("redacting a rule file", () => {
  const PASSWORD = ["Vq7", "mZp2", "Lx9rT4"].join("");
  const RULES = {
    rules: [
      { id: "regex", match: { content: { regex: "password=[A-Za-z0-9_]{8,}" } } },
      { id: "choice", match: { content: { regex: "api_key=(REDACTED_\\w+|sk_live_\\w{24})" } } },
      { id: "glob", match: { args: "client_secret=REDACTED_*" } },
      { id: "variable", match: { env: { DB_PASSWORD: PASSWORD } } },
      { id: "option", match: { run: "deploy", options: { password: PASSWORD } } },
    ],
  };
  const COMMANDS = {
    regex: `echo password=${PASSWORD} > notes.txt`,
    choice: `echo api_key=${PASSWORD} > notes.txt`,
    glob: `login client_secret=${PASSWORD}`,
    variable: `DB_PASSWORD=${PASSWORD} migrate`,
    option: `deploy --password ${PASSWORD}`,
  };

  test("keeps what its rules mean, live, in a replay and in check, and keeps none of its secrets", () => {
    const box = sandbox({ rules: RULES });
    const agent = claudeSession(box.app);
    const commands = [...Object.values(COMMANDS), `DB_PASSWORD=${PASSWORD}x migrate`];
    const answers = box.serve(commands.map((command) => agent.shell(command).before));
    expect(answers.map(({ fired }) => fired.join())).toEqual([...Object.keys(COMMANDS), ""]);
    expect(everythingIn(box.dir)).not.toContain(PASSWORD);
    expect(box.json("verify")).toMatchObject({ reproduced: 6 });
    const candidate = box.write("candidate.yaml", RULES);
    expect(box.json("replay", "--rules", candidate)).toMatchObject({ refused: 5, newlyAllowed: 0 });
    expect(box.run(["check", COMMANDS.variable]).stdout).toContain("variable");
  });
});

describe("a broken file", () => {
  test("does not bring back the rules of a deleted one", () => {
    const box = sandbox({ rules: NO_MAKE });
    expect(answerTo(box, "make").answer).toBe("deny");
    fs.rmSync(path.join(box.app, "hindcast.yaml"));
    expect(answerTo(box, "make").answer).toBe("pass");
    box.write("hindcast.yaml", "rules: [");
    expect(answerTo(box, "make").answer).toBe("pass");
  });

  test("does not bring back those of an earlier project at its path", () => {
    const box = sandbox({ rules: NO_MAKE });
    answerTo(box, "make");
    fs.renameSync(box.app, `${box.app}-old`);
    box.write("hindcast.yaml", "rules: [");
    expect(answerTo(box, "make").answer).toBe("pass");
  });

  test("that has no last good rules is a question in enforce mode, which an approval answers", () => {
    const box = sandbox({ rules: "rules: [" });
    const call = { tool_name: "Bash", tool_input: { command: "ls" }, session_id: "s1", cwd: box.app };
    const push = { ...call, tool_input: { command: "git push --force" } };
    const [asked, denied] = box.serve([call, push], "--mode", "enforce");
    expect([asked.answer, denied.answer]).toEqual(["ask", "deny"]);
    expect(asked.reason).toMatch(/hindcast\.yaml:1.*hindcast approve \d+/s);
    box.run(["approve", String(asked.seq)]);
    expect(box.serve([call, call], "--mode", "enforce").map(({ answer }) => answer)).toEqual(["pass", "ask"]);
    expect(box.serve([call])[0].answer).toBe("pass");
    expect(box.json("verify")).toMatchObject({ ok: true, different: 0 });
  });
});

test("a damaged mode file costs neither the record nor a rule that enforces by itself", () => {
  const box = sandbox({ rules: NO_MAKE });
  box.write("../.hindcast/mode", "enforced!");
  expect(answerTo(box, "make")).toMatchObject({ answer: "deny", seq: 2 });
});

test("a rule's own words are not taken for the name of an earlier step", () => {
  const box = sandbox({ rules: { rules: [{ ...NO_MAKE.rules[0], why: "See the handbook, step 1." }] } });
  expect(answerTo(box, "make").reason).toContain("See the handbook, step 1.\n");
});
