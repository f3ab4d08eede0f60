import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { AGENTS, agentFor } from "../../src/agents/list.ts";
import { sandbox } from "../support/sandbox.js";
import { corpus, payloadsOf, session, tally } from "./corpus.js";

const filesOf = (agent) =>
  fs
    .readdirSync(path.join(corpus, agent))
    .filter((name) => /(hooks|documented).*\.jsonl$/.test(name))
    .map((name) => `${agent}/${name}`);

const KEYS = AGENTS.map(({ key }) => key);

test.each(KEYS)("every payload of %s is stored as that agent's, and passes", (agent) => {
  const box = sandbox();
  const payloads = filesOf(agent).flatMap((file) => payloadsOf(box, file));
  const answers = box.serve(payloads, "--agent", agent);
  expect(answers.filter(({ answer, seq, error }) => answer !== "pass" || !seq || error)).toEqual([]);
  expect(answers).toHaveLength(payloads.length);
  expect(new Set(box.events().flatMap((event) => event.agent || []))).toEqual(new Set([agent]));
});

/** Its paths are made up, so the page's example of this event has no sign of its agent. */
const isUnmarked = (file, payload) =>
  file === "copilot/documented.jsonl" && payload.hook_event_name === "PreCompact";

test.each(KEYS)("a payload of %s is known without a flag, and under Claude Code's", (agent) => {
  for (const file of filesOf(agent)) {
    for (const payload of payloadsOf({ app: "/home/dev/app" }, file).filter(
      (each) => !isUnmarked(file, each),
    )) {
      const found = [undefined, "claude"].map((flag) => agentFor(payload, flag).key);
      expect(found, JSON.stringify(payload).slice(0, 300)).toEqual([agent, agent]);
    }
  }
});

test("a payload with no sign of its agent goes by the flag, then by its shape", () => {
  const call = { tool_name: "Bash", tool_input: { command: "ls" }, session_id: "s1", cwd: "/app" };
  const named = { ...call, hook_event_name: "PreToolUse" };
  expect(agentFor(named, "codex").key).toBe("codex");
  expect(agentFor(named, undefined).key).toBe("claude");
  expect(agentFor(named, "generic").key).toBe("generic");
  expect(agentFor(call, undefined).key).toBe("generic");
});

// The numbers are counted from the files: calls, how they ended, and output tokens.
test.each([
  ["gemini/hooks.jsonl", session(13, { ok: 11, failed: 2 }, 40)],
  ["copilot/hooks.jsonl", session(18, { ok: 14, failed: 4 }, 0)],
  ["copilot/hooks-pascal.jsonl", session(18, { ok: 14, failed: 4 }, 0)],
  ["opencode/hooks.jsonl", session(14, { ok: 11, failed: 3 }, 40)],
  ["opencode/hooks-ask.jsonl", session(1, { rejected: 1 }, 20)],
  ["opencode/v2-hooks.jsonl", session(13, { ok: 11, failed: 2 }, 40)],
  ["cline/hooks.jsonl", { ...session(15, { ok: 13, failed: 2 }, 0), prompts: 0 }],
  ["cline/plugin-hooks.jsonl", session(15, { ok: 13, failed: 2 }, 40)],
  ["hermes/documented.jsonl", session(1, { ok: 1 }, 20)],
  ["vscode/documented.jsonl", session(1, { ok: 1 }, 0)],
])("%s is read as the session that it was", (file, expected) => {
  const box = sandbox();
  box.serve(payloadsOf(box, file));
  expect(tally(box.events())).toEqual(expected);
});

test("Copilot's events mean the same in both spellings, though one gives no event name", () => {
  const kindsIn = (file) => {
    const box = sandbox();
    box.serve(payloadsOf(box, file));
    return box.events().flatMap(({ kind, agent }) => (agent && kind !== "other" ? kind : []));
  };
  expect(kindsIn("copilot/hooks.jsonl")).toEqual(kindsIn("copilot/hooks-pascal.jsonl"));
});

test("a field of any type, or none, never breaks an adapter or makes it allow a call", () => {
  const samples = AGENTS.flatMap((agent) =>
    filesOf(agent.key).flatMap((file) =>
      payloadsOf({ app: "/app" }, file).map((payload) => ({ agent, payload })),
    ),
  );
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(undefined, "__proto__", "constructor", [null], { toString: 1 }, [{ toString: 1 }]),
  );
  function damage(value, route, replacement) {
    const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
    if (route.length === 0 || keys.length === 0) return replacement;
    const key = keys[route[0] % keys.length];
    return Object.assign(structuredClone(value), { [key]: damage(value[key], route.slice(1), replacement) });
  }
  const route = fc.array(fc.nat(), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(fc.nat(samples.length - 1), route, junk, (index, steps, replacement) => {
      const { agent, payload } = samples[index];
      const damaged = damage(payload, steps, replacement);
      const { tool, input } = agentFor(damaged, agent.key).read(damaged);
      if (tool !== undefined) expect(agent.neutral(tool, input ?? null).tool).toBeTypeOf("string");
      expect(agent.reply({ answer: "pass" }, damaged).stdout).toMatch(/^(\{("answer":"pass")?\}\n)?$/);
    }),
    { seed: 4, numRuns: 5000 },
  );
});
