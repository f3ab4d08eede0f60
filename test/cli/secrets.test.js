import { expect, test } from "vitest";
import { Log } from "../../src/log/log.ts";
import { claudeSession } from "../support/claude.js";
import { everythingIn, logFile } from "../support/log.js";
import { sandbox } from "../support/sandbox.js";
import { checkAgainstSchema } from "../support/schemas.js";
import { secretMaker } from "../support/secrets.js";

const fill = secretMaker(21);
const [github, stripe, npm, signing] = ["ghp_<a36>", "sk_live_<a24>", "npm_<a36>", "<a32>"].map(fill);
const both = (call, output) => [call.before, call.ok(output)];
const summary = ({ kind, knownBy, name, file, sightings }) =>
  [knownBy, kind, name, file, ...sightings.map(({ where }) => where)].filter(Boolean).join(" ");

function jwtOf(claims) {
  const part = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  return `${part({ alg: "HS256" })}.${part(claims)}.${fill("<a43>")}`;
}

test("lists each secret once, known shapes first, with where it came from and never its value", () => {
  const box = sandbox();
  const agent = claudeSession(box.app);
  box.serve([
    agent.prompt(`use ${github} for the release`),
    ...agent.ran(`GH_TOKEN=${github} gh release create v1`),
    ...both(agent.shell("cat .env"), `PORT=3000\nSTRIPE_KEY=${stripe}\nSIGNING=${signing}\n`),
    ...both(
      agent.shell("./show"),
      `${"a line of filler\n".repeat(300)}${npm}\n${"more of it\n".repeat(300)}${signing}`,
    ),
  ]);
  const result = box.json("secrets");
  checkAgainstSchema("secrets", result);
  expect(result.secrets.map(summary).sort()).toEqual([
    "guess secret SIGNING .env output output",
    "shape github_token GH_TOKEN prompt input",
    "shape npm_token output",
    "shape stripe_key STRIPE_KEY .env output",
  ]);
  expect(result.secrets.at(-1).knownBy).toBe("guess");
  const { stdout } = box.run(["secrets"]);
  expect(stdout).toContain("Rotate 3 secrets");
  for (const value of [github, stripe, npm, signing])
    expect(stdout + JSON.stringify(result)).not.toContain(value.slice(-12));

  box.run(["erase", "--secret"], { input: `${github}\n${stripe}\n` });
  expect(box.json("secrets").secrets.map(({ kind }) => kind)).toEqual(["npm_token", "secret"]);
});

test("examples, fixtures, expired tokens and markers are not to be rotated", () => {
  const box = sandbox();
  const agent = claudeSession(box.app);
  box.serve([
    ...both(
      agent.shell("cat README"),
      `AKIAIOSFODNN7${"EXAMPLE"} postgres://app:${signing}@localhost/app TOKEN=[REDACTED]`,
    ),
    ...both(agent.call("Read", { file_path: `${box.app}/src/auth.test.ts` }), `const token = "${github}";`),
    ...both(agent.shell("npm test"), `expected ${github}`),
    ...both(agent.shell("grep -rn npm_ ."), `./test/fixtures/npmrc.txt:1:${npm}`),
    ...both(agent.shell("./login"), `${jwtOf({ exp: 1e9 })}\n${jwtOf({ role: "anon" })}`),
    agent.call("Write", { file_path: `${box.app}/src/seed.ts`, content: 'password: "hunter2"' }).before,
    agent.prompt("I tried DB_PASSWORD=password1234"),
    ...both(agent.shell("curl localhost"), `<meta name="csrf-token" content="${fill("<a40>")}">`),
    ...both(
      agent.shell("git credential fill"),
      "fatal: could not read Username for 'https://%C3%A9xample.com'",
    ),
    agent.prompt("what is REDACTED_github_token_3f9a1c0b7d52?"),
  ]);
  const { secrets, dismissedSecrets } = box.json("secrets", "--all");
  expect(secrets).toEqual([]);
  expect(dismissedSecrets.map(({ dismissal }) => dismissal).sort()).toEqual([
    "example",
    "example",
    "example",
    "example",
    "expired",
    "fixture",
    "fixture",
    "made-up",
  ]);
});

test("names the agent's transcript for as long as it holds the secret", () => {
  const box = sandbox();
  const record = { type: "user", uuid: "u1", sessionId: "s1-0123456", cwd: box.app, timestamp: new Date() };
  const write = (content) =>
    box.write(
      "../.claude/projects/app/s1-0123456.jsonl",
      `${JSON.stringify({ ...record, message: { role: "user", content } })}\n`,
    );
  const file = write(`use ${github}`);
  expect(box.json("secrets", "--from", file).secrets[0].transcripts).toEqual([file]);
  box.run(["import"]);
  expect(box.json("secrets").secrets[0].transcripts).toEqual([file]);
  write("use the token");
  expect(box.json("secrets").secrets[0].transcripts).toEqual([]);
});

test("finds what an older release stored in clear, and its command erases that", () => {
  const box = sandbox();
  box.serve([claudeSession(box.app).prompt("go")]);
  const log = new Log(logFile(box), 1000);
  const common = { time: Date.now(), source: "imported", mode: "observe", agent: "claude", session: "old" };
  const ran = (command, output, secrets) => {
    const payload = { tool_name: "Bash", tool_input: { command } };
    const { seq } = log.append({
      ...common,
      kind: "call",
      inputKey: command,
      facts: { cwd: box.app },
      payload,
    });
    const result = { tool_name: "Bash", tool_response: output };
    return log.append({
      ...common,
      kind: "result",
      about: seq,
      outcome: "ok",
      facts: { secrets },
      payload: result,
    }).seq;
  };
  const clear = log.write(() => {
    ran("ls", "README.md\n".repeat(200));
    ran("./show", "GH_TOKEN=REDACTED_github_token_3f9a1c0b7d52", ["3f9a1c0b7d52"]);
    return [ran("printenv DB_PASSWORD", `${signing}\n`), ran("./show again", `using ${signing}`)];
  });
  log.close();

  for (const _run of ["reading the log", "from the cache"]) {
    const result = box.json("secrets");
    expect(result.secrets.map(summary)).toEqual([
      "shape github_token GH_TOKEN output",
      "guess credential DB_PASSWORD output output",
    ]);
    expect(result.storedInClear).toEqual([
      { project: "app", seqs: clear, erase: `hindcast erase ${clear.join(" ")}` },
    ]);
    expect(JSON.stringify(result)).not.toContain(signing);
  }
  expect(box.run(["secrets"]).stdout).toContain(`hindcast erase ${clear.join(" ")}`);
  box.run(["erase", ...clear.map(String)]);
  expect(box.json("secrets").storedInClear).toEqual([]);
  expect(everythingIn(box.dir)).not.toContain(signing);
});

test("the hook tells the person once of a known shape, and tells the model nothing", () => {
  const box = sandbox();
  const [one, two] = ["s1", "s2"].map((id) => claudeSession(box.app, id));
  const reply = JSON.parse(box.hook(one.shell("cat .env").ok(`GH_TOKEN=${github}`)).stdout);
  expect(reply).toEqual({ systemMessage: expect.stringContaining("github token GH_TOKEN") });
  const answers = box.serve([
    two.prompt(`use ${github}`),
    two.shell("cat .env").ok(`SIGNING=${signing}`),
    two.call("Read", { file_path: `${box.app}/test/keys.js` }).ok(npm),
    two.prompt(`use ${stripe}`),
  ]);
  expect(answers.map(({ notice }) => notice)).toEqual([
    undefined,
    undefined,
    undefined,
    expect.stringContaining("stripe key"),
  ]);
});
