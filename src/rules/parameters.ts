// A rule's `with` gives values to its placeholders, such as `${manager}`. Where the rule is used, they can be changed.
import { isObject, type Json } from "../base/json.ts";
import { InputError } from "../base/errors.ts";
import { listOf, type RuleDefinition } from "./rule-file.ts";

type Values = ReadonlyMap<string, readonly string[]>;

const PLACEHOLDER = /\$\{(\w+)\}/g;
const MAX_COPIES = 1000;

function namesIn(value: Json, values: Values): string[] {
  const names = [...JSON.stringify(value).matchAll(PLACEHOLDER)].map(([, name = ""]) => name);
  return [...new Set(names)].filter((name) => values.has(name));
}

/** Every way to choose one value for each placeholder in `value`. */
function choicesFor(value: Json, values: Values): Values[] {
  let choices = [values];
  for (const name of namesIn(value, values)) {
    choices = choices.flatMap((choice) =>
      (values.get(name) ?? []).map((one) => new Map(choice).set(name, [one])),
    );
    if (choices.length > MAX_COPIES)
      throw new InputError("The values of `with` give more than 1,000 combinations.");
  }
  return choices;
}

function replaced(text: string, values: Values, join: (values: readonly string[]) => string): string {
  return text.replace(PLACEHOLDER, (whole, name: string) => {
    const own = values.get(name);
    return own ? join(own) : whole;
  });
}

function asRegex(values: readonly string[]): string {
  return `(?:${values.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`;
}

/** What takes the place of a value. A pattern with a list in it becomes several, of which any may fit. */
function filled(value: Json | undefined, key: string, values: Values): Json[] {
  if (typeof value === "string") {
    if (key === "regex") return [replaced(value, values, asRegex)];
    if (key === "why" || key === "fix") return [replaced(value, values, (all) => all.join(", "))];
    return choicesFor(value, values).map((choice) => replaced(value, choice, ([one = ""]) => one));
  }
  if (Array.isArray(value)) {
    // An entry of `all` is repeated for each value, so that each is required.
    const choices = (item: Json): Values[] => (key === "all" ? choicesFor(item, values) : [values]);
    return [value.flatMap((item: Json) => choices(item).flatMap((choice) => filled(item, "", choice)))];
  }
  if (!isObject(value)) return [value ?? null];
  const entries = Object.entries(value).map(([name, child]) => {
    const results = filled(child, name, values);
    return [name, results.length === 1 ? results[0] : results];
  });
  return [Object.fromEntries(entries) as Json];
}

/** The rule with the values of its `with` in place. `with` stays, to show what can be changed. */
export function withParametersFilled(rule: RuleDefinition): RuleDefinition {
  if (!rule.with) return rule;
  const { with: given, examples, ...template } = rule;
  const values = new Map(Object.entries(given).map(([name, value]) => [name, listOf(value).map(String)]));
  const [body] = filled(template as unknown as Json, "", values);
  return { id: rule.id, with: given, ...(body as object), ...(examples && { examples }) };
}
