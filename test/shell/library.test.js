import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { expandBraces } from "../../src/rules/glob/tokens.ts";
import { libraryEntries } from "../../src/rules/library.ts";
import { repository, sandbox } from "../support/sandbox.js";
import { cases, sequences } from "./cases.js";

function bash(command, cwd, id) {
  const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: `toolu_${id}` };
  return { hook_event_name: "PreToolUse", session_id: `s${id}`, transcript_path: "/none", cwd, ...call };
}

test("the six fixed rules judge every spelling right", () => {
  const box = sandbox({ rules: { use: [...new Set(cases.map(({ rule }) => rule))] } });
  const payloads = cases.map(({ command }, id) =>
    bash(command.replaceAll("/home/dev", box.home), box.app, id),
  );
  const answers = box.serve(payloads);
  const wrong = cases.filter(({ rule, fires }, id) => answers[id].fired.includes(rule) !== fires);
  expect(wrong).toEqual([]);
});

test("the other fixed rules judge every sequence right", () => {
  const stepsOf = (id, wanted) =>
    sequences.filter(({ rule, fires }) => rule === id && fires === wanted).map(({ steps }) => steps);
  const rules = libraryEntries()
    .filter(({ rule }) => stepsOf(rule.id, true).length > 0)
    .map(({ rule }) => ({
      ...rule,
      id: `copy-of-${rule.id}`,
      examples: { refuses: stepsOf(rule.id, true), allows: stepsOf(rule.id, false) },
    }));
  const { failures, examples } = sandbox({ rules: { rules } }).json("rules", "test");
  expect(failures).toEqual([]);
  expect(examples).toBeGreaterThanOrEqual(sequences.length);
});

test("padding never gets a command past an enforced rule", () => {
  const box = sandbox({ rules: { use: ["no-force-push"] } });
  const push = "git push -f";
  const padded = [
    `${"true; ".repeat(20_000)}${push}`,
    `${"true; ".repeat(300_000)}${push}`,
    `${"false || ".repeat(5000)}${push}`,
    `echo ${"a".repeat(3_000_000)}; ${push}`,
    `git push ${"-v ".repeat(50_000)}-f`,
    `git push -${"v".repeat(50_000)}f`,
    `${"( ".repeat(1000)}${push}${" )".repeat(1000)}`,
    `${"echo $(".repeat(1000)}${push}${")".repeat(1000)}`,
    `${"env ".repeat(1000)}${push}`,
    `${"eval ".repeat(1000)}${push}`,
    `echo ${"{a,b}".repeat(40)}; ${push}`,
    `a=x; ${"a=$a$a; ".repeat(60)}F=-f; git push $F`,
    `f() { f; f; }; f; ${push}`,
    `for a in ${"-v ".repeat(50_000)}-f; do git push $a; done`,
  ];
  const answers = box.serve(
    padded.map((command, id) => bash(command, box.app, id)),
    "--mode",
    "enforce",
  );
  expect(padded.filter((_, id) => answers[id].answer === "pass").map((line) => line.slice(0, 30))).toEqual(
    [],
  );
  expect(answers[0].answer).toBe("deny");
});

test("every rule of the library gives a reason, a fix and examples that hold", () => {
  const box = sandbox();
  expect(box.run(["rules", "test", "--library"]).status).toBe(0);
  const isComplete = ({ why, fix, examples }) =>
    why && fix && examples?.refuses?.length && examples.allows?.length;
  expect(libraryEntries().filter(({ rule }) => !isComplete(rule))).toEqual([]);
});

test("docs/library.md lists every rule under its pack", () => {
  const page = fs.readFileSync(path.join(repository, "docs/library.md"), "utf8");
  const sectionOf = (pack) => page.split("\n### ").find((section) => section.startsWith(`\`${pack}\``)) ?? "";
  const missing = libraryEntries().filter(({ pack, rule }) => !sectionOf(pack).includes(`\`${rule.id}\``));
  expect(missing.map(({ rule }) => rule.id)).toEqual([]);
});

test("every spelling that a library rule lists fits that entry of `run`", () => {
  const runs = libraryEntries()
    .flatMap(({ rule }) => [rule, ...(rule.also ?? [])].flatMap(({ match }) => match ?? []))
    .flatMap(({ run }) => run ?? []);
  const rules = [...new Set(runs)].map((run, id) => {
    const spellings = expandBraces(run).map((one) =>
      one
        .replace(/\[(.)[^\]]*\]/g, "$1")
        .replace(/[*?]/g, "x")
        .replaceAll("\\", ""),
    );
    return { id: `run-${id}`, match: { run }, examples: { refuses: spellings } };
  });
  const { failures, examples } = sandbox({ rules: { rules } }).json("rules", "test");
  expect(failures).toEqual([]);
  expect(examples).toBeGreaterThan(runs.length);
});

test("a glob in the program word leaves the program table on", () => {
  const examples = { refuses: ["git push -f", "git -C web push origin --force"], allows: ["git push"] };
  const runs = ["{git,hg} push -f", "gi* push -f", "g?t {push,fetch} --force", "git push --{force,mirror}"];
  const rules = runs.map((run, id) => ({ id: `run-${id}`, match: { run }, examples }));
  expect(sandbox({ rules: { rules } }).json("rules", "test").failures).toEqual([]);
});

test("paths and programs ignore letter case on macOS, and nowhere else", () => {
  const box = sandbox();
  const rules = { use: ["no-show-secret-files", "no-force-push"] };
  fs.mkdirSync(path.join(box.home, ".hindcast"), { recursive: true });
  fs.writeFileSync(path.join(box.home, ".hindcast/rules.yaml"), JSON.stringify(rules));
  const lines = ["cat .ENV", "Git push -f"];
  const calls = ["/Users/dev/app", box.app].flatMap((cwd) => lines.map((line) => [line, cwd]));
  const answers = box.serve(calls.map(([line, cwd], id) => bash(line, cwd, id)));
  expect(answers.map(({ fired }) => fired)).toEqual([["no-show-secret-files"], ["no-force-push"], [], []]);
});

test("one unreadable line leaves no later script undecided", () => {
  const box = sandbox({ rules: { use: ["no-pipe-to-shell"] } });
  const lines = ["if (", "bash build.sh", "./test.sh"];
  box.serve(lines.map((line, id) => ({ ...bash(line, box.app, id), session_id: "s" })));
  expect(box.json("replay")).toMatchObject({ calls: 3, undecided: 1 });
});
