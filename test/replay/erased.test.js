import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { FORCE, noForce, ruleOf, withRules } from "./support.js";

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
