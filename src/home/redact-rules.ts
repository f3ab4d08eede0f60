// Rules are stored, so they are redacted. They then meet redacted calls: a secret that a rule spells out becomes
// the very marker that it becomes in a call. A pattern for a secret is none, and keeps its meaning.
import { asObject, asText, rewrite, type Json } from "../base/json.ts";
import { MARKER_SOURCE } from "../event/markers.ts";
import type { Redactor } from "../redact/redactor.ts";
import type { RuleFile } from "../rules/rule-file.ts";

const MARKER = new RegExp(`(${MARKER_SOURCE})`);
const GLOB_SYNTAX = /[*?]|\[.*\]|\{.*,.*\}|^!/;
const REGEX_SYNTAX = /[*?|\\()[\]{}^]|\.\+|[+$]$/;
/** Their values are prose or sample steps, and match nothing. */
const PROSE_KEYS = new Set(["why", "fix", "from", "refuses", "allows"]);

/** Puts back each replaced stretch of `original` that is written in the pattern's syntax. */
function withPatternsRestored(
  original: string,
  redacted: string,
  syntax: RegExp,
  redactor: Redactor,
): string {
  const pieces = redacted.split(MARKER);
  let at = 0;
  const restored = pieces.map((piece, index) => {
    if (index % 2 === 0) {
      at += piece.length;
      return piece;
    }
    const next = pieces[index + 1] ?? "";
    const isLast = index + 2 === pieces.length;
    const end = isLast ? original.length - next.length : original.indexOf(next, at + 1);
    const replaced = original.slice(at, Math.max(end, at));
    at += replaced.length;
    // Out of its position, only what is a secret by its shape goes.
    return syntax.test(replaced.slice(0, 1024)) ? redactor.text(replaced) : piece;
  });
  return restored.join("");
}

function redactText(text: string, key: string, redactor: Redactor): string {
  if (PROSE_KEYS.has(key)) return redactor.text(text);
  // Under `env`, `options` and `input`, the key is the name that gives a secret away.
  const redacted = asText(Object.values(asObject(redactor.json({ [key]: text })))[0]) ?? text;
  if (redacted === text) return text;
  return withPatternsRestored(text, redacted, key === "regex" ? REGEX_SYNTAX : GLOB_SYNTAX, redactor);
}

export function redactRules(file: RuleFile, redactor: Redactor): RuleFile {
  const within = (value: unknown, change: (text: string, key: string) => string): unknown =>
    rewrite(value as Json, (part, key) => (typeof part === "string" ? change(part, key) : undefined));
  return {
    ...file,
    path: redactor.text(file.path),
    ...(file.uses && { uses: file.uses.map((used) => redactor.text(used)) }),
    rules: within(file.rules, (text, key) => redactText(text, key, redactor)) as RuleFile["rules"],
    ...(file.tools && { tools: within(file.tools, (text) => redactor.text(text)) as RuleFile["tools"] }),
    ...(file.programs && {
      programs: within(file.programs, (text) => redactor.text(text)) as RuleFile["programs"],
    }),
  };
}
