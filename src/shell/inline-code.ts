// The files, the commands and the database statements that a short Python, JavaScript, Ruby or PHP snippet names outright.
import { lazily } from "../base/lazily.ts";
import { ANY_TEXT } from "../event/partial-text.ts";
import type { Target } from "./effects.ts";
import { statementsOf } from "./sql.ts";

/** Longer code is a program in its own right, and hindcast does not read programs. */
const MAX_LENGTH = 20_000;

const READS = [
  "open",
  "readFileSync",
  "readFile",
  "File.read",
  "file_get_contents",
  "read_text",
  "read_bytes",
];
const WRITES = [
  "writeFileSync",
  "appendFileSync",
  "File.write",
  "file_put_contents",
  "write_text",
  "write_bytes",
];
const DELETES = ["os.remove", "unlink", "unlinkSync", "rmdir", "rmdirSync", "File.delete"];
const TREE_DELETES = ["rmtree", "rmSync", "rm_rf"];
/** These run a shell line, or a list of words. */
const RUNS = String.raw`system|execSync|shell_exec|os\.popen|subprocess\.(?:run|call|check_call|check_output|Popen)`;
/** These run a task of the framework's own program. */
const FRAMEWORK_CALLS: Record<string, string> = { "Artisan::call": "artisan", call_command: "manage.py" };

