// A habit of order as a rule and as a sentence.
import { inWords } from "../base/wording.ts";
import { stringsIn, type Json } from "../base/json.ts";
import { compileGlob } from "../rules/glob/text.ts";
import { listOf, type ClauseDefinition, type RuleDefinition } from "../rules/rule-file.ts";
import { YES } from "../rules/truth.ts";
import { idFrom, oneOrMany, quoted } from "./candidate.ts";
import { overlap, patternOf, purposeOf, type Purpose } from "./command-names.ts";
import { TURN_END } from "./order-marks.ts";
import type { Habit } from "./order-odds.ts";

export const CHECK_TITLES = new Map<Purpose | undefined, string>([
  ["test", "tests"],
  ["lint", "lint"],
  ["format", "format"],
  ["check", "checks"],
]);

function editsInWords(edits: readonly string[]): string {
  const kinds = edits.map((glob) => glob.replace("./**/", ""));
  return edits[0] === "./**" ? "the project" : inWords(kinds, "or");
}

export function titleOf(checks: readonly string[]): string {
  const [first = ""] = checks;
  if (checks.length > 1) return CHECK_TITLES.get(purposeOf(first)) ?? first;
  return first.replace(/^\S+ run /, "");
}

export function ruleOf({ checks, gate, edits }: Habit): RuleDefinition {
  const runs = inWords(checks.map(quoted), "or");
  const writes = { writes: oneOrMany(edits) };
  const condition = { ...patternOf(checks), ...(edits.length > 0 && { since: writes }) };
  const when = edits.length > 0 ? ` after a change to ${editsInWords(edits)},` : "";
  const goal = gate === TURN_END ? "finishing" : quoted(gate);
  const clause =
    gate === TURN_END
      ? { finally: condition }
      : { match: patternOf([gate]), ...(edits.length > 0 && { after: writes }), requires: condition };
  return {
    id: idFrom(titleOf(checks), "before", goal),
    ...clause,
    action: "warn",
    why: `This project runs ${runs}${when} before ${goal}.`,
    fix: `Run ${quoted(checks[0] ?? "")} first.`,
  };
}

export function sentenceOf({ checks, gate, edits }: Habit): string {
  const runs = inWords(checks.map(quoted), "or");
  const deed = gate === TURN_END ? "finishes a turn" : `runs ${quoted(gate)}`;
  const when = edits.length > 0 ? `since it last changed ${editsInWords(edits)}` : "earlier in the session";
  return `Warn when the agent ${deed} and has not run ${runs} ${when}.`;
}

export function asksTheSame({ checks, gate }: Habit, clause: ClauseDefinition): boolean {
  const mentions = (part: unknown, name: string): boolean =>
    stringsIn(part as Json).some(
      (text) => overlap(text, name) || (/^[\w{]/.test(text) && compileGlob(text)(name) === YES),
    );
  const required = gate === TURN_END ? clause.finally : clause.requires;
  const isAboutGate =
    gate === TURN_END || listOf(clause.match).some(({ run, tool }) => mentions([run, tool], gate));
  return isAboutGate && checks.some((name) => mentions(required, name));
}
