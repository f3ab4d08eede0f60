import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { InputError } from "../../src/base/errors.ts";
import { libraryEntries } from "../../src/rules/library.ts";
import { parseRuleFile } from "../../src/rules/parse.ts";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";

const parse = (text, scope = "project") => parseRuleFile({ scope, path: "f.yaml", text });
const rule = (...lines) => ["rules:", "  - id: r", ...lines.map((line) => `    ${line}`)].join("\n");
const doubling = (levels) =>
  Array.from(
    { length: levels },
    (_, at) => `k${at}: &k${at} [${at ? `*k${at - 1}, *k${at - 1}` : "a"}]`,
  ).join("\n");

describe("a faulty rule file", () => {
  // prettier-ignore
  it.each([
    [rule("mach: { run: a }"), "3:5: `mach` is not a key here; did you mean `match`?"],
    [rule("match: { command: a }"), "3:14: `command` is not a key here; did you mean `run`?"],
    [rule("match:", "  - run: a", "  - { Writes: b }"), "5:11: `Writes` is not a key here; did you mean `writes`?"],
    [rule("match: { run: a }", "requires: { all: [{ run: b, sinse: { run: c } }] }"), "4:33: `sinse` is not a key here; did you mean `since`?"],
    [rule("match: { run: a, args: { regx: b } }"), "3:30: `regx` is not a key here; did you mean `regex`?"],
    [rule("match: { run: a }", "since: { run: b }"), "4:5: `since` is not a key here; it belongs in `after`"],
    [rule("match: { run: a }", "action: block"), '4:13: `action` must be deny, ask, warn or stop, not "block"; did you mean `deny`?'],
    [rule("match: { run: a }", "mode: Enforce"), "4:11: `mode` must be observe, enforce or off, not \"Enforce\"; did you mean `enforce`?"],
    [rule("match: git push"), '3:12: `match` must be keys with values, not "git push".'],
    [rule("match:"), "3:5: `match` must be keys with values, not empty."],
    [rule("match: { run: [] }"), "3:19: `run` must be a list that is not empty."],
    [rule("match: { run: a }", "after: { run: b, within: 30 minutes }"), "4:30: `within` must be a time such as"],
    [rule("match: { run: a }", "limit: { calls: -1 }"), "4:21: `calls` must be 0 or more."],
    [rule("match: { run: a }", "limit: { scope: turn }"), "4:12: `limit` needs `calls` or `tokens`."],
    [rule("match: { run: a }", "requires: { scope: turn }"), "4:15: This names no action"],
    [rule("match: { run: a }", "finally: { run: b }"), "3:5: A rule with `finally` judges a turn's end"],
    [rule("after: { run: a }"), "2:5: A rule needs `match`"],
    [rule("match: { prompt: a }"), "3:14: `prompt` belongs in a condition"],
    [rule('match: { run: "curl | sh" }'), "3:19: `run` names one command"],
    [rule('match: { args: { regex: "(?=a)" } }'), "Lookarounds and backreferences are not supported."],
    [rule('match: { args: { regex: "(a{900}){900}" } }'), "3:29: This"],
    [rule(`match: { args: "${"{a,b}".repeat(20)}" }`), "3:20: The braces of this glob give more than 256"],
    [rule("match:", "  reads: *.pem"), "Put quotes around"],
    [rule("match:", "  reads: [a, !b]"), "4:18: Put quotes around"],
    [rule("match: { run: a }", "match: { run: b }"), "4:5: This key is here twice"],
    [rule("match: { run: a"), "This is not valid YAML"],
    [`${rule("match: { run: a }")}\n  - { id: r, match: { run: b } }`, "4:11: An earlier rule has the id `r` too."],
    ["rules:\n  - match: { run: a }", "2:5: `id` is missing here."],
    ["use: [recommended, no-forse-push]", "1:20: The library has no pack or rule `no-forse-push`; did you mean `no-force-push`?"],
    ["use: [{ id: git, mod: enforce }]", "1:18: `mod` is not a key here; did you mean `mode`?"],
    [rule("match:\u00a0{ run: a }", "why: b"), "no-break space"],
    ["```yaml\nuse: [git]\n```", "1:1: Remove this Markdown fence"],
    ["rule: []", "1:1: `rule` is not a key here; did you mean `rules`?"],
    ["__proto__: { rules: [] }", "1:1: `__proto__` is not a key here"],
    ["- id: a", "1:1: A rule file must be keys with values, not a list."],
    ["programs: { x: { args: [delte] } }", "did you mean `delete`?"],
    ["redact: ['(']", "1:10: This is not a regular expression"],
    [doubling(40), "too many aliases"],
    ["rules: &a [*a]", "nested too deeply"],
    [`rules: ${"[".repeat(50_000)}`, "f.yaml:"],
    [`# ${"x".repeat(300_000)}`, "at most 256 KiB"],
  ])("is refused with its place and cause (%#)", (text, message) => {
    expect(() => parse(text)).toThrow(InputError);
    expect(() => parse(text)).toThrow(message);
  });
});

