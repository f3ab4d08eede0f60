import { once } from "node:events";
import fs from "node:fs";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { cacheFile, everythingIn, logFile } from "../support/log.js";
import { sandbox } from "../support/sandbox.js";
import { privateKey } from "../support/secrets.js";

const RULES = {
  rules: [{ id: "quiet", match: { run: "git push" }, after: { run: "unlock" }, mode: "enforce" }],
};
const WORD = "marmalade-lighthouse";

/** A history in which `WORD` stands in a command, in a long output, and in a refusal's message. */
function recorded() {
  const box = sandbox({ rules: RULES });
  const agent = claudeSession(box.app);
  const dump = agent.shell("make dump");
  const answers = box.serve([
    ...agent.ran(`unlock ${WORD}`, ...Array(300).fill("ls")),
    dump.before,
    dump.ok(`${WORD} ${"and more ".repeat(200)}`),
    agent.shell("git push").before,
  ]);
  expect(answers.at(-1).reason).toContain(WORD);
  box.json("replay");
  return box;
}

test("erasing a secret leaves no trace of it, and the chain still verifies", () => {
  const box = recorded();
  const { stdout } = box.run(["erase", "--secret", "--json"], { input: `${WORD}\r\n` });
  expect(JSON.parse(stdout).erased).toBe(2);
  expect(everythingIn(box.dir)).not.toContain(WORD);
  expect(box.json("replay")).toMatchObject({ calls: 303, undecided: 1, refused: 1 });
  expect(box.json("verify")).toMatchObject({ ok: true, erased: 2, different: 0, unverifiable: 2 });
});

test("erasing a call takes its result too, while another process has the log open", async () => {
  const box = recorded();
  const server = box.start(["serve"]);
  const send = (payload) =>
    new Promise((resolve) => {
      server.stdout.once("data", (line) => resolve(JSON.parse(line)));
      server.stdin.write(`${JSON.stringify(payload)}\n`);
    });
  const agent = claudeSession(box.app, "other");
  const call = agent.shell("echo tangerine-harbour");
  const { seq } = await send(call.before);
  await send(call.ok("tangerine-harbour"));
  expect(box.json("erase", String(seq)).erased).toBe(2);
  for (const payload of agent.ran(...Array(300).fill("ls"))) await send(payload);
  expect(everythingIn(box.dir)).not.toContain("tangerine-harbour");
  expect(box.json("verify").ok).toBe(true);
});

test("an age that may mean months erases nothing", () => {
  const box = recorded();
  for (const age of ["0M", "0m", "0 m"]) {
    const { status, stderr } = box.run(["erase", "--older-than", age]);
    expect(status).toBe(2);
    expect(stderr).toContain("could mean months or minutes");
  }
  expect(box.json("verify").erased).toBe(0);
  expect(box.run(["replay", "--since", "6M"]).stderr).toContain("write 180d for months");
  expect(box.json("replay", "--since", "30m").calls).toBe(303);
});

test("erasing by age keeps the rules, and a dry run changes nothing", () => {
  const box = recorded();
  expect(box.json("erase", "--older-than", "1d").erased).toBe(0);
  expect(box.json("erase", "--older-than", "0s", "--dry-run")).toMatchObject({ erased: 605, dryRun: true });
  expect(box.json("verify").erased).toBe(0);
  box.json("erase", "--older-than", "0s");
  expect(
    box
      .events()
      .filter(({ payload }) => payload)
      .map(({ kind }) => kind),
  ).toEqual(["rules", "erasure"]);
});

test.each([[[]], [["9999"]], [["2", "--older-than", "1d"]], [["--secret"]], [["--older-than", "soon"]]])(
  "erase %j is refused in one sentence",
  (args) => {
    const box = sandbox();
    box.serve(claudeSession(box.app).ran("ls"));
    const { status, stderr } = box.run(["erase", ...args], { input: "ab" });
    expect([status, stderr.trim().split("\n").length]).toEqual([2, 1]);
    expect(box.json("verify").erased).toBe(0);
  },
);

test("a secret is found where clipping cut it in two", () => {
  const box = sandbox();
  const call = claudeSession(box.app).shell("make dump");
  box.serve([call.before, { ...call.ok(), tool_response: `${".".repeat(994)}${WORD}${".".repeat(5000)}` }]);
  expect(everythingIn(box.dir)).toContain("marmalade-ligh[…");
  box.run(["erase", "--secret"], { input: WORD });
  expect(everythingIn(box.dir)).not.toContain("marmalade");
});

test("a list of secrets is erased whole, as people save it, or turned down whole", () => {
  const box = sandbox();
  const key = privateKey();
  const commands = [
    "unlock Otter-desk-9120",
    "unlock Zebra-lamp-4711",
    "unlock kept-for-now",
    `echo '${key}'`,
  ];
  box.serve(commands.map((command) => claudeSession(box.app).shell(command).before));
  const erase = (input) => box.run(["erase", "--secret", "--json"], { input });
  expect(erase("Otter-desk-9120\nls\n")).toMatchObject({ status: 2 });
  const list = `\ufeffOtter-desk-9120\r\n\r\n${key}\n  Zebra-lamp-4711 \r\nnever-recorded\r\n`;
  expect(JSON.parse(erase(list).stdout).erased).toBe(3);
  expect(everythingIn(box.dir).match(/Otter|Zebra|kept-for-now/)[0]).toBe("kept-for-now");
});

test("erasing finishes while an agent keeps the log busy, and loses none of its events", async () => {
  const box = recorded();
  const server = box.start(["serve"]);
  const agent = claudeSession(box.app, "busy");
  let sent = 0;
  for (const seq of [4, 6, 8, 10]) {
    let status;
    box.start(["erase", String(seq)]).on("close", (code) => (status = code));
    for (; status === undefined; sent++) {
      server.stdin.write(`${JSON.stringify(agent.shell(`echo ${"long ".repeat(2000)}`).before)}\n`);
      await once(server.stdout, "data");
    }
    expect(status).toBe(0);
  }
  expect(box.json("replay").calls).toBe(303 + sent);
});

test("a secret that one project holds leaves the logs and caches of the others as they are", () => {
  const box = recorded();
  const erase = (input) => JSON.parse(box.run(["erase", "--secret", "--json"], { input }).stdout).erased;
  expect(erase(WORD)).toBe(2);
  box.json("replay");
  const written = () => [logFile(box), cacheFile(box)].map((file) => fs.statSync(file).mtimeMs);
  const before = written();
  expect(erase("recorded-elsewhere")).toBe(0);
  expect(written()).toEqual(before);
});
