// The files and the commands that a short Python, JavaScript, Ruby or PHP snippet names outright.
import type { Target } from "./effects.ts";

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

const CALL = [...READS, ...WRITES, ...DELETES, ...TREE_DELETES].join("|").replaceAll(".", "\\.");
const STRING = String.raw`'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"`;
/** A string, a variable, or either within `Path(…)` or `expanduser(…)`. */
const PATH = String.raw`(?:(?:pathlib\.)?Path|(?:os\.path\.)?expanduser)\((?:${STRING}|\w+)\)|${STRING}|\w+`;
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
    // Strings and comments, so that what is in them is passed over
    String.raw`(?<fence>'{3}|"{3}|\x60)[^]*?(?:\k<fence>|$)|'(?:[^'\\\n]|\\.)*'?|"(?:[^"\\\n]|\\.)*"?|(?:#|//).*`,
  ].join("|"),
  "g",
);
const NAMES_CALL = new RegExp(String.raw`(?:${CALL}|${RUNS})\(`);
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
  return tokensOf(code).flatMap(({ script, words }) => {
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
