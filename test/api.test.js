import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeSession } from "./support/claude.js";
import { repository, sandbox } from "./support/sandbox.js";

/** Runs a module in a project that has hindcast and Effect installed. */
function runModule(box, source) {
  fs.mkdirSync(path.join(box.app, "node_modules"), { recursive: true });
  fs.symlinkSync(repository, path.join(box.app, "node_modules/hindcast"));
  fs.symlinkSync(path.join(repository, "node_modules/effect"), path.join(box.app, "node_modules/effect"));
  const { stdout, stderr } = spawnSync(process.execPath, [box.write("main.mjs", source)], {
    cwd: box.app,
    env: box.env,
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  return stdout.trim();
}

const EXAMPLES = [
  ...fs.readFileSync(path.join(repository, "docs/api.md"), "utf8").matchAll(/```[jt]s\n([^]*?)```/g),
].map((match) => match[1]);

test("the manual's examples run", () => {
  expect(runModule(sandbox(), EXAMPLES[0])).toBe("deny [ 'no-force-push' ] 1 of 1");
  expect(runModule(sandbox(), `${EXAMPLES[1]}\nconsole.log(await Effect.runPromise(refused));`)).toBe("0");
});

test("a method gives what its command prints, and bad input is a HindcastError", () => {
  const box = sandbox();
  box.serve(claudeSession(box.app).ran("ls", "git push -f"));
  const printed = runModule(
    box,
    `import { createHindcast, HindcastError } from "hindcast";
    const hindcast = createHindcast();
    const failure = await hindcast.replay({ rules: "missing.yaml" }).catch((error) => error);
    console.log(JSON.stringify([await hindcast.report(), await hindcast.verify(), failure instanceof HindcastError]));`,
  );
  expect(JSON.parse(printed)).toEqual([box.json("report"), box.json("verify"), true]);
});

/** Calls methods in one process, and gives each one's result, or the message of its `HindcastError`. */
function outcomes(box, ...calls) {
  const source = `import { createHindcast, HindcastError } from "hindcast";
    const hindcast = createHindcast();
    const outcomes = [];
    for (const [method, options] of ${JSON.stringify(calls)}) {
      try {
        outcomes.push(await hindcast[method](options));
      } catch (error) {
        if (!(error instanceof HindcastError)) throw error;
        outcomes.push(error.message);
      }
    }
    console.log(JSON.stringify(outcomes));`;
  return JSON.parse(runModule(box, source));
}

test("options are checked before anything changes", () => {
  const box = sandbox();
  box.serve(claudeSession(box.app).ran("ls"));
  const before = [box.json("mode"), box.json("verify")];
  expect(
    outcomes(
      box,
      ["mode", { mode: "enforced" }],
      ["erase", { olderThan: "2100-01-01", dryrun: true }],
      ["erase", { olderThan: "2100-01-01", dryRun: "yes" }],
      ["label", { judgement: "right" }],
      ["review", { last: -1 }],
      ["replay", "30d"],
      ["openRecorder", { mode: "block" }],
    ),
  ).toEqual([
    expect.stringMatching(/^Invalid value for the option `mode`: expected .*"enforce"/),
    "There is no option `dryrun`; did you mean `dryRun`?",
    "Invalid value for the option `dryRun`: expected boolean.",
    "The option `seq` is missing.",
    "Invalid value for the option `last`: expected a whole number, 0 or more.",
    "The options must be an object.",
    expect.stringContaining("`mode`"),
  ]);
  expect([box.json("mode"), box.json("verify")]).toEqual(before);
});

test("every flag is an option, with the effect that it has on the command line", () => {
  const box = sandbox();
  box.serve(claudeSession(box.app).ran("ls", "git push -f"));
  box.write("next.yaml", "rules: [{ id: no-ls, match: { run: ls } }]\n");
  const [gated, connection, , mode, demo] = outcomes(
    box,
    ["replay", { rules: "next.yaml", maxNewlyRefused: 0, html: "page.html", json: true }],
    ["connect", { agents: "claude", enforce: true, allow: "Read,Grep" }],
    ["setRuleMode", { ids: ["no-sudo"], mode: "enforce", user: true }],
    ["mode", { mode: "enforce", yes: true }],
    ["demo"],
  );
  expect(gated.failedGates).toEqual(["1 call is newly refused; the budget is 0."]);
  expect(fs.existsSync(path.join(box.app, "page.html"))).toBe(true);
  expect(connection.next[0].command).toContain("--enforce --allow Read --allow Grep");
  expect(box.json("rules", "list", "no-sudo").rules[0]).toMatchObject({ scope: "user", mode: "enforce" });
  expect(mode).toEqual(box.json("mode", "enforce"));
  expect(demo.live.at(-1).answer).toBe("deny");
});

test("warnings are in the result, and the library prints nothing", () => {
  const box = sandbox();
  box.write("hindcast.yaml", "redact: [ACME-\\d+]\n");
  const [listed] = outcomes(box, ["listRules"]);
  expect(listed.warnings).toEqual([expect.stringContaining("`redact` in")]);
  const { stdout, stderr } = box.run(["rules", "list", "--json"]);
  expect([JSON.parse(stdout), stderr]).toEqual([listed, `hindcast: ${listed.warnings[0]}\n`]);
});

/** Every file in the sandbox with its contents. Of a log, `verify` stands for the contents; caches are left out. */
function snapshot(box) {
  const names = fs.readdirSync(box.home, { recursive: true });
  const kept = names.filter((name) => !/node_modules|main\.mjs|cache|parsed|\.db/.test(name)).sort();
  const contentsOf = (file) => (fs.lstatSync(file).isFile() ? fs.readFileSync(file, "utf8") : "");
  return [kept.map((name) => [name, contentsOf(path.join(box.home, name))]), box.json("verify")];
}

test("a call that fails changes nothing, whichever method it is", () => {
  const box = sandbox({ rules: "use: [recommended]\n" });
  const [ran] = box.serve(claudeSession(box.app).ran("ls"));
  const theirs = {
    "README.md": "# My project\n",
    "package.json": "{}\n",
    ".semgrep.yml": "rules:\n  - { id: a, pattern: b }\n",
    "web/hindcast.yaml": "use: [no-sudo]\n",
    "index.html": "<!doctype html>\n",
  };
  for (const [name, text] of Object.entries(theirs)) box.write(name, text);
  box.write("locked.yaml", "use: [no-sudo]\n");
  fs.chmodSync(path.join(box.app, "locked.yaml"), 0o444);
  fs.symlinkSync("hindcast.yaml", path.join(box.app, "link.yaml"));
  box.write(path.join(box.home, ".codex/hooks.json"), "{ broken");
  const calls = [
    ...[...Object.keys(theirs), "link.yaml", "locked.yaml"].map((out) => ["suggest", { out }]),
    ...["replay", "report", "demo"].map((method) => [method, { html: "index.html" }]),
    ["replay", { html: "new.html", rules: "missing.yaml" }],
    ["addRules", { ids: ["no-sudo", "no-such-rule"] }],
    ["addRules", { from: ".semgrep.yml", user: true }],
    ["setRuleMode", { ids: ["no-sudo", "no-such-rule"], mode: "enforce" }],
    ["connect", { agents: ["claude", "nobody"], write: true, mode: "enforce" }],
    ["connect", { agents: ["claude", "codex"], write: true, mode: "enforce" }],
    ["connect", { agents: ["claude"], write: true, project: true, allow: ["no such tool"] }],
    ["disconnect", { agents: ["codex"] }],
    ["mode", { mode: "off", project: true, unset: true }],
    ["erase", { seqs: [ran.seq, 9999] }],
    ["label", { seq: 9999, judgement: "right" }],
    ["approve", { seq: ran.seq }],
    ["importHistory", { paths: [path.join(repository, "corpus/demo"), "missing"] }],
    ["importHistory", { paths: [path.join(repository, "corpus/demo")], into: "missing" }],
  ];
  const before = snapshot(box);
  const failures = outcomes(box, ...calls);
  expect(calls.filter((_, index) => typeof failures[index] !== "string")).toEqual([]);
  expect(snapshot(box)).toEqual(before);
});

test("every method refuses an option that it does not have", () => {
  const source = `import { createHindcast, HindcastError } from "hindcast";
    for (const [name, method] of Object.entries(createHindcast())) {
      const failure = await (async () => method({ bogus: 1 }))().catch((error) => error);
      if (!(failure instanceof HindcastError && failure.message.includes("bogus"))) console.log(name);
    }`;
  expect(runModule(sandbox(), source)).toBe("");
});
