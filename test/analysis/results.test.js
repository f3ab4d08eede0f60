import * as Schema from "effect/Schema";
import { expect, test } from "vitest";
import { shell } from "../../scripts/history/steps.js";
import { claudeSession } from "../support/claude.js";
import { FORCE, imported, noForce, ruleOf, withRules } from "./support.js";

test("every JSON result fits its published schema, and has no key that the schema lacks", async () => {
  const box = withRules(noForce, { id: "quiet", match: { host: "*" }, after: { reads: ".env" } });
  const agent = claudeSession(box.app);
  const answers = box.serve([
    agent.prompt("Go"),
    ...agent.ran("cat .env", "ls; curl example.com", "$X"),
    agent.stop(),
  ]);
  imported(box, [{ steps: [shell(FORCE, { rejected: "No." }), shell("make", { rejected: true })] }]);
  box.write("next.yaml", { rules: [{ id: "no-make", match: { run: "make" } }] });
  const seq = String(answers[3].seq);

  const runs = [
    ["label", seq, "right"],
    ["label"],
    ["replay", "--rules", "next.yaml"],
    ["report"],
    ["review"],
    ["review", "--sessions"],
    ["explain", seq],
    ["explain", String(answers.at(-1).seq)],
    ["mode", "enforce"],
  ];
  for (const [name, ...args] of runs) {
    const { published } = await import(`../../src/analysis/${name}.schema.ts`);
    const result = box.json(name, ...args);
    expect(Schema.decodeUnknownSync(published[name], { onExcessProperty: "error" })(result)).toEqual(result);
  }
});

test("an erased call is undecided in every view, and its text is in none", () => {
  const box = withRules(noForce);
  const [{ seq }] = box.serve(claudeSession(box.app).ran(FORCE));
  box.json("label", String(seq), "right");
  box.json("erase", String(seq));

  expect(ruleOf(box.json("replay"), "no-force")).toMatchObject({ refused: 0, undecided: 1 });
  expect(box.json("replay").labels.lostRight).toBe(0);
  for (const args of [["replay"], ["review"], ["explain", String(seq)]]) {
    const { stdout } = box.run(args);
    expect(stdout).toContain("(erased)");
    expect(stdout).not.toContain("origin topic");
  }
});
