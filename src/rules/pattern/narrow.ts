// For explanations: the part of a long pattern that an action really fits.
import { isExclusion } from "../glob/text.ts";
import { expandBraces } from "../glob/tokens.ts";
import { withSecretFilesNamed } from "../named-lists.ts";
import { listOf, type OneOrMany, type Pattern, type TextTest, type ValueTest } from "../rule-file.ts";
import { NO, type Truth } from "../truth.ts";
import { mapKeys, type ValueForms } from "./keys.ts";

const LIST_FORMS: readonly (keyof ValueForms)[] = ["commands", "paths", "texts", "textsOrBoolean"];

function namesSecretFiles(value: unknown): boolean {
  return Array.isArray(value) && withSecretFilesNamed(value) !== value;
}

function choicesIn(value: ValueTest): TextTest[] {
  if (typeof value === "boolean") return [];
  const included = listOf(value).filter((entry) => !isExclusion(entry));
  return included.flatMap((entry): TextTest[] => (typeof entry === "string" ? expandBraces(entry) : [entry]));
}

/** The first pattern that fits best, with each of its lists cut down to one entry that fits as well. */
export function narrowed(
  patterns: OneOrMany<Pattern>,
  fit: (pattern: Pattern) => Truth,
): Pattern | undefined {
  const [best] = listOf(patterns)
    .map((pattern) => ({ pattern, truth: fit(pattern) }))
    .sort((one, other) => other.truth - one.truth);
  if (!best || best.truth === NO) return undefined;
  let pattern: Pattern = { ...best.pattern, except: undefined };
  for (const key of mapKeys(pattern, ({ takes }, _, name) =>
    LIST_FORMS.includes(takes) ? [name] : [],
  ).flat()) {
    if (namesSecretFiles(pattern[key])) continue;
    const choices = choicesIn(pattern[key] as ValueTest);
    const choice = choices.find((entry) => fit({ ...pattern, [key]: entry }) >= best.truth);
    if (choice !== undefined) pattern = { ...pattern, [key]: choice };
  }
  return pattern;
}
