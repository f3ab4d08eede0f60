import fs from "node:fs";
import path from "node:path";
import * as Schema from "effect/Schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { actionsOf } from "../../src/shell/actions.ts";
import { ProgramEntry } from "../../src/shell/program.schema.ts";
import { repository } from "../support/sandbox.js";
import { cases } from "./cases.js";

const settings = { seed: 20_260_101, numRuns: Number(process.env.FUZZ_RUNS ?? 3000) };
const place = { cwd: "/home/dev/app", root: "/home/dev/app", home: "/home/dev" };
const ofLine = (command) => actionsOf([{ kind: "shell", command }], place);
const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const deletes = (line) => ofLine(line).flatMap(({ effect, target }) => (effect === "delete" ? target : []));

const lines = fc.constantFrom(...cases.map(({ command }) => command));
const syntax = fc.constantFrom(
  ..."; && || | & ( ) { } $( ` ' \" \\ ${ $(( )) [[ ]] <<E <<< < > >& <( = , .. * ~ # - -- {}".split(" "),
  ..."if then fi for in do done while case esac f() f eval __proto__ constructor \u0001 \n".split(" "),
);
const splice = fc.tuple(
  fc.nat(),
  fc.nat(6),
  fc.oneof(syntax, lines, fc.string({ unit: "binary", maxLength: 3 })),
);
const mangled = fc.tuple(lines, fc.array(splice, { maxLength: 8 })).map(([line, splices]) =>
  splices.reduce((text, [place, length, insert]) => {
    const at = place % (text.length + 1);
    return text.slice(0, at) + insert + text.slice(at + length);
  }, line),
);

function isWellFormed({ effect, target, command }) {
  const isPath = !["none", "fetch", "send"].includes(effect);
  if (isPath && (!/^[/\u0001]/.test(target) || /\/\.{0,2}\/|\/\.\.?$/.test(target))) return false;
  return (
    !command || [...command.needsSuccessOf, ...command.lacksSuccessOf].every((one) => one < command.index)
  );
}

test("any text gives well-formed actions", () => {
  const property = fc.property(mangled, (line) => {
    const actions = ofLine(line);
    return actions.length > 0 && actions.every(isWellFormed);
  });
  expect(() => fc.assert(property, settings)).not.toThrow();
});

test("any text is only data when it is quoted", () => {
  const property = fc.property(mangled, (text) => {
    const actions = ofLine(`echo ${quote(text)}; true <<'END OF DATA'\n${text}\nEND OF DATA`);
    expect(actions.map(({ program }) => program)).toEqual(["echo", "true"]);
  });
  fc.assert(property, settings);
});

const RUNS_ITS_LINE = [
  (line) => `( ${line} )`,
  (line) => `{ ${line}; } 2>&1 | tail`,
  (line) => `echo "$( ${line} )"`,
  (line) => `cat <( ${line} )`,
  (line) => `false || { ${line}; }`,
  (line) => `if true; then ${line}; fi`,
  (line) => `for i in 1; do ${line}; done`,
  (line) => `case a in a) ${line};; esac`,
  (line, depth) => `f${depth}() { ${line}; }; f${depth}`,
  (line) => `eval ${quote(line)}`,
  (line) => `sudo -u dev timeout 5 bash -lc ${quote(line)}`,
  (line) => `echo ${quote(line)} | sh`,
  (line) => `(trap ${quote(line)} EXIT)`,
];

test("a command is found once under any nesting of things that run it", () => {
  const property = fc.property(fc.array(fc.constantFrom(...RUNS_ITS_LINE), { maxLength: 6 }), (wrappers) => {
    const line = wrappers.reduce((inner, wrap, depth) => wrap(inner, depth), "rm 'a b'");
    expect(deletes(line), line).toEqual(["/home/dev/app/a b"]);
  });
  fc.assert(property, settings);
});

test("paths resolve as the system resolves them", () => {
  const relative = fc
    .array(fc.constantFrom("a", "b", ".", "..", ""), { maxLength: 6 })
    .map((names) => names.join("/"));
  const property = fc.property(relative, relative, (folder, file) => {
    expect(deletes(`cd ./${folder} && rm ./${file}`)).toEqual([
      path.posix.resolve(place.cwd, `./${folder}`, `./${file}`),
    ]);
  });
  fc.assert(property, settings);
});

test("the built-in table fits the schema that users' entries are held to", () => {
  const folder = path.join(repository, "src/shell/programs");
  const decode = Schema.decodeUnknownSync(Schema.Record(Schema.String, ProgramEntry));
  const groups = fs
    .readdirSync(folder)
    .filter((name) => name !== "credentials.yaml")
    .map((name) => parse(fs.readFileSync(path.join(folder, name), "utf8")));
  const names = groups.flatMap((group) => Object.keys(decode(group, { onExcessProperty: "error" })));
  const programs = names.flatMap((key) => key.split(", "));
  expect(programs.filter((name, at) => programs.indexOf(name) !== at)).toEqual([]);
});
