import { describe, expect, it } from "vitest";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";
import * as groups from "./scenarios.js";

function callOf(step, agent, folder) {
  if (step.sh) return agent.shell(step.sh);
  return agent.call(step.tool, { ...(step.file && { file_path: `${folder}/${step.file}` }), ...step.input });
}

/** Each scenario has a project of its own, so that one `serve` plays them all. */
function linesOf({ rule, mode, steps, answer = "deny" }, id, box) {
  const folder = `${box.home}/${id}`;
  box.write(`${folder}/.git/HEAD`, "ref: refs/heads/topic\n");
  box.write(`${folder}/hindcast.yaml`, { rules: [{ id, mode, ...rule }] });
  const lines = steps.map(() => []);
  steps.forEach((step, at) => {
    const agent = claudeSession(folder, `${id}-${step.session ?? "main"}`);
    if (step.prompt) return void lines[at].unshift({ payload: agent.prompt(step.prompt) });
    const call = step.turnEnd ? undefined : callOf(step, agent, folder);
    const by = step.subagent && { agent_id: `a-${step.subagent}`, agent_type: step.subagent };
    const expected = { fires: step.fires === true, answer: mode && step.fires ? answer : "pass" };
    lines[at].unshift({ id, step, expected, payload: { ...(call?.before ?? agent.stop()), ...by } });
    if (!call || expected.answer === "deny" || step.result === "none") return;
    const payload = step.result === "failed" ? call.failed(step.output) : call.ok(step.output);
    lines[at + (step.finishesAfter ?? 0)].push({ payload: { ...payload, ...by } });
  });
  return lines.flat();
}

describe.each(Object.entries(groups))("%s", (_, scenarios) => {
  it("are judged as the language says, live and in replay", () => {
    const box = sandbox();
    const named = scenarios.map((scenario) => [scenario.name.replace(/\W+/g, "-"), scenario]);
    const lines = named.flatMap(([id, scenario]) => linesOf(scenario, id, box));
    const answers = box.serve(lines.map((line) => line.payload));
    lines.forEach(({ id, step, expected }, at) => {
      if (!step) return;
      const { fired, answer } = answers[at];
      const label = `${id}: ${JSON.stringify(step).slice(0, 200)}`;
      expect.soft({ fires: fired.includes(id), answer }, label).toEqual(expected);
    });

    const { rules } = box.json("replay", "--all-projects");
    for (const [id, { steps }] of named) {
      const count = (test) => steps.filter(test).length;
      expect
        .soft(
          rules.find((rule) => rule.id === id),
          id,
        )
        .toMatchObject({
          refused: count((step) => step.fires && !step.turnEnd),
          sentBack: count((step) => step.fires && step.turnEnd),
          undecided: count((step) => step.undecided && !step.turnEnd),
        });
    }
  });
});