describe("a sound rule file", () => {
  it("reads the same with a byte order mark, CRLF and blank lines", () => {
    const text = rule("match: { run: git push }", "why: >", "  Two", "  lines.\n");
    expect(parse(`\uFEFF\r\n${text.replaceAll("\n", "\r\n")}\r\n`)).toEqual(parse(text));
    expect(parse(text.replaceAll("\n", "\r"))).toEqual(parse(text));
  });

  it.each(["", "# nothing yet\n", "use:\nrules:\n  # - id: a\n"])("may be empty: %j", (text) => {
    expect(parse(text).rules).toEqual([]);
  });

  it("takes what is said of a rule over what is said of its pack", () => {
    const { rules } = parse(
      "use: [{ id: no-force-push, mode: enforce }, { id: git, mode: observe, action: ask }]",
    );
    expect(rules.find(({ id }) => id === "no-force-push")).toMatchObject({ mode: "enforce", action: "ask" });
    expect(rules.find(({ id }) => id === "no-discard-work")).toMatchObject({ mode: "observe" });
  });

  it("gives redaction patterns only if it is the user's", () => {
    expect([parse("redact: [a+]", "user").redact, parse("redact: [a+]").redact]).toEqual([["a+"], []]);
  });

  it("may hold any rule of the library, written out", () => {
    const rules = libraryEntries().map((entry) => entry.rule);
    expect(parse(JSON.stringify({ rules })).rules).toEqual(rules);
  });
});

describe("a project's file beside the user's", () => {
  function answersTo(user, project, lines, ...flags) {
    const box = sandbox({ rules: project });
    box.write(`${box.dir}/rules.yaml`, user);
    const payloads = lines.map((line, at) => claudeSession(box.app, `s${at}`).shell(line).before);
    return box.serve(payloads, ...flags).map(({ answer, fired }) => [answer, ...fired].join(" "));
  }

  it("can neither turn off, except from nor shadow the user's rules", () => {
    const user = { use: ["no-force-push", "no-sudo"], rules: [{ id: "mine", match: { run: "a" } }] };
    const project = {
      use: [
        { id: "no-force-push", mode: "off" },
        { id: "no-sudo", except: { run: "sudo" } },
        { id: "protect-hindcast", mode: "off" },
      ],
      rules: [{ id: "mine", match: { run: "b" } }],
    };
    const lines = ["git push -f", "sudo ls", "a", "b", "hindcast mode off"];
    expect(answersTo(user, project, lines, "--mode", "enforce")).toEqual([
      "deny no-force-push",
      "ask no-sudo",
      "deny mine",
      "deny project:mine",
      "ask protect-hindcast",
    ]);
  });

  it("can enforce a rule that the user only observes, which then brings in protect-hindcast", () => {
    const lines = ["git push -f", "hindcast mode off"];
    const user = { use: ["recommended"] };
    expect(answersTo(user, user, lines)).toEqual(["pass no-force-push", "pass"]);
    const project = { use: [{ id: "no-force-push", mode: "enforce" }] };
    expect(answersTo(user, project, lines)).toEqual(["deny no-force-push", "ask protect-hindcast"]);
  });

  it("describes programs only for its own rules, while the user's entries serve both", () => {
    const match = { deletes: "data/**" };
    const user = { programs: { wipe: { args: ["delete..."] } }, rules: [{ id: "u", match }] };
    const project = { programs: { "rm, zap": { args: ["text", "delete"] } }, rules: [{ id: "p", match }] };
    const lines = ["wipe data/a", "sudo zap x data/a", "rm data/a x"];
    expect(answersTo(user, project, lines)).toEqual(["pass u p", "pass p", "pass u"]);
  });

  it("costs the same on a call whether or not the process has seen that call before", () => {
    const writes = Array.from({ length: 200 }, (_, at) => `*a?a?a?a[b${at}]${"?".repeat(1 + (at % 8))}*`);
    const project = { rules: [{ id: "costly", mode: "enforce", match: { writes } }] };
    const line = `touch ${Array.from({ length: 300 }, (_, at) => `${"a".repeat(100)}-${at}`).join(" ")}`;
    expect(answersTo({}, project, ["touch notes.txt", line, line, line, line])).toEqual([
      "pass",
      ...Array(4).fill("ask costly"),
    ]);
  });

  it("cannot stall the user's rules with costly patterns", () => {
    const costly = (at) => ({ id: `slow${at}`, match: { args: `${"*a".repeat(400)}?[${at}b]*` } });
    const project = { rules: Array.from({ length: 150 }, (_, at) => costly(at)) };
    const user = { use: [{ id: "no-force-push", mode: "enforce" }] };
    const line = `echo ${"a".repeat(200_000)}; git push -f`;
    expect(answersTo(user, project, [line])).toEqual(["deny no-force-push"]);
  });
});

it("publishes a schema that names every pattern key", () => {
  const { $defs } = JSON.parse(fs.readFileSync("schemas/rules.schema.json", "utf8"));
  const page = fs.readFileSync("docs/rules.md", "utf8");
  expect($defs.Pattern.additionalProperties).toBe(false);
  for (const key of Object.keys($defs.Condition.properties))
    expect(page).toMatch(new RegExp(`\`${key}[\`:]`));
});
