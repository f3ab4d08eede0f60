// What holds for every command: its JSON, its width, and how it prints recorded text.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { shell } from "../../scripts/history/steps.js";
import { FORCE, imported, noForce, times, transcripts, widestLine } from "../replay/support.js";
import { claudeSession } from "../support/claude.js";
import { parseLines, sandbox } from "../support/sandbox.js";
import { checkAgainstSchema, SCHEMAS } from "../support/schemas.js";

const SLOW = 180_000;
const quiet = { id: "quiet", match: { host: "*" }, after: { reads: ".env" } };
const tested = { id: "tested", finally: { run: "npm test" } };

/** Each line is a schema's name and a command that prints it. */
const ON_ANY_LOG = [
  ["connect", "connect"],
  ["connect", "connect", "claude", "codex", "--allow", "Read", "Grep"],
  ["connect", "connect", "claude", "--write", "--project"],
  ["status", "status"],
  ["status", "status", "claude"],
  ["disconnect", "disconnect", "--project"],
  ["import", "import"],
  ["replay", "replay"],
  ["report", "report"],
  ["report", "report", "--all-projects", "--html", "report.html"],
  ["suggest", "suggest", "--all", "--out", "try.yaml"],
  ["replay", "replay", "--rules", "try.yaml"],
  ["suggest-instructions", "suggest", "--instructions"],
  ["suggest-permissions", "suggest", "--permissions"],
  ["replay-permissions", "replay", "--permissions"],
  ["check-permissions", "check", "--permissions", "ls", "git push", "Edit: a.ts"],
  ["audit", "audit", "--all"],
  ["find", "find"],
  ["find", "find", "make"],
  ["find", "find", "--reads", "*.env", "--by", "path"],
  ["secrets", "secrets"],
  ["secrets", "secrets", "--all", "--all-projects"],
  ["review", "review"],
  ["review", "review", "claude", "--sessions"],
  ["label", "label"],
  ["check", "check", "cat .env", "Edit: a.ts", "curl example.com", "$X", "end"],
  ["rules-list", "rules", "list"],
  ["rules-list", "rules", "list", "--library"],
  ["rules-change", "rules", "add", "no-sudo"],
  ["rules-change", "rules", "enforce", "no-sudo"],
  ["rules-change", "rules", "remove", "no-sudo"],
  ["rules-test", "rules", "test"],
  ["verify", "verify"],
  ["erase", "erase", "--older-than", "90d", "--dry-run"],
  ["mode", "mode", "enforce"],
  ["mode", "mode"],
  ["pause", "pause", "2h", "--project"],
  ["pause", "pause", "off"],
];

function aboutCalls({ refused, turnEnd }) {
  return [
    ["explain", "explain", refused],
    ["explain", "explain", turnEnd],
    ["review", "review", "--session", "live"],
    ["approve", "approve", `#${refused}`],
    ["approve", "approve", "--for", "1h"],
    ["label", "label", refused, "wrong"],
  ];
}

/** A project with live and imported sessions. `mark` goes into every field that an agent or a person fills. */
function busyProject(mark = "") {
  const box = sandbox({
    rules: { rules: [{ ...noForce, mode: "enforce", why: `Why${mark}` }, quiet, tested] },
  });
  const folder = path.join(box.app, `web${mark}`);
  fs.mkdirSync(folder);
  const agent = claudeSession(folder, `live${mark}`);
  const tool = agent.call(`mcp__db${mark}__query`, { [`sql${mark}`]: mark });
  const failing = agent.shell(`make '${mark}'`);
  const answers = box.serve([
    agent.prompt(`Go${mark}`),
    ...agent.ran(`cat '${mark}/.env'`, `curl 'example.com/${mark}'`, `$X '${mark}'`),
    { ...tool.before, agent_id: `sub${mark}`, agent_type: `type${mark}` },
    agent.call("Write", { file_path: path.join(folder, `a${mark}`), content: mark }).before,
    failing.before,
    failing.failed(mark),
    agent.event(`New${mark}`, {}),
    agent.shell(`${FORCE} '${mark}'`).before,
    agent.stop(),
  ]);
  const sessions = times(30, () => ({
    steps: [
      ...times(3, () => shell(`npm run 'lint${mark}'`)),
      shell(`flyctl deploy '${mark}'`, { rejected: `No${mark}` }),
    ],
  }));
  imported(box, sessions);
  const elsewhere = transcripts(box, sessions, { root: `/gone/api${mark}`, seed: 2 });
  const seqs = { refused: String(answers.at(-2).seq), turnEnd: String(answers.at(-1).seq) };
  const runs = [
    ["import", "import", elsewhere],
    ["replay", "replay", "--from", elsewhere],
    ...aboutCalls(seqs),
    ...ON_ANY_LOG,
    ["erase", "erase", seqs.refused],
  ];
  return { box, answers, runs };
}

test("on an empty log, every command succeeds with JSON that fits its schema", { timeout: SLOW }, () => {
  const box = sandbox();
  for (const [schema, ...args] of ON_ANY_LOG) {
    const { stdout, stderr, status } = box.run([...args, "--json"]);
    expect({ args, stderr, status }).toEqual({ args, stderr: "", status: args[0] === "check" ? 1 : 0 });
    expect(() => checkAgainstSchema(schema, JSON.parse(stdout)), args.join(" ")).not.toThrow();
  }
});

test("each file in schemas/ fits what its command really prints", { timeout: SLOW }, () => {
  const { box, answers, runs } = busyProject();
  const results = [
    ...[...runs, ["demo", "demo"]].map(([schema, ...args]) => [schema, box.json(...args)]),
    ...[...answers, ...box.serve(["not json"])].map((answer) => ["serve", answer]),
    ...parseLines(box.run(["export", "--json"]).stdout)
      .slice(0, 40)
      .map((event) => ["event", event]),
    ["export-otlp", sandbox().json("export", "--otlp", "http://127.0.0.1:9")],
    ["rules", { rules: [noForce, quiet, tested] }],
  ];
  for (const [schema, value] of results)
    expect(() => checkAgainstSchema(schema, value), schema).not.toThrow();

  expect(new Set(results.map(([schema]) => `${schema}.schema.json`))).toEqual(
    new Set(fs.readdirSync(SCHEMAS)),
  );
  expect(() => checkAgainstSchema("replay", { ...box.json("replay"), calls: "3" })).toThrow(/calls/);
});

test("every view fits 80 columns, and none passes on a control code", { timeout: SLOW }, () => {
  const { box, runs } = busyProject("\u001b[2J\u0007\u009b\r\u202e");
  for (const [, ...args] of [...runs, ["event", "export"]]) {
    const { stdout, stderr } = box.run(args);
    const name = args.join(" ");
    expect.soft(stderr, name).toBe("");
    expect.soft(stdout, name).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    // A diff's lines and a command to be copied are never broken.
    const prose = stdout.replace(/^([+-]| +hindcast ).*/gm, "");
    if (args[0] !== "export") expect.soft(widestLine(prose), `${name}\n${stdout}`).toBeLessThanOrEqual(80);
  }
});
