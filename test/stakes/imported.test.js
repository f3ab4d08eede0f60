// What replay makes of the stakes where no hook looked at the disk.
import { expect, test } from "vitest";
import { edit, prompt, read, shell } from "../../scripts/history/steps.js";
import { imported, ruleOf, times, unwrapped } from "../replay/support.js";
import { sandbox } from "../support/sandbox.js";

const RESET = shell("git reset --hard");
const status = (output) => shell("git status", { output });

/** The last call of each session is the one in question. */
const SESSIONS = {
  refused: [
    [edit("src/a.ts"), RESET],
    [edit("src/a.ts"), shell("npm test"), shell("git checkout -- src")],
    [status("Changes not staged for commit:\n\tmodified:   src/a.ts\n"), shell("git restore src/a.ts")],
  ],
  undecided: [
    [RESET],
    [shell("rm notes.md")],
    [shell("git stash"), shell("git clean -fd")],
    [shell("git stash"), shell("make generate"), RESET],
    [shell("git stash"), prompt("Go on."), RESET],
    [shell("git commit -am wip", { exitCode: 1 }), RESET],
    [edit("src/a.ts"), shell("git commit -m wip src/a.ts"), RESET],
    [edit("src/a.ts", { rejected: true }), RESET],
    [shell("mkdir sorted && mv scans/* sorted/"), shell("rm -rf sorted")],
  ],
  passed: [
    [shell("git stash"), RESET],
    [edit("src/a.ts"), shell("git add -A && git commit -m wip"), shell("git log"), RESET],
    [status("On branch main\nnothing to commit, working tree clean\n"), shell("git clean -fd")],
    [shell("mkdir trial"), shell("rm -rf trial")],
    [read("notes.md"), shell("echo x > notes.md")],
    [shell("rm -rf dist /tmp/trial")],
  ],
};

function replayOf(sessions) {
  const box = sandbox({ rules: { use: ["no-lose-unsaved-work"] } });
  imported(
    box,
    sessions.map((steps) => ({ steps })),
  );
  return { box, rule: ruleOf(box.json("replay"), "no-lose-unsaved-work") };
}

test.each(Object.entries(SESSIONS))("what the session shows makes these calls %s", (fate, sessions) => {
  const { refused, undecided } = replayOf(sessions).rule;
  expect({ refused, undecided }).toEqual({
    refused: fate === "refused" ? sessions.length : 0,
    undecided: fate === "undecided" ? sessions.length : 0,
  });
});

test("the cost is a range, and the advice goes by its upper end", () => {
  const quiet = times(60, () => [shell("ls")]);
  expect(replayOf(quiet).rule.recommendation.advice).toBe("enforce");
  const { box, rule } = replayOf([...quiet, ...times(6, () => [RESET])]);
  expect(rule).toMatchObject({ sessions: 0, atMost: { refused: 6, sessions: 6 } });
  expect(rule.recommendation.advice).toBe("observe");
  expect(unwrapped(box.run(["replay"]).stdout)).toContain("It would interrupt 0 to 6 of 66 sessions");
});
