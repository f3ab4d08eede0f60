import stringWidth from "string-width";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";

const WORDS = ["Fix the tide table. ", "潮見表の誤りを直しました", "조수 표 수정 ", "🌊👩‍🔬e\u0301"];

test("lines are fitted to the terminal by columns, in any script", () => {
  const box = sandbox();
  const agent = claudeSession(box.app);
  box.serve(
    WORDS.flatMap((words) => [
      agent.prompt(words.repeat(30)),
      agent.shell(`git commit -m "${words.repeat(30)}"`).before,
    ]),
  );
  const widths = (text) => text.split("\n").map((line) => stringWidth(line));

  const review = box.run(["review"]).stdout;
  expect(review.match(/…$/gm)).toHaveLength(2 * WORDS.length);
  expect(Math.max(...widths(review))).toBe(80);

  const japanese = box.events().filter(({ kind }) => kind === "call")[1];
  const explained = box.run(["explain", `${japanese.seq}`]).stdout;
  expect(Math.max(...widths(explained))).toBeLessThanOrEqual(80);
  expect(explained.replace(/\s/g, "")).toContain(WORDS[1].repeat(30));
});
