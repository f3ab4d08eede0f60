import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { callsInScript } from "../../src/agents/codex/script.ts";
import { objectsIn } from "../../src/agents/shared/lines.ts";
import { parseLines, repository, sandbox } from "../support/sandbox.js";
import { linesOf } from "./transcripts.js";

const seed = 7;

test("objects joined on one line come apart as they were", () => {
  const objects = fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 })), { minLength: 1 });
  const property = fc.property(objects, (values) => {
    const texts = values.map((value) => JSON.stringify(value));
    expect([...objectsIn(texts.join(""))].map((value) => JSON.stringify(value))).toEqual(texts);
  });
  fc.assert(property, { seed });
});

test("a script's last call is found whatever comes before it", () => {
  const statement = fc.constantFrom(
    "a = [a, a, { a }];",
    "a += a + `${a}`;",
    "f = (x) => f(x + x);",
    "f(a);",
    "a.map(f).push(...a);",
    "for (const x of a) f(x);",
    "({ a, ...f } = a);",
    "while (a) a++;",
    "a?.[f]?.(a);",
    "a = a.join(a);",
    "a = { __proto__: a, constructor: f }.constructor;",
    "try { throw a; } catch { a = null; }",
    "a = class { b() {} };",
  );
  const property = fc.property(fc.array(statement, { maxLength: 40 }), (statements) => {
    const source = `let a = ["x"], f; ${statements.join(" ")} await tools.exec_command({ cmd: "last", a });`;
    expect(callsInScript(source)).toMatchObject([{ tool: "exec_command", input: { cmd: "last" } }]);
  });
  fc.assert(property, { seed });
});

test("records whose fields have the wrong types cost no more than themselves", () => {
  const box = sandbox();
  const odd = [null, 1e300, -1, "", "x", [], [null], {}, { toString: 1 }, true];
  const dice = fc.sample(fc.nat(), { seed, numRuns: 9973 });
  let throws = 0;
  const roll = (sides) => dice[throws++ % dice.length] % sides;
  const damage = (key, value) => (key !== "" && roll(29) === 0 ? odd[roll(odd.length)] : value);
  const names = ["claude/transcript", "codex/transcript", "codex/transcript-codemode"];
  for (const name of names) {
    const records = parseLines(
      fs.readFileSync(path.join(repository, `corpus/payloads/${name}.jsonl`), "utf8"),
    );
    for (let copy = 0; copy < 10; copy++) {
      box.write(
        `../history/${name}-${copy}.jsonl`,
        linesOf(records.map((record) => JSON.parse(JSON.stringify(record), damage))),
      );
    }
  }
  const result = box.json("import", "../history");
  expect(result).toMatchObject({ files: 30, problems: [] });
  expect(box.json("replay", "--all-projects").calls).toBe(result.calls);
});
