// The short form in which people type steps, for `check` and for a rule's examples.
import { InputError } from "../base/errors.ts";
import { isObject, parseJson, type JsonObject } from "../base/json.ts";
import type { Outcome } from "../event/vocabulary.ts";
import { parseDuration } from "../base/duration.ts";
import { closest } from "./problem.ts";

export interface TypedCall {
  readonly kind: "call";
  /** Claude Code's name and arguments. */
  readonly tool: string;
  readonly input: JsonObject;
  /** Undefined while it is still running. */
  readonly outcome: Outcome | undefined;
  readonly output: string;
}

export type TypedStep =
  | TypedCall
  | { readonly kind: "end" }
  | {
      readonly kind: "prompt" | "branch" | "exists" | "unsaved" | "session" | "subagent" | "output";
      readonly text: string;
    }
  | { readonly kind: "wait" | "tokens"; readonly amount: number };

function pathAndText(rest: string, textKey: string): JsonObject {
  const [, quoted, bare, text = ""] = /^(?:"([^"]*)"|(\S*))\s?(.*)$/s.exec(rest) ?? [];
  return { file_path: quoted ?? bare, [textKey]: text };
}

const INPUTS: Record<string, (rest: string) => JsonObject> = {
  Bash: (command) => ({ command }),
  PowerShell: (command) => ({ command }),
  Read: (rest) => ({ file_path: rest.replace(/^"(.*)"$/s, "$1") }),
  Write: (rest) => pathAndText(rest, "content"),
  Edit: (rest) => pathAndText(rest, "new_string"),
  Grep: (pattern) => ({ pattern }),
  Glob: (pattern) => ({ pattern }),
  WebFetch: (url) => ({ url }),
  WebSearch: (query) => ({ query }),
  Agent: (prompt) => ({ prompt }),
};

const ENDINGS = new Map<string, Outcome | undefined>([
  ["failed", "failed"],
  ["rejected", "rejected"],
  ["running", undefined],
]);
const TEXTS = ["prompt", "branch", "exists", "unsaved", "session", "subagent", "output"] as const;
const LABELS = [...ENDINGS.keys(), ...TEXTS, "wait", "tokens", ...Object.keys(INPUTS)];

function labelOf(typed: string): [label: string, rest: string] {
  const [, label, rest = ""] = /^([A-Za-z][\w.-]*):(?:\s+(.*))?$/s.exec(typed) ?? [];
  if (label === undefined) return ["Bash", typed];
  return [LABELS.find((known) => known.toLowerCase() === label.toLowerCase()) ?? label, rest];
}

function inputOf(tool: string, rest: string): JsonObject {
  const json = parseJson(rest);
  if (isObject(json)) return json;
  const short = Object.hasOwn(INPUTS, tool) ? INPUTS[tool] : undefined;
  if (short && rest === "")
    throw new InputError("A step is empty; type a shell line, or a call such as `Read: .env`.");
  if (short || rest === "") return short?.(rest) ?? {};
  const guess = closest(tool, LABELS);
  const hint = guess
    ? `did you mean \`${guess}:\`?`
    : `give its arguments as JSON: ${tool}: {"name": "value"}.`;
  throw new InputError(`The step \`${tool}:\` has no short form; ${hint}`);
}

function callOf(typed: string, outcome: Outcome | undefined): TypedCall {
  const [tool, rest] = labelOf(typed);
  return { kind: "call", tool, input: inputOf(tool, rest), outcome, output: "" };
}

function amountOf(label: "wait" | "tokens", rest: string): number {
  const amount = label === "wait" ? parseDuration(rest) : /^\d{1,15}$/.test(rest) ? Number(rest) : undefined;
  if (amount !== undefined) return amount;
  throw new InputError(`\`${label}:\` takes ${label === "wait" ? "a time such as 31m" : "a whole number"}.`);
}

function stepOf(typed: string): TypedStep {
  if (typed === "end") return { kind: "end" };
  const [label, rest] = labelOf(typed);
  if (ENDINGS.has(label)) return callOf(rest, ENDINGS.get(label));
  if (label === "wait" || label === "tokens") return { kind: label, amount: amountOf(label, rest) };
  const kind = TEXTS.find((known) => known === label);
  return kind ? { kind, text: rest } : callOf(typed, "ok");
}

/** One for each typed step. An `output:` is also made part of the call before it. */
export function parseTypedSteps(typed: readonly string[]): TypedStep[] {
  const steps = typed.map((text) => stepOf(text.trim()));
  return steps.map((step, index) => {
    const [before, next] = [steps[index - 1], steps[index + 1]];
    if (step.kind === "output" && before?.kind !== "call") {
      throw new InputError("`output:` must follow the call that printed it.");
    }
    return step.kind === "call" && next?.kind === "output" ? { ...step, output: next.text } : step;
  });
}