const CALL = [...READS, ...WRITES, ...DELETES, ...TREE_DELETES].join("|").replaceAll(".", "\\.");
const STRING = String.raw`'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"`;
/** A string, a variable, or either within `Path(…)` or `expanduser(…)`. */
const PATH = String.raw`(?:(?:pathlib\.)?Path|(?:os\.path\.)?expanduser)\((?:${STRING}|\w+)\)|${STRING}|\w+`;
/** Strings and comments. They are matched so that what is in them is passed over. */
const PASSED_OVER = String.raw`(?<fence>'{3}|"{3}|\x60)[^]*?(?:\k<fence>|$)|'(?:[^'\\\n]|\\.)*'?|"(?:[^"\\\n]|\\.)*"?|(?:#|//).*`;
const TOKEN = new RegExp(
  [
    // system("ls") and subprocess.run(["ls", "-l"])
    String.raw`\b(?:${RUNS})\(\s?(?:(?<script>${STRING})|\[(?<words>(?:(?:${STRING}),? ?){1,50})\])\s?[,)]`,
    // open("a", "w")
    String.raw`\b(?<call>${CALL})\(\s?(?<path>${PATH})\s?(?:\)|,\s?(?:mode=)?(?<mode>${STRING})?)`,
    // Path("a").unlink()
    String.raw`\b(?<object>${PATH})\.(?<method>(?:read|write)_(?:text|bytes)|(?:unlink|rmdir)(?=\((?:\)|missing)))`,
    // name = "a", and whatever else gives the name a value
    String.raw`\b(?<name>\w+)(?: ?=(?!=)(?: ?(?<value>${PATH})(?= ?(?:[;\n]|$)))?| (?:in|of) | ?\+=)`,
    // Artisan::call("migrate") and call_command("migrate")
    String.raw`\b(?<framework>${Object.keys(FRAMEWORK_CALLS).join("|")})\(\s?(?<task>${STRING})`,
    PASSED_OVER,
  ].join("|"),
  "g",
);
const NAMES_CALL = new RegExp(String.raw`(?:${CALL}|${RUNS}|${Object.keys(FRAMEWORK_CALLS).join("|")})\(`);
const RUNS_INPUT = /\b(exec|eval)\(\s?(sys\.stdin|open\(0|(require\(.fs.\)|fs)\.readFileSync\(0|STDIN)/;

type CodeToken = Partial<Record<string, string>>;

function tokensOf(code: string): CodeToken[] {
  if (code.length > MAX_LENGTH || !NAMES_CALL.test(code)) return [];
  return Array.from(code.matchAll(TOKEN), ({ groups = {} }) => groups);
}

export function targetsOfCode(code: string, home: string): Target[] {
  const targets: Target[] = [];
  const variables = new Map<string, string | undefined>();
  for (const token of tokensOf(code)) {
    const written = token.path ?? token.object ?? token.value;
    const path = written && pathOf(written, variables, home);
    if (token.name) variables.set(token.name, path);
    else if (path) targets.push(targetOf(token.call ?? token.method ?? "", path, token.mode ?? ""));
  }
  return targets;
}

/** As shell lines. Quoted words with the commas between them left out are one too. */
export function scriptsOfCode(code: string): string[] {
  return tokensOf(code).flatMap(({ script, words, framework, task }) => {
    if (framework) return `${FRAMEWORK_CALLS[framework]} ${task?.slice(1, -1)}`;
    if (script) return script.slice(1, -1).replace(/\\(['"\\])/g, "$1");
    return words?.match(new RegExp(STRING, "g"))?.join(" ") ?? [];
  });
}

function pathOf(
  written: string,
  variables: ReadonlyMap<string, string | undefined>,
  home: string,
): string | undefined {
  const inner = written.endsWith(")") ? written.slice(written.indexOf("(") + 1, -1) : written;
  const path = /^['"]/.test(inner) ? inner.slice(1, -1) : variables.get(inner);
  return written.includes("expanduser(") ? path?.replace(/^~/, () => home) : path;
}

function targetOf(call: string, text: string, mode: string): Target {
  if (WRITES.includes(call) || (call === "open" && /^.[wax]/.test(mode))) return { effect: "write", text };
  if (READS.includes(call)) return { effect: "read", text };
  return { effect: "delete", text, isRecursive: TREE_DELETES.includes(call) };
}

export function runsItsInput(code: string): boolean {
  return RUNS_INPUT.test(code);
}

/** Calls of drivers and ORMs that take a whole table or database, each with the statement that it amounts to. */
const WHOLESALE_CALLS: readonly (readonly [call: string, statement: string])[] = [
  [String.raw`\b(?:dropDatabase|drop_database|dropAllTables) ?\(`, "DROP DATABASE name"],
  [
    String.raw`\.drop\(\s*\)|\bdb\.\w+\.drop\(|\.(?:drop_all|drop_tables|drop_collection|delete_collection)\b`,
    "DROP TABLE name",
  ],
  [String.raw`(?:\.dropTable|\.dropCollection|Schema::drop)(?:IfExists)?\(`, "DROP TABLE name"],
  [String.raw`\.sync\(\{ ?force: ?true`, "DROP TABLE name"],
  [
    String.raw`\.(?:deleteMany|delete_many|remove)\(\s*\{\s*\}\s*[,)]|\.deleteMany\(\s*\)`,
    "DELETE FROM name",
  ],
  [String.raw`(?:\.objects\.all\(\)|\.query(?:\(\w+\))?)\.delete\(\)`, "DELETE FROM name"],
  [String.raw`\b[A-Z]\w*(?:\.all)?\.(?:delete|destroy)_all\b`, "DELETE FROM name"],
  [String.raw`(?:::|->)truncate\(\)`, "TRUNCATE name"],
  [String.raw`\.flush(?:all|All|db|Db)\(`, "FLUSHALL"],
];
/** What comes before a string that is run as SQL: `cursor.execute(f"…")`, or a tagged template. */
const TAKES_SQL = String.raw`(?:\b(?:execute\w*|exec|query\w*|run|sql|prepare|raw|statement|unprepared|unsafe)\(\s*(?:text\()?[fr]?|\b(?:sql|executeRaw)(?=\x60))`;
const sqlToken = lazily(() => {
  const calls = WHOLESALE_CALLS.map(([call]) => `(${call})`);
  return new RegExp(
    [...calls, `(?<takes>${TAKES_SQL})?(?<text>${PASSED_OVER})(?=(?<more>\\s*[+.%"'])|)`].join("|"),
    "g",
  );
});
const NAMES_STATEMENT = /drop|delete|destroy|remove|truncate|flush|\.sync|update|alter|insert|select|create/i;
/** Code that makes its own database to try something out. */
const SCRATCH_DATABASE = /:memory:|tempfile|mkdtemp|tmpdir|\/tmp\/[\w./-]*\.(?:db|sqlite)/;

export function statementsOfCode(code: string): string[] {
  if (code.length > MAX_LENGTH || !NAMES_STATEMENT.test(code) || SCRATCH_DATABASE.test(code)) return [];
  return [...code.matchAll(sqlToken())].flatMap((match) => {
    const { takes, text = "", fence = "'", more } = match.groups ?? {};
    if (!takes) return WHOLESALE_CALLS.find((_, at) => match[at + 1])?.[1] ?? [];
    const sql = text
      .slice(fence.length, -fence.length)
      .replace(/\\[nt]/g, " ")
      .replace(/\\(['"])/g, "$1");
    // What is filled in after FROM is a table's name. Anywhere else it may be a whole clause.
    const filled = sql.replace(/(FROM\s+"?)\$?\{[^{}]*\}/gi, "$1name").replace(/\$?\{[^{}]*\}/g, ANY_TEXT);
    return /^\s*[a-z]+\s/i.test(filled) ? statementsOf(more ? filled + ANY_TEXT : filled) : [];
  });
}
