import { describe, expect, it } from "vitest";
import { doubtsAbout, rulesToDoubt } from "../../src/rules/doubts.ts";
import { libraryEntries } from "../../src/rules/library.ts";
import { parseRuleFile } from "../../src/rules/parse.ts";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";

const parse = (document) =>
  parseRuleFile({ scope: "project", path: "f.yaml", text: JSON.stringify(document) });
const doubtsOn = (rule, more) =>
  doubtsAbout(rulesToDoubt([parse({ rules: [{ id: "r", ...rule }], ...more })]));
const plan = { run: "terraform plan -out=$p", same: "$p" };

describe("a rule that cannot fire", () => {
  it.each([
    [{ match: { tool: "Bsah" } }, "did you mean `Bash`?"],
    [{ match: { tool: ["Read", "webfetch"] } }, "did you mean `WebFetch`?"],
    [{ match: { run: "gti push" } }, "did you mean `git`?"],
    [{ match: { run: "git comit" } }, "did you mean `git commit`?"],
    [{ match: { run: "git push" }, requires: { all: [{ run: "pyest" }] } }, "did you mean `pytest`?"],
    [{ match: { agent: "claud" } }, "did you mean `claude`?"],
    [{ match: { run: "terraform apply $p" }, requires: { ...plan, same: undefined } }, "add `same: $p`"],
  ])("is doubted when it is loaded (%#)", (rule, hint) => {
    expect(doubtsOn(rule)).toEqual([expect.stringContaining(hint)]);
  });

  it("is not confused with a real word that the tables lack, or one that the file confirms", () => {
    expect(
      doubtsOn({ match: { run: ["mage build", "kind create", "npm run tests", "make tests"] } }),
    ).toEqual([]);
    expect(doubtsOn({ match: { run: "gti" }, examples: { refuses: ["gti up"] } })).toEqual([]);
    expect(doubtsOn({ match: { run: "gti" } }, { programs: { gti: {} } })).toEqual([]);
    const copies = libraryEntries().map(({ rule }) => ({
      ...rule,
      id: `my-${rule.id}`,
      examples: undefined,
    }));
    expect(doubtsAbout(rulesToDoubt([parse({ rules: copies })]))).toEqual([]);
  });

  it.each([
    [{ match: { run: "terraform apply" }, requires: plan }, "but `match` gives it no value"],
    [{ match: { run: ["terraform apply $p", "tofu apply"] }, requires: plan }, "`tofu apply` in `match`"],
    [{ match: { run: "a $p" }, requires: { run: "b", same: "$p" } }, "but this condition gives it no value"],
    [{ match: { run: "a $p" }, except: { args: "$p" }, requires: plan }, "cannot stand in `except`"],
    [{ match: { run: "a $p" }, after: { run: "b $p" }, requires: plan }, "must name it too"],
    [{ match: { run: "a" }, requires: { run: "b", same: "folder" } }, "a variable such as $plan"],
  ])("is an error if only one side binds a variable (%#)", (rule, message) => {
    expect(() => doubtsOn(rule)).toThrow(message);
  });

  it("is held against the history when it is replayed", () => {
    const writes = [
      "migrations/**",
      "srcc/**",
      "src",
      "nowhere/**",
      "untouched/**",
      "src/**",
      "~/.ssh/**",
      ".env",
    ];
    const rules = [
      ...writes.map((glob, at) => ({ id: `w${at}`, match: { writes: glob } })),
      { id: "lint", match: { run: "make lnit" } },
    ];
    const box = sandbox({ rules: { rules } });
    box.write("untouched/a", "");
    box.serve(
      claudeSession(box.app).ran("touch db/migrations/1.sql src/a.ts", ...Array(20).fill("make lint")),
    );
    expect(box.json("replay").warnings).toEqual([
      "Rule w0 may not work: none of 21 calls touched `migrations/**`; did you mean `**/migrations/**`?",
      "Rule w1 may not work: none of 21 calls touched `srcc/**`; did you mean `src/**`?",
      "Rule w2 may not work: none of 21 calls touched `src`; did you mean `src/**`?",
      "Rule w3 may not work: none of 21 calls came near `nowhere/**`. Check the path.",
      expect.stringContaining("did you mean `make lint`?"),
    ]);
  });
});

describe("a refusal", () => {
  const requires = {
    all: [{ run: "make lint" }, { run: "make test" }],
    ok: true,
    since: { writes: "src/**" },
  };
  const rule = {
    id: "checked",
    from: "AGENTS.md:31",
    mode: "enforce",
    match: { run: "git push" },
    requires,
    why: "Check first.",
  };

  it("says what is missing and why, to the agent and in `explain`", () => {
    const box = sandbox({ rules: { rules: [rule] } });
    const agent = claudeSession(box.app);
    const { reason, seq } = box
      .serve([...agent.ran("make lint", "make test | tail"), agent.shell("git push").before])
      .at(-1);
    expect(reason).toContain(
      "Rule checked (AGENTS.md:31): Check first.\nMissing: `make test` that succeeded.",
    );
    const explained = JSON.stringify(box.json("explain", String(seq)).rules);
    for (const text of [reason, explained]) {
      expect(text).toContain("The last `make test` does not count: a pipe or `;` hid its status");
      expect(text).toContain("although there has not been a call that writes `src/**`");
      expect(text).not.toMatch(/make lint|since a call/);
    }
  });

  it("tells a failure, and a check whose status the same line does not wait for", () => {
    const box = sandbox({ rules: { rules: [rule] } });
    const { steps } = box.json("check", "Edit: src/a.ts", "failed: make lint", "make test; git push");
    const { reason } = steps[2].rules[0];
    expect(reason).toContain("since a call that writes `src/**`. The last `make lint` failed.");
    expect(reason).toContain("The last `make test` is in this line, but this would run even if it failed.");
  });
});

it("measures `within` by the clock, though one event came under a wrong one", () => {
  const box = sandbox({
    rules: { rules: [{ id: "r", match: { run: "git push" }, requires: { run: "npm test", within: "10m" } }] },
  });
  const agent = claudeSession(box.app);
  function at(hours, payloads) {
    const clock = box.write(
      `../clock-${hours}.cjs`,
      `const now = Date.now; Date.now = () => now() + ${hours * 3.6e6};`,
    );
    const input = payloads.map((payload) => `${JSON.stringify(payload)}\n`).join("");
    const { stdout } = box.run(["serve"], { input, env: { NODE_OPTIONS: `--require ${clock}` } });
    return JSON.parse(stdout.trim().split("\n").at(-1)).fired;
  }
  at(8, agent.ran("npm test"));
  expect(at(0, [agent.shell("git push").before])).toEqual(["r"]);
  expect(at(0, [...agent.ran("npm test"), agent.shell("git push").before])).toEqual([]);
  expect(at(3, [agent.shell("git push").before])).toEqual(["r"]);
  expect(box.json("replay").refused).toBe(2);
  expect(box.json("verify").different).toBe(0);
});
