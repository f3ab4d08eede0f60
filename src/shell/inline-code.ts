// The files that a short Python, JavaScript, Ruby or PHP snippet names outright.
import type { Target } from "./effects.ts";

/** Longer code is a program in its own right, and hindcast does not read programs. */
const MAX_LENGTH = 2000;

const CALLS = {
  read: String.raw`open|readFileSync|readFile|File\.read|file_get_contents|read_text|read_bytes`,
  write: String.raw`writeFileSync|appendFileSync|File\.write|file_put_contents|write_text|write_bytes`,
  delete: String.raw`os\.remove|unlink|unlinkSync|rmdir|rmdirSync|File\.delete`,
  deleteTree: "rmtree|rmSync|rm_rf",
};
const ANY_CALL = Object.values(CALLS).join("|");
const STRING = String.raw`'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"`;
/** `open("a")`, `open("a", "w")` and `open(expanduser("~/a"))`. */
const FUNCTION_CALL =
  String.raw`\b(${ANY_CALL})\(\s?(?:(${STRING})|[\w.]*expanduser\((${STRING})\))` +
  String.raw`\s?(?:\)|,\s?(?:mode=)?(${STRING})?)`;
/** `Path("a").unlink()`. */
const METHOD_CALL = String.raw`\bPath\((${STRING})\)\.(${ANY_CALL})\((${STRING})?`;
const STRING_OR_COMMENT = String.raw`\x27{3}[^]*?\x27{3}|"{3}[^]*?"{3}|${STRING}|\x60[^\x60]*\x60|(?:#|//).*`;

const NAMES_CALL = new RegExp(String.raw`(?:${ANY_CALL})\(`);
/** Strings and comments are matched too, so that what is in them is passed over. */
const TOKEN = new RegExp([FUNCTION_CALL, METHOD_CALL, STRING_OR_COMMENT].join("|"), "g");
const RUNS_INPUT = /\b(exec|eval)\(\s?(sys\.stdin|open\(0|(require\(.fs.\)|fs)\.readFileSync\(0|STDIN)/;

export function targetsOfCode(code: string, home: string): Target[] {
  if (code.length > MAX_LENGTH || !NAMES_CALL.test(code)) return [];
  return [...code.matchAll(TOKEN)].flatMap(([, call, path, fromHome, mode, object, method, methodMode]) => {
    const text = (path ?? object)?.slice(1, -1) ?? fromHome?.slice(1, -1).replace(/^~/, () => home);
    return text === undefined ? [] : targetOf(call ?? method ?? "", text, mode ?? methodMode ?? "");
  });
}

function targetOf(call: string, text: string, mode: string): Target {
  const isIn = (calls: string): boolean => calls.replaceAll("\\", "").split("|").includes(call);
  if (isIn(CALLS.write) || (call === "open" && /^.[wax]/.test(mode))) return { effect: "write", text };
  if (isIn(CALLS.read)) return { effect: "read", text };
  return { effect: "delete", text, isRecursive: isIn(CALLS.deleteTree) };
}

export function runsItsInput(code: string): boolean {
  return RUNS_INPUT.test(code);
}
