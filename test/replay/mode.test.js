import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { shell } from "../../scripts/history/steps.js";
import { claudeSession } from "../support/claude.js";
import { FORCE, imported, noForce, noPublish, withRules } from "./support.js";

const DAY = 86_400_000;

test("a change holds from the next call, and a project's mode wins until it is unset", () => {
  const box = withRules(noForce);
  const answer = () => box.serve([claudeSession(box.app).shell(FORCE).before])[0].answer;

  expect(box.json("mode")).toMatchObject({ mode: "observe", from: "default" });
  expect(box.json("mode", "enforce")).toMatchObject({ mode: "enforce", from: "user" });
  expect(answer()).toBe("deny");
  expect(box.json("mode", "observe", "--project")).toMatchObject({
    mode: "observe",
    from: "project",
    userMode: "enforce",
  });
  expect(answer()).toBe("pass");
  expect(box.run(["mode", "off"]).stdout).toContain("this project's own wins");
  expect(box.json("mode", "--project", "--unset")).toMatchObject({ mode: "off", from: "user" });
});

test("enforce first shows the last 30 days under the rules that would block", () => {
  const box = withRules(noForce, { ...noPublish, mode: "observe" });
  const steps = [shell(FORCE), shell("npm publish")];
  imported(
    box,
    [40, 2].map((age) => ({ start: Date.now() - age * DAY, steps })),
  );

  expect(box.json("mode", "enforce", "--project").preview).toMatchObject({ calls: 2, refused: 1 });
  expect(box.run(["mode", "enforce", "--project"]).stdout).toMatch(
    /last 30 days[^]*no-force[^]*enforce \(this project/,
  );
  // The user's mode does not reach a project that has its own.
  expect(box.json("mode", "enforce").preview).toMatchObject({ calls: 0 });
});

test("a broken rule file, log or mode file does not keep a person from switching", () => {
  const box = withRules(noForce);
  box.serve(claudeSession(box.app).ran("ls"));
  box.write("hindcast.yaml", "rules: [");
  expect(box.json("mode", "enforce")).toMatchObject({
    mode: "enforce",
    previewProblem: expect.stringContaining("hindcast.yaml"),
  });

  fs.writeFileSync(path.join(box.projectFolders()[0], "log.db"), "not a database");
  fs.writeFileSync(path.join(box.dir, "mode"), "nonsense");
  expect(box.run(["mode"]).status).toBe(2);
  expect(box.json("mode", "off").mode).toBe("off");
  expect(box.run(["mode", "sometimes"]).status).toBe(2);
});
