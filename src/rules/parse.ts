// A rule file, with all that it uses.
import { homedir } from "node:os";
import path from "node:path";
import { InputError } from "../base/errors.ts";
import { readDocument, RuleFileError, type ReadDocument } from "./document.ts";
import { expandRules } from "./expand.ts";
import { withSecretFiles } from "./library.ts";
import { withParametersFilled } from "./parameters.ts";
import { Problem, type KeyPath } from "./problem.ts";
import {
  isProjects,
  listOf,
  type RuleDefinition,
  type RuleDocument,
  type RuleFile,
  type RuleSource,
} from "./rule-file.ts";
import { checkSense, SenseChecker } from "./sense.ts";
import { checkShape } from "./shape.ts";

/** Gives the text of a file that `use:` names, or undefined if there is none. */
export type TextReader = (file: string) => string | undefined;

const MAX_FILES = 32;

/**
 * A message quotes its file, and a cloned repository could name or link to any file of the user's.
 * Undefined if the error may be shown as it is.
 */
export function withoutQuoting(error: unknown, file: string): string | undefined {
  if (!(error instanceof RuleFileError) || error.isAboutRules) return undefined;
  return `${file} is not a rule file, or has a fault at line ${error.line}.`;
}

class FileSet {
  /** A used file comes before the one that uses it. */
  readonly documents: RuleDocument[] = [];
  readonly used = new Map<string, readonly RuleDefinition[]>();
  readonly #scope: RuleSource["scope"];
  readonly #read: TextReader;
  /** One for all files, so that the limits hold for their sum. */
  readonly #checker = new SenseChecker();

  constructor(scope: RuleSource["scope"], read: TextReader) {
    this.#scope = scope;
    this.#read = read;
  }

  /** `chain` holds this file, after those through which it is used. */
  rulesOf(text: string, chain: readonly string[]): { read: ReadDocument; rules: RuleDefinition[] } {
    const read = readDocument(chain.at(-1) ?? "", text, this.#checker);
    const rules = read.located(() =>
      expandRules(read.written, (name, at) => this.#usedRules(name, at, chain)),
    );
    this.documents.push(read.written);
    return { read, rules };
  }

  #usedRules(name: string, at: KeyPath, chain: readonly string[]): readonly RuleDefinition[] {
    const folder = name.startsWith("~/")
      ? homedir()
      : path.isAbsolute(name)
        ? ""
        : path.dirname(chain.at(-1) ?? "");
    const file = path.join(folder, name.replace(/^~\//, ""));
    const known = this.used.get(file);
    if (known) return known;
    if (chain.some((user) => path.normalize(user) === file)) {
      throw new Problem(at, `These files use each other: ${[...chain, file].join(" -> ")}.`);
    }
    if (this.used.size + chain.length > MAX_FILES)
      throw new Problem(at, `A rule file may use at most ${MAX_FILES} others.`);
    const text = this.#read(file);
    if (text === undefined) throw new Problem(at, `There is no file ${file}.`);
    try {
      const { rules } = this.rulesOf(text, [...chain, file]);
      this.used.set(file, rules);
      return rules;
    } catch (error) {
      const message = isProjects(this.#scope) ? withoutQuoting(error, file) : undefined;
      throw message ? new Problem(at, message) : error;
    }
  }

  /** A rule whose placeholders are filled is checked again, since the values may be no valid patterns. */
  filled(rule: RuleDefinition, { use, rules = [] }: RuleDocument): RuleDefinition {
    if (!rule.with) return rule;
    try {
      const result = withParametersFilled(rule);
      checkSense(checkShape({ rules: [result] }), this.#checker);
      return result;
    } catch (error) {
      if (!(error instanceof Problem || error instanceof InputError)) throw error;
      const own = rules.findIndex(({ id }) => id === rule.id);
      const used = listOf(use).findLastIndex(
        (entry) => typeof entry === "object" && (entry.as ?? entry.id) === rule.id,
      );
      const at = own >= 0 ? ["rules", own, "with"] : ["use", ...(Array.isArray(use) ? [used] : []), "with"];
      throw new Problem(at, `With these values, \`${rule.id}\` is not valid. ${error.message}`);
    }
  }
}

/** The file as it is written, once its own text is known to be valid. What it uses is not looked at. */
export function parseRuleDocument({ path: file, text }: RuleSource): RuleDocument {
  return readDocument(file, text, new SenseChecker()).written;
}

export function parseRuleFile(
  { scope, path: file, text }: RuleSource,
  read: TextReader = () => undefined,
): RuleFile {
  const set = new FileSet(scope, read);
  const { read: main, rules } = set.rulesOf(text, [file]);
  const joined = <Key extends "programs" | "tools">(key: Key): Pick<RuleFile, Key> | undefined => {
    const entries = set.documents.flatMap((document) => Object.entries(document[key] ?? {}));
    return entries.length > 0 ? ({ [key]: Object.fromEntries(entries) } as Pick<RuleFile, Key>) : undefined;
  };
  const patterns = scope === "user" ? set.documents.flatMap(({ redact = [] }) => redact) : [];
  return {
    scope,
    path: file,
    ...(set.used.size > 0 && { uses: [...set.used.keys()] }),
    rules: main.located(() => rules.map((rule) => withSecretFiles(set.filled(rule, main.written)))),
    ...joined("programs"),
    ...joined("tools"),
    redact: patterns.map((entry) => (typeof entry === "string" ? entry : entry.regex)),
  };
}
