import { describe, expect, it } from "vitest";
import { putRule, putUse, setMode } from "../../src/rules/edit.ts";
import { parseRuleFile } from "../../src/rules/parse.ts";

const rulesOf = (text) =>
  new Map(parseRuleFile({ scope: "project", path: "f", text }).rules.map((rule) => [rule.id, rule]));
const commentsOf = (text) => text.match(/# \w+/g) ?? [];

const FILES = {
  empty: "",
  "only comments": "# top",
  "empty keys": "use: # none\nrules: [] # later\n",
  "one name": "# top\nuse: no-sudo # one\n",
  "one entry": "use:\n  id: no-sudo\n  action: deny\n",
  block:
    "# top\nuse:\n  - no-sudo # why\n\nrules:\n  # mine\n  - id: own # name\n    match:\n      run: a\n    why: |\n      Text.\n# bottom\n",
  "flush lists": "---\nrules:\n- match: { run: a }\n  mode: observe # for\n  id: own\nuse:\n- id: no-sudo\n",
  "wide indentation": "rules:\n    -   id: own\n        match: {run: a}",
  flow: "use: [no-sudo, {id: no-force-push}, ] # list\nrules: [{ id: own, match: { run: a } }]\n",
  json: '{\n  "rules": [{ "id": "own", "match": { "run": "a" } }]\n}\n',
  "carriage returns": "use:\r  - no-sudo # why\r",
  "empty json": "{}",
  "marked, with CRLF":
    "\uFEFFuse:\r\n  - no-sudo # why\r\nrules:\r\n  - id: own\r\n    match: { run: a }\r\n",
};

const added = {
  id: "new",
  match: [{ run: "git push", args: ["+*", "a, b: [ c ]", "!x", "#1"] }, { writes: "{a,b}/**" }],
  requires: { run: ["npm test", "true"], since: { writes: "src/**" }, scope: "turn" },
  why: "It's: a long reason # that goes on.\nAnd on.",
};

describe.each(Object.entries(FILES))("editing a file (%s)", (name, text) => {
  const before = rulesOf(text);

  function check(edited, id, expected) {
    const after = rulesOf(edited);
    expect(after.get(id)).toEqual(expected);
    for (const [other, rule] of before) if (other !== id) expect(after.get(other)).toEqual(rule);
    expect(commentsOf(edited)).toEqual(expect.arrayContaining(commentsOf(text)));
    expect(/(?<!\r)\n/.test(edited) && text.includes("\r\n")).toBe(false);
    if (name.includes("json")) JSON.parse(edited);
  }

  it("adds a rule, and replaces it", () => {
    check(putRule(text, added), "new", added);
    const other = { id: "new", match: { run: "b" } };
    check(putRule(putRule(text, added), other), "new", other);
    check(putRule(putRule(text, other), added), "new", added);
  });

  it("adds a library rule once", () => {
    const edited = putUse(text, "no-kill-by-name");
    check(edited, "no-kill-by-name", expect.objectContaining({ action: "warn" }));
    expect(putUse(edited, "no-kill-by-name")).toBe(edited);
  });

  it("sets a mode, and sets it again", () => {
    for (const id of new Set(["no-sudo", ...before.keys()])) {
      const enforced = setMode(text, id, "enforce");
      check(enforced, id, expect.objectContaining({ ...before.get(id), mode: "enforce" }));
      expect(setMode(enforced, id, "observe")).toBe(enforced.replace("enforce", "observe"));
    }
  });
});

it("changes nothing but what it adds", () => {
  expect(setMode(FILES.block, "own", "enforce")).toBe(
    FILES.block.replace("# name\n", "# name\n    mode: enforce\n"),
  );
});
