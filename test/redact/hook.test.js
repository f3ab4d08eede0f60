import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { plantedSecrets } from "../support/secrets.js";

test("no planted secret is recorded, from a command or from its output", () => {
  const box = sandbox();
  const planted = plantedSecrets(5);
  const call = (id, fields) => ({
    session_id: "s1",
    cwd: box.app,
    tool_name: "Bash",
    tool_use_id: id,
    ...fields,
  });
  box.serve(
    planted.flatMap(({ text }, i) => [
      call(`in${i}`, { hook_event_name: "PreToolUse", tool_input: { command: text } }),
      call(`out${i}`, {
        hook_event_name: "PostToolUse",
        tool_input: { command: "make" },
        tool_response: { stdout: text, stderr: "" },
      }),
    ]),
  );
  const events = box.events().map((event) => JSON.stringify(event));
  expect(events.filter((event) => event.includes("REDACTED_")).length).toBe(planted.length * 2);
  const exported = events.join("\n");
  expect(planted.filter(({ secret }) => exported.includes(secret))).toEqual([]);
});
