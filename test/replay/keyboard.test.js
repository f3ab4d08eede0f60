import { spawn, spawnSync } from "node:child_process";
import { quote } from "shell-quote";
import { describe, expect, onTestFinished, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { program } from "../support/sandbox.js";
import { FORCE, noForce, outputOf, PATIENTLY, times, withRules } from "./support.js";

// util-linux's `script` lends the program a terminal. The BSD one takes other arguments.
const hasScript = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux");

/** Types the keys once the question shows, and gives all output once the program has ended. */
async function atTerminal(box, args, question, keys) {
  const line = quote([process.execPath, program, ...args]);
  const child = spawn("script", ["-qec", line, "/dev/null"], {
    cwd: box.app,
    env: { ...box.env, NO_COLOR: "1" },
  });
  onTestFinished(() => child.kill("SIGKILL"));
  const output = outputOf(child);
  const closed = new Promise((resolve) => child.on("close", resolve));
  await expect.poll(output, PATIENTLY).toContain(question);
  child.stdin.write(keys);
  expect(await closed).toBe(0);
  return output();
}

function withIncidents(count) {
  const box = withRules(noForce);
  const answers = box.serve(times(count, (index) => claudeSession(box.app, `s${index}`).shell(FORCE).before));
  return { box, newestFirst: answers.map(({ seq }) => String(seq)).reverse() };
}

describe.runIf(hasScript)("at a terminal", () => {
  test("label walks the incidents, takes keys typed ahead, and keeps what was judged before Ctrl-C", async () => {
    const { box, newestFirst } = withIncidents(4);

    const output = await atTerminal(box, ["label"], "[q]uit", "rbw?ser\u0003");
    expect(output).toContain("What the rules say now");
    expect(output).toContain("Labelled 2 of 4: 1 right, 1 wrong.");
    expect(newestFirst.map((seq) => box.json("explain", seq).label)).toEqual([
      "wrong",
      undefined,
      "right",
      undefined,
    ]);
  });

  test("mode enforce asks first if the rules would have refused something", async () => {
    const { box } = withIncidents(1);

    await atTerminal(box, ["mode", "enforce"], "[y/N]", "\r");
    expect(box.json("mode").mode).toBe("observe");
    await atTerminal(box, ["mode", "enforce"], "[y/N]", "y");
    expect(box.json("mode").mode).toBe("enforce");
  });
});

describe.runIf(hasScript)("erase at a terminal", () => {
  test("shows the cut-off date and asks, unless told --yes", async () => {
    const { box, newestFirst } = withIncidents(2);
    const erased = () => box.json("verify").erased;
    const byAge = ["erase", "--older-than", "2999-01-31"];
    expect(await atTerminal(box, byAge, "Erase them?", "n")).toContain("from before 2999-01-31 00:00");
    expect(erased()).toBe(0);
    await atTerminal(box, ["erase", newestFirst[0], "--yes"], "Erased", "");
    expect(erased()).toBe(1);
    expect(await atTerminal(box, byAge, "Erase them?", "y")).toMatch(/Erasing [█░]+/);
    expect(await atTerminal(box, ["verify"], "is whole", "")).toMatch(/Verifying ░+/);
    expect(erased()).toBe(2);
  });
});
