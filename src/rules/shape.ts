// Checks a rule file against its schema, and words the one fault that is most to the point.
import { inWords } from "../base/wording.ts";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import type * as SchemaAST from "effect/SchemaAST";
import type * as SchemaIssue from "effect/SchemaIssue";
import { isObject, valueAt } from "../base/json.ts";
import { PATTERN_KEYS } from "./pattern/keys.ts";
import { didYouMean, Problem, type KeyPath } from "./problem.ts";
import type * as Written from "./rule-file.ts";
import { RuleDocument } from "./rule.schema.ts";

interface Fault {
  readonly path: KeyPath;
  readonly issue: SchemaIssue.Issue;
}

function faultsIn(issue: SchemaIssue.Issue, path: KeyPath): Fault[] {
  if (issue._tag === "Pointer") return faultsIn(issue.issue, [...path, ...(issue.path as KeyPath)]);
  const parts = issue._tag === "Composite" || issue._tag === "AnyOf" ? issue.issues : [];
  return parts.length > 0 ? parts.flatMap((part) => faultsIn(part, path)) : [{ path, issue }];
}

/** What a schema takes, in words. */
function expectations(ast: SchemaAST.AST): string[] {
  if (ast._tag === "Union") return ast.types.flatMap(expectations);
  if (ast._tag === "Suspend") return expectations(ast.thunk());
  if (ast._tag === "Literal") return [String(ast.literal)];
  const words = { String: "text", Number: "a number", Boolean: "true or false", Arrays: "a list" };
  return [words[ast._tag as keyof typeof words] ?? "keys with values"];
}

function anyOf(choices: readonly string[]): string {
  return inWords([...new Set(choices)], "or", Infinity);
}

function shown(value: unknown): string {
  if (value === null) return "empty";
  if (typeof value !== "object") return JSON.stringify(value).slice(0, 60);
  return isObject(value) ? "keys with values" : "a list";
}

function nameOf(path: KeyPath): string {
  const key = path.findLast((part) => typeof part === "string");
  if (key === undefined) return "A rule file";
  return typeof path.at(-1) === "number" ? `An entry of \`${key}\`` : `\`${key}\``;
}

const BELONGS_IN = [
  [
    ["since", "within", "same", "scope", "ok", "output", "times", "all", "any"],
    "`after`, `requires`, `limit` or `finally`",
  ],
  [Object.keys(PATTERN_KEYS).filter((key) => !["prompt", "except", "message"].includes(key)), "`match`"],
  [["after", "requires", "limit", "finally", "action", "why", "fix", "mode"], "the rule itself, beside `id`"],
  [["id", "match"], "an entry of `rules`"],
] as const;

function unknownKey(path: KeyPath, ast: SchemaAST.AST): Problem {
  const key = String(path.at(-1));
  const known = ast._tag === "Objects" ? ast.propertySignatures.map((property) => String(property.name)) : [];
  const place = BELONGS_IN.find(([keys]) => keys.some((name) => name === key))?.[1];
  const hint = place
    ? `it belongs in ${place}.`
    : didYouMean(key, known, `the keys here are ${known.join(", ")}.`);
  return new Problem(path, `\`${key}\` is not a key here; ${hint}`, true);
}

function problemOf({ path, issue }: Fault, data: unknown): Problem {
  if (issue._tag === "UnexpectedKey") return unknownKey(path, issue.ast);
  if (issue._tag === "MissingKey")
    return new Problem(path.slice(0, -1), `\`${path.at(-1)}\` is missing here.`);
  if (issue._tag === "Filter") {
    return new Problem(path, `${nameOf(path)} must be ${issue.filter.annotations?.expected ?? "valid"}.`);
  }
  const value = valueAt(data, path);
  const choices = "ast" in issue ? expectations(issue.ast) : [];
  const expected = `must be ${anyOf(choices)}, not ${shown(value)}`;
  const hint = typeof value === "string" && didYouMean(value, choices, "");
  return new Problem(path, `${nameOf(path)} ${expected}${hint ? `; ${hint}` : "."}`);
}

/** Ranks the faults of one entry: the deepest first, and an unknown key before the missing one that it misspells. */
function relevance({ path, issue }: Fault): number {
  return path.length * 3 + (issue._tag === "UnexpectedKey" ? 2 : issue._tag === "MissingKey" ? 0 : 1);
}

export function checkShape(data: unknown): Written.RuleDocument {
  const result = Schema.decodeUnknownResult(RuleDocument)(data, { errors: "all", onExcessProperty: "error" });
  if (Result.isSuccess(result)) return data as Written.RuleDocument;
  const faults = faultsIn(result.failure.issue, []);
  // Faults are mended from the top of the file down, so keep to the first entry that has any.
  const entry = faults[0]?.path.slice(0, 2).join();
  const [worst] = faults
    .filter((fault) => fault.path.slice(0, 2).join() === entry)
    .sort((one, other) => relevance(other) - relevance(one));
  throw worst ? problemOf(worst, data) : result.failure;
}
