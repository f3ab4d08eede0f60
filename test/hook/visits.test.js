// A project's rules hold for what is done inside it, wherever the session began.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeTranscript, linesOf } from "../import/transcripts.js";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";
import { answersTo, enforced, NO_DEPLOY, repository, TESTED } from "./support.js";

const FROZEN = enforced({ id: "frozen", match: { writes: "vendor/**" } });

test("a call is judged by the project that it acts in and by its session's own, and replay agrees", () => {
  const box = sandbox({ rules: { rules: [NO_DEPLOY, TESTED, FROZEN] } });
  const lib = repository(box, "lib", {
    rules: [enforced({ id: "no-deploy", match: { run: "make release" } })],
  });
  const [atHome, inApp] = [lib, box.app].map((cwd) => claudeSession(cwd));
  const cases = [
    [atHome.shell("make deploy"), ""],
    [atHome.shell("cat ../app/README.md; make deploy"), ""],
    [atHome.shell("touch vendor/a"), ""],
    [inApp.shell("make deploy"), "app:no-deploy"],
    [inApp.shell("make release"), "no-deploy"],
    [atHome.shell("cd ../app && make deploy"), "app:no-deploy"],
    [atHome.call("Write", { file_path: `${box.app}/vendor/a`, content: "" }), "frozen"],
    [atHome.shell("echo 'use: []' > ../app/hindcast.yaml"), "app:protect-hindcast"],
    [atHome.shell("npm test"), ""],
    [atHome.shell("git -C ../app push"), "tested"],
    [inApp.shell("npm test"), ""],
    [inApp.shell("git push"), ""],
  ];
  const answers = box.serve(
    cases.flatMap(([call, fired]) => (fired ? [call.before] : [call.before, call.ok()])),
  );
  const refusals = cases.map(([, fired]) => fired).filter(Boolean);
  expect(answers.filter(({ answer }) => answer !== "pass").map(({ fired }) => fired.join())).toEqual(
    refusals,
  );
  expect(box.json("replay", "--all-projects")).toMatchObject({
    calls: cases.length,
    refused: refusals.length,
  });
  expect(box.json("verify", "--project", "lib")).toMatchObject({ reproduced: cases.length, different: 0 });
});

test("the visited project's own mode and pause count for the calls inside it", () => {
  const box = sandbox();
  box.run(["mode", "enforce", "--project", "--yes"]);
  const agent = claudeSession(box.home);
  const pushes = () => ["git push -f", "cd app && git push -f"].map((line) => agent.shell(line).before);
  expect(answersTo(box, pushes())).toEqual(["pass", "deny"]);
  const [, command] = /`hindcast (approve [^`]*)`/.exec(box.serve(pushes())[1].reason);
  expect([box.run(command.split(" ")).status, ...answersTo(box, pushes())]).toEqual([0, "pass", "pass"]);
  box.run(["pause", "--project"]);
  expect(answersTo(box, pushes())).toEqual(["pass", "pass"]);
});

test("a turn that changed a visited project owes what that project asks", () => {
  const finished = enforced({ id: "finished", finally: { run: "npm test", since: { writes: "src/**" } } });
  const box = sandbox({ rules: { rules: [finished] } });
  const agent = claudeSession(box.home);
  const turn = (line) => [agent.prompt("Go."), ...agent.ran(line), agent.stop()];
  const answers = answersTo(box, ["touch src/a.ts", "touch app/src/a.ts", "cd app; npm test"].flatMap(turn));
  expect(answers.filter((_, index) => index % 4 === 3)).toEqual(["pass", "deny", "pass"]);
});

test("replay judges an imported session by the projects that it acted in", () => {
  const box = sandbox({ rules: { rules: [NO_DEPLOY] } });
  const file = path.join(box.home, ".claude/projects/home/s1.jsonl");
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const agent = claudeTranscript(repository(box, "lib"));
  fs.writeFileSync(file, linesOf([agent.user("Go."), agent.ran("make deploy", "cd ../app && make deploy")]));
  box.run(["import"]);
  expect(box.json("replay", "--project", "lib")).toMatchObject({ calls: 2, refused: 1 });
});
