import type { Target } from "./effects.ts";

/** Longer code is a program in its own right, and hindcast does not read programs. */
const MAX_LENGTH = 2000;
const STRING = String.raw`'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"`;
const READS = String.raw`open|readFileSync|readFile|File\.read|file_get_contents`;
const WRITES = String.raw`writeFileSync|appendFileSync|File\.write|file_put_contents`;
const DELETES = String.raw`rmtree|os\.remove|os\.unlink|os\.rmdir|rmSync|rmdirSync|unlinkSync|rm_rf`;
/** A call with a literal path, or else a string or a comment, which is passed over whole. */
const FILE_CALL = new RegExp(
  String.raw`\b(?:(${READS})|(${WRITES})|(${DELETES}))\(\s?(${STRING})\s?(?:\)|,\s?(?:mode=)?(${STRING})?)` +
    String.raw`|'''[^]*?'''|"""[^]*?"""|${STRING}|\x60[^\x60]*\x60|(?:#|//).*`,
  "g",
);
const RUNS_INPUT = /\b(exec|eval)\(\s?(sys\.stdin|open\(0|(require\(.fs.\)|fs)\.readFileSync\(0|STDIN)/;

/** The files that a short Python, JavaScript, Ruby or PHP snippet names outright. */
export function targetsOfCode(code: string): Target[] {
  if (code.length > MAX_LENGTH) return [];
  return [...code.matchAll(FILE_CALL)].flatMap(([, reads, writes, , literal, mode = ""]): Target[] => {
    if (!literal) return [];
    const isWrite = writes !== undefined || (reads === "open" && /^.[wax]/.test(mode));
    return [{ effect: isWrite ? "write" : reads ? "read" : "delete", text: literal.slice(1, -1) }];
  });
}

export function runsItsInput(code: string): boolean {
  return RUNS_INPUT.test(code);
}
