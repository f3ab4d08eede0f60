import { describe, expect, test } from "vitest";
import { showPartial } from "../../src/event/partial-text.ts";
import { actionsOf } from "../../src/shell/actions.ts";
import { isSecretFile } from "../../src/shell/secret-files.ts";
import { builtInTable, extendTable } from "../../src/shell/table.ts";
import { parseWords, runsOtherCode, subcommandsOf } from "../../src/shell/words.ts";

const place = { cwd: "/home/dev/app", root: "/home/dev/app", home: "/home/dev" };
const ofLine = (command, table) => actionsOf([{ kind: "shell", command }], place, table);
const commandsOf = (line) => [...new Set(ofLine(line).map((action) => action.command))];

function effects(actions) {
  return actions
    .filter(({ effect }) => effect !== "none")
    .map(({ effect, target }) => `${effect} ${showPartial(target).replace("/home/dev/app/", "")}`)
    .join(", ");
}

test.each([
  ["cd api && rm a b", "delete api/a, delete api/b"],
  ["sort < in > out 2>/dev/null", "read in, write out"],
  ["cp a b lib", "read a, read b, write lib/a, write lib/b"],
  ["mv old new", "write old, write new"],
  ["sed -i '' s/a/b/ f", "read f, write f"],
  ["tar czf out.tgz src", "read src, write out.tgz"],
  ["curl -d @body https://me:pw@API.example.com:8443/x", "read body, send api.example.com"],
  ["wget -P get https://example.com/a.sh", "fetch example.com, download get/a.sh"],
  ["scp a dev@box:/srv", "read a, send box"],
  ["echo a > /dev/tcp/example.com/80", "send example.com"],
  ["ssh box 'rm -rf /srv; cat .env'", "send box, read /(remote)/.env"],
  ["for f in a.c b.c; do rm ${f%.c}.o; done", "delete a.o, delete b.o"],
  ['rm "$X" "logs/$X" logs/*.log', "delete …, delete logs/…, delete logs/*.log"],
  ["if x; then D=out/a; else D=out/b; fi; rm $D", "delete out/…"],
  ["find src -name '*.orig' -delete", "delete src/**/*.orig"],
  ["apply_patch <<'E'\n*** Begin Patch\n*** Delete File: a\n*** End Patch\nE", "delete a"],
  ["\uFEFFcd src\r\nrm a\r\n", "delete src/a"],
  ["find . -name cache -prune -exec rm -r {} +", "delete **/cache"],
  ["find . -name cache -prune -o -name '*.o' -delete", "delete **/*.o"],
  [`python3 - <<E\np = "a.py"\ns = open(p).read()\nopen(p, "w").write(s)\nE`, "read a.py, write a.py"],
  [`python3 -c 'p = Path("a"); p.write_text("open(p)"); os.unlink("b")'`, "write a, delete b"],
  [`python3 -c 'p = "a"; p = find(); open(p); q = "b" + c; open(q)'`, ""],
  ['rm "${OUT:-dist}/a"', "delete dist/a, delete …"],
  ["rsync --remove-source-files a box:", "read a, delete a, send box"],
  ["npm test", ""],
])("%j has the effects %j", (line, expected) => {
  expect(effects(ofLine(line))).toBe(expected);
});

test("tools and patches give the same actions as the shell", () => {
  const patch = "*** Begin Patch\r\n*** Update File: a\r\n*** Move to: b\r\n-old\r\n+new\r\n*** End Patch";
  const uses = [
    { kind: "read", path: "~/app/./x" },
    { kind: "patch", patch, cwd: "src" },
    { kind: "argv", argv: ["bash", "-lc", "rm y"] },
    { kind: "write", path: "C:\\work\\z" },
  ];
  const actions = actionsOf(uses, place);
  expect(effects(actions)).toBe("read x, write src/a, write src/b, delete y, write /c/work/z");
  expect(actions[2].content).toBe("new\n");
});

test("making or moving away a file writes no text", () => {
  const contents = ofLine("touch a; mkdir b; mv c d").map(({ content }) => showPartial(content));
  expect(contents).toEqual(["", "", "", "…"]);
});

test("an unknown folder leaves the rest of a path known", () => {
  const actions = actionsOf([{ kind: "shell", command: "cat a ~/b" }], { cwd: undefined, home: undefined });
  expect(effects(actions)).toBe("read …/a, read …/b");
});

test.each([
  ["cat > f <<E\nhello $HOME\nE", "hello /home/dev\n"],
  ["printf '%s\\n' a b | tee f", "a\nb\n"],
  ["{ echo a; make; } > f", "a\n…"],
])("%j writes %j", (line, content) => {
  expect(showPartial(ofLine(line).find(({ effect }) => effect === "write").content)).toBe(content);
});

