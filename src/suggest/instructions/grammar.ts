// The three tables, with their phrases compiled.
import { entryOf } from "../../base/collections.ts";
import { listOf, type OneOrMany, type Pattern } from "../../rules/rule-file.ts";
import deedTable from "./deeds.yaml";
import formTable from "./forms.yaml";
import termTable from "./terms.yaml";

/** A regular expression in which `<name>` stands for a term of terms.yaml; or several, of which any may fit. */
export type Phrase = OneOrMany<string>;

export type AdjunctKind =
  "asked" | "gate" | "trigger" | "branch" | "directly" | "lacking" | "without" | "purpose" | "filler";

export interface Form {
  readonly says: Phrase;
  readonly cue?: string;
  readonly needs?: readonly AdjunctKind[];
  readonly except?: string;
  readonly near?: string;
  readonly readsSpans?: boolean;
  readonly means?: string;
  readonly reader?: "ban" | "manager" | "duty" | "readFirst";
  readonly message?: string;
  readonly takes?: readonly AdjunctKind[];
}

export interface Deed {
  readonly says: Phrase;
  readonly name: string;
  readonly match?: OneOrMany<Pattern>;
  readonly like?: string;
  readonly asks: string;
  readonly routine?: boolean;
  readonly takesBranch?: boolean;
}

interface CheckNames {
  readonly programs: readonly string[];
  readonly tasks: readonly string[];
}

interface MessageTest extends Readonly<Record<"name" | "claim" | "reading" | "fix", string>> {
  readonly needs?: string;
  readonly bans?: string;
  readonly only?: "commit" | "pr";
  readonly orFlag?: string;
}

export const FORMS = formTable as {
  readonly adjuncts: readonly { readonly kind: AdjunctKind; readonly cue?: string; readonly says: Phrase }[];
  readonly forms: readonly Form[];
  readonly leads: readonly Form[];
};

export const KNOWN = deedTable as {
  readonly deeds: readonly Deed[];
  readonly programs: Readonly<Record<string, Pattern>>;
  readonly rivals: Readonly<Record<string, readonly string[]>>;
  readonly flags: Readonly<Record<string, string>>;
  readonly languages: readonly Readonly<Record<"names" | "files" | "programs", string>>[];
  readonly otherPrograms: string;
  readonly checks: readonly (CheckNames & { readonly says: string; readonly name: string })[];
  readonly allChecks: CheckNames;
  readonly messages: Readonly<Record<string, MessageTest>>;
};

const TERMS = termTable as Readonly<Record<string, Phrase>>;
const TERM = /(?<!\(\?)<([a-zA-Z]+)>/g;
const UNNAMED_GROUP = /(?<!\\)\((?!\?)/g;

function expanded(source: string): string {
  return source.replace(UNNAMED_GROUP, "(?:").replace(TERM, (_, name: string) => {
    const term = TERMS[name];
    if (term === undefined) throw new Error(`terms.yaml has no term ${name}.`);
    return `(?:${listOf(term).map(expanded).join("|")})`;
  });
}

const compiled = new Map<string, RegExp>();

/** For text in lower case: a regular expression that ignores case takes far longer to compile. Only named groups capture. */
export function regexOf(source: string, flags = ""): RegExp {
  return entryOf(
    compiled,
    `${flags} ${source}`,
    () => new RegExp(expanded(source).replaceAll("PR", "pr"), flags),
  );
}

export function has(text: string, source: string): boolean {
  return regexOf(source).test(text.toLowerCase());
}

export type Groups = Readonly<Record<string, string | undefined>>;

/** The named groups, if the phrase fits the whole text. */
export function fit(text: string, phrase: Phrase): Groups | undefined {
  for (const source of listOf(phrase)) {
    const found = regexOf(`^(${source})$`).exec(text.toLowerCase());
    if (found) return found.groups ?? {};
  }
  return undefined;
}
