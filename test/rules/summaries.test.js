import { describe, expect, it } from "vitest";
import { actionsOf } from "../../src/shell/actions.ts";
import { outputTextOf } from "../../src/step/output.ts";
import { sketchOf } from "../../src/step/sketch.ts";
import { statusesOf } from "../../src/step/status.ts";
import { SUMMARIES } from "../../src/step/summaries.ts";

/** What is known of the commands of a line that printed this, by their program and first argument. */
function statuses(command, output, outcome = "ok") {
  const actions = actionsOf([{ kind: "shell", command }], { cwd: "/app", home: "/home/dev" });
  const known = statusesOf(sketchOf(actions), outcome, outputTextOf(output));
  return actions.map((action) => known.get(action.command.index));
}

describe("the table of summaries", () => {
  const cases = SUMMARIES.flatMap(({ runs, examples, checks }) =>
    examples.flatMap((output, at) => (output ? { runs, checks, output, status: at ? "failed" : "ok" } : [])),
  );

  it("reads each example for each command that prints it", () => {
    for (const { runs, output, status } of cases) {
      for (const run of runs)
        expect.soft(statuses(`${run} | tail`, output)[0], `${run}: ${output}`).toBe(status);
    }
  });

  it("reads it behind a task of that kind too, with a task's prefix and in colour", () => {
    for (const { checks, output, status } of cases.filter(({ checks }) => checks && checks !== "any")) {
      const dressed = `\u001b[1m[web:${checks}]\u001b[0m ${output}`;
      expect.soft(statuses(`mise run ${checks} | tail`, dressed)[0], output).toBe(status);
    }
  });
});

describe("a line with several checks", () => {
  it("gives each summary to the command that printed it", () => {
    const line = "npm run lint | tail; npm test | tail";
    const tests = "Tests:       4 passed, 4 total";
    expect(statuses(line, `✖ 1 problem (1 error, 0 warnings)\n${tests}`)).toEqual([
      "failed",
      undefined,
      "ok",
      "ok",
    ]);
    expect(statuses(line, tests)).toEqual([undefined, undefined, "ok", "ok"]);
  });

  it("knows nothing of two runs when one of them failed", () => {
    const known = statuses("pytest a | tail; pytest b | tail", "1 failed in 0.1s\n2 passed in 0.1s");
    expect([known[0], known[2]]).toEqual([undefined, undefined]);
  });

  it("knows that a program which is not there has failed", () => {
    expect(statuses("python -m pytest | tail", "bash: line 1: python: command not found")).toEqual([
      "failed",
      "failed",
      "ok",
    ]);
    expect(statuses("pytest | tail", "zsh: command not found: nvm")).toEqual([undefined, "ok"]);
  });

  it("takes a real status over a summary", () => {
    expect(statuses("pytest", "2 passed in 0.1s", "failed")).toEqual(["failed"]);
    expect(statuses("pytest", "1 failed in 0.1s")).toEqual(["ok"]);
  });
});

it.each([
  [{ stdout: "a\r\nb", stderr: "c", interrupted: false }, "a\nb\nc"],
  ["Exit code 1\na", "a"],
  ["Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code 0\nOutput:\na", "a"],
  ['{"chunk_id":"1","exit_code":0,"output":"a\\n\\u001b[1mb"}', "a\nb"],
  ["Command: ls\nDirectory: (root)\nOutput: a\nError: (none)\nExit Code: 0\nSignal: 0", "a"],
  ["a\n<shellId: 3 completed with exit code 0>", "a"],
])("an output is read without its agent's framing (%#)", (output, text) => {
  expect(outputTextOf(output)).toBe(text);
});