test.each([
  ["cat f | sort | head", true],
  ['echo "$(cat f)"', true],
  ["base64 < f", true],
  ["cat f | wc -l", false],
  ["cat f > g", false],
  ["X=$(cat f)", false],
  ["grep -q a f", false],
])("%j shows the file: %s", (line, shown) => {
  expect(ofLine(line).find(({ effect }) => effect === "read").shown).toBe(shown);
});

describe("what the last command knows of the first", () => {
  test.each([
    ["a && b", "needs"],
    ["a || exit 1; b", "needs"],
    ["set -e; a; b", "needs"],
    ["if a; then b; fi", "needs"],
    ["if ! a; then exit 1; fi; b", "needs"],
    ["set -o pipefail; a | tail && b", "needs"],
    ["timeout 5 a && b", "needs"],
    ["a || b", "lacks"],
    ["! a && b", "lacks"],
    ["a & b", "lacks"],
    ["if a; then :; else b; fi", "lacks"],
    ["a; b", "nothing"],
    ["a | tail && b", "nothing"],
    ["a || true && b", "nothing"],
    ["a & wait; b", "nothing"],
  ])("%s: %s", (line, expected) => {
    const commands = commandsOf(line);
    const { index } = commands.find(({ program }) => program === "a");
    const needs = (command) => command.needsSuccessOf.some((one) => one === index || needs(commands[one]));
    const last = commands.at(-1);
    expect(needs(last) ? "needs" : last.lacksSuccessOf.includes(index) ? "lacks" : "nothing").toBe(expected);
  });
});

test.each([
  ["a && b", "a b"],
  ["a; b", "b"],
  ["a | b", "b"],
  ["a || b", ""],
  ["sh -c 'a && b'", "sh a b"],
])("the status of %j speaks for %j", (line, expected) => {
  const deciding = commandsOf(line).filter(({ decidesStatus }) => decidesStatus);
  expect(deciding.map(({ program }) => program).join(" ")).toBe(expected);
});

test("only what is known to change nothing is read-only", () => {
  const isReadOnly = (line) => commandsOf(line).every((command) => command?.readOnly);
  const looking = [
    "git log | head",
    "git branch -a",
    "find . -exec grep a {} +",
    "sed -n 1p f",
    "gh api user",
  ];
  const changing = [
    "ls > f",
    "git branch a",
    "find . -delete",
    "sed -i p f",
    "gh api a -f b=c",
    "sh x",
    "foo",
  ];
  expect(looking.filter((line) => !isReadOnly(line))).toEqual([]);
  expect(changing.filter(isReadOnly)).toEqual([]);
});

test("a command carries its wrappers and variables", () => {
  const last = commandsOf("export A=1; B=2 sudo env C=3 npx prisma@5 migrate").at(-1);
  expect(last).toMatchObject({
    program: "prisma",
    via: ["sudo", "env", "npx"],
    env: { A: "1", B: "2", C: "3" },
  });
});

test("what does not parse is marked, and the rest is judged", () => {
  const programs = ofLine('rm a; echo "b').map(({ program }) => showPartial(program));
  expect(programs).toEqual(["rm", "echo", "…"]);
});

test("spellings of one command have the same words", () => {
  const words = (line) => parseWords(line.split(" "), builtInTable);
  expect(words("npm run test")).toEqual(words("npm t"));
  expect(words("docker-compose down -v")).toEqual(words("docker compose down --volumes"));
  expect(words("git branch -D a")).toEqual(words("git branch a --delete --force"));
  expect(subcommandsOf(words("gh pr create title"), builtInTable)).toEqual(["pr", "create"]);
  expect(["sudo", "node", "git"].map((name) => runsOtherCode(name, builtInTable))).toEqual([
    true,
    true,
    false,
  ]);
});

test("a user's entries add programs, and add to known ones", () => {
  const table = extendTable(builtInTable, {
    shipit: { options: { "-o --out": "write" }, args: ["read..."] },
    git: { subcommands: { nuke: { args: ["delete..."] } } },
  });
  expect(effects(ofLine("shipit a -o b; git -C c nuke d; git rm e", table))).toBe(
    "read a, write b, delete c/d, delete e",
  );
});

test("secret files are known by path, on any system", () => {
  const secret = [".env", "a/.env.local", "/root/.ssh/deploy", "C:\\Users\\dev\\.aws\\credentials"];
  const plain = [".env.example", "~/.ssh/id_rsa.pub", "src/env.ts", ".env/bin/activate"];
  expect([...secret, ...plain].filter(isSecretFile)).toEqual(secret);
});
