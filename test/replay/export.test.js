import fs from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { edit, prompt, shell, tool } from "../../scripts/history/steps.js";
import { claudeSession } from "../support/claude.js";
import { parseLines, repository } from "../support/sandbox.js";
import { FORCE, imported, noForce, outputOf, PATIENTLY, ruleOf, testedPushes, withRules } from "./support.js";

const PRIVATE = "Marzipan";
const RULES = [
  noForce,
  testedPushes,
  { id: "no-seeds", match: { writes: "db/**" } },
  { id: "no-todo", match: { writes: "src/**", content: `*${PRIVATE}*` } },
  { id: "no-wip", match: { message: "*WIP*" } },
  { id: "no-drop", match: { tool: "mcp__db__*", input: { sql: "DROP *" } } },
];
const STEPS = [
  prompt(`Add ${PRIVATE}`),
  edit("src/a.ts", { before: `old ${PRIVATE}`, after: PRIVATE }),
  shell("npm test", { output: PRIVATE }),
  shell(`cat > db/a.sql <<'EOF'\n${PRIVATE}\nEOF\n${FORCE}`),
  shell(`echo ${PRIVATE} >> db/b.sql; printf '%s\\n' "${PRIVATE}" | tee notes.txt`),
  shell(`git commit -m "$(cat <<'EOF'\nTitle\n\nWIP\nEOF\n)"`, { rejected: PRIVATE }),
  shell(`bash -c 'echo ${PRIVATE} > notes.txt'`),
  shell(`python3 - <<EOF\nopen("db/c.sql", "w").write("${PRIVATE}")\nEOF`),
  tool("mcp__db__query", { sql: "DROP TABLE tides", description: PRIVATE }),
];

test("a lean export holds no prompt, output or file content, and replays the same or undecided", () => {
  const box = withRules(...RULES);
  imported(box, [{ steps: STEPS }, { agent: "codex", steps: STEPS.slice(0, -1) }]);
  const agent = claudeSession(box.app);
  const calls = [
    agent.call("Write", { file_path: `${box.app}/db/d.sql`, content: PRIVATE }),
    agent.call("PowerShell", { command: `$text = @"\n${PRIVATE}\n"@` }),
    agent.call("PowerShell", { command: `"${PRIVATE}" | Out-File notes.txt` }),
    agent.call("Task", { prompt: PRIVATE }),
  ];
  box.serve([
    agent.prompt(PRIVATE),
    ...calls.flatMap((call) => [call.before, call.ok(PRIVATE)]),
    agent.event("Stop", { last_assistant_message: PRIVATE }),
  ]);

  const { stdout, stderr } = box.run(["export", "--lean"]);
  expect(stdout).not.toContain(PRIVATE);
  expect(stderr).toMatch(/no-todo, no-wip and no-drop/);

  const full = box.json("replay");
  const lean = box.json("replay", "--from", box.write("../lean.jsonl", stdout));
  expect(lean.calls).toBe(full.calls);
  const refused = (result) => RULES.map(({ id }) => ruleOf(result, id).refused);
  expect(refused(full)).toEqual([2, 0, 7, 2, 2, 1]);
  expect(refused(lean)).toEqual([2, 0, 5, 0, 2, 1]);
  expect(ruleOf(lean, "no-seeds").undecided).toBeGreaterThanOrEqual(2);
  expect(ruleOf(lean, "no-todo").undecided).toBeGreaterThanOrEqual(2);
});

test("a gzipped export is the same export, and replays", () => {
  const box = withRules(noForce);
  imported(box, [{ steps: [shell(FORCE), shell("ls")] }]);
  const packed = box.run(["export", "--gzip"], { encoding: "buffer" }).stdout;
  expect(gunzipSync(packed).toString()).toBe(box.run(["export"]).stdout);
  fs.writeFileSync(`${box.home}/mine.jsonl.gz`, packed);
  expect(box.json("replay", "--from", "../mine.jsonl.gz")).toMatchObject({ calls: 2, refused: 1 });
});

test("report gives tokens by model, from a lean export too", () => {
  const box = withRules(noForce);
  const paths = ["claude", "codex"].map((agent) => `${repository}/corpus/payloads/${agent}/transcript.jsonl`);
  box.json("import", ...paths, "--into", ".");
  const { byModel, byAgent } = box.json("report");
  expect(byModel.map(({ model }) => model).sort()).toEqual([
    expect.stringMatching(/^claude/),
    expect.stringMatching(/^gpt/),
  ]);
  expect(new Set(byModel.map(({ tokens }) => tokens))).toEqual(new Set(byAgent.map(({ tokens }) => tokens)));
  const lean = box.write("../lean.jsonl", box.run(["export", "--lean"]).stdout);
  expect(box.json("report", "--from", lean).byModel).toEqual(byModel);
});

test("--after resumes from a seq, and --follow then prints each new event once", async () => {
  const box = withRules(noForce);
  const agent = claudeSession(box.app);
  box.serve(agent.ran("ls", "pwd"));
  const { seq } = box.events().at(-3);
  const output = outputOf(box.start(["export", "--after", String(seq), "--follow"]));
  await expect.poll(output, PATIENTLY).toContain("pwd");
  box.serve(agent.ran("date"));

  const later = box.events().filter((event) => event.seq > seq);
  await expect.poll(() => parseLines(output()), PATIENTLY).toEqual(later);
  expect(box.run(["export", "--after", "3", "--all-projects"]).status).toBe(2);
});
