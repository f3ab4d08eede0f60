// Rules in plain words.
import { isObject } from "../base/json.ts";
import { count } from "../base/wording.ts";
import { expandBraces } from "./glob/tokens.ts";
import { SECRET_FILES_NAME, withSecretFilesNamed } from "./named-lists.ts";
import { alternativesOf, clausesOf, listOf } from "./rule-file.ts";
import type {
  ClauseDefinition,
  Condition,
  Limit,
  OneOrMany,
  Pattern,
  RuleDefinition,
  TextTest,
  Window,
} from "./rule-file.ts";

const MAX_SHOWN = 4;

function either(parts: readonly string[]): string {
  const more = parts.length - MAX_SHOWN + 1;
  const shown = more > 1 ? [...parts.slice(0, MAX_SHOWN - 1), `${more} more`] : parts;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} or ${shown.at(-1)}` : shown.join("");
}

function texts(entries: OneOrMany<TextTest> | boolean, anything = "anything"): string {
  if (typeof entries === "boolean") return entries ? anything : "nothing";
  const globs = listOf(entries).flatMap((entry) => (typeof entry === "object" ? [] : String(entry)));
  const regexes = listOf(entries).flatMap((entry) => (typeof entry === "object" ? `/${entry.regex}/` : []));
  const all = [...withSecretFilesNamed(globs).flatMap(expandBraces), ...regexes];
  const word = (text: string): string =>
    text === SECRET_FILES_NAME ? "a secret file" : ["*", "/**"].includes(text) ? anything : `\`${text}\``;
  const included = all.filter((text) => !text.startsWith("!")).map(word);
  const excluded = all.filter((text) => text.startsWith("!")).map((text) => word(text.slice(1)));
  return `${either(included) || anything}${excluded.length > 0 ? ` but not ${either(excluded)}` : ""}`;
}

function named(values: Pattern["input"] & {}, prefix: string): string {
  if (!isObject(values) || typeof values.regex === "string")
    return `with ${texts(values as OneOrMany<TextTest>)} in its input`;
  const phrases = Object.entries(values).map(([written, test]) => {
    const name = `\`${written.startsWith("-") ? "" : prefix}${written}\``.replace(/^`--(.)`$/, "`-$1`");
    if (typeof test === "boolean") return `${test ? "with" : "without"} ${name}`;
    return `with ${name} set to ${texts(test as OneOrMany<TextTest>)}`;
  });
  return phrases.join(" and ");
}

type Phrases = { readonly [Key in keyof Pattern]?: (value: Pattern[Key] & {}) => string };

/** What an action does. Each follows "a call that". */
const DEEDS: Phrases = {
  reads: (paths) => `reads ${texts(paths, "a file")}`,
  executes: (paths) => `runs ${texts(paths, "a file")} as code`,
  writes: (paths) => `writes ${texts(paths, "a file")}`,
  downloads: (paths) => `downloads to ${texts(paths, "a file")}`,
  deletes: (paths) => `deletes ${texts(paths, "a file")}`,
  content: (text) => `writes text like ${texts(text)}`,
  host: (hosts) => (hosts === false ? "contacts no host" : `contacts ${texts(hosts, "a host")}`),
  sends: (hosts) => (hosts === false ? "sends nothing" : `sends data to ${texts(hosts, "a host")}`),
  codeFrom: (source) => `runs the output of ${describePatterns(source)}`,
  secret: (has) => `carries ${has ? "a" : "no"} secret`,
  readOnly: (is) => (is ? "changes nothing" : "may change something"),
};

const DETAILS: Phrases = {
  args: (args) => `with ${texts(args, "an argument")}`,
  options: (options) => either(alternativesOf(options).map((tests) => named(tests, "--"))),
  env: (env) => either(alternativesOf(env).map((tests) => named(tests, ""))),
  input: (input) => named(input, ""),
  recursive: (is) => (is ? "recursively" : "not recursively"),
  shown: (is) => (is ? "for the model to see" : "unseen by the model"),
  exists: (does) => (does ? "that already exists" : "that does not exist yet"),
  via: (wrappers) => `under ${texts(wrappers, "a wrapper")}`,
  pipedFrom: (source) => `fed by ${describePatterns(source)}`,
  cwd: (folders) => `in ${texts(folders)}`,
  branch: (branches) => `on branch ${texts(branches)}`,
  agent: (agents) => `by ${texts(agents, "any agent")}`,
  except: (except) => `(except ${describePatterns(except)})`,
};

function phrasesOf(phrases: Phrases, pattern: Pattern): string[] {
  return Object.entries(phrases).flatMap(([key, phrase]) => {
    const value = pattern[key as keyof Pattern];
    return value === undefined ? [] : (phrase as (value: unknown) => string)(value);
  });
}

function subjectOf({ prompt, run, tool }: Pattern): string {
  if (prompt !== undefined) return prompt === "*" ? "a prompt" : `a prompt like ${texts(prompt)}`;
  if (run !== undefined) return texts(run, "a command");
  return tool === undefined || tool === "*" ? "a call" : `a call of ${texts(tool, "any tool")}`;
}

function describePattern(pattern: Pattern): string {
  const deeds = phrasesOf(DEEDS, pattern).join(" and ");
  return [subjectOf(pattern), ...(deeds ? [`that ${deeds}`] : []), ...phrasesOf(DETAILS, pattern)].join(" ");
}

export function describePatterns(patterns: OneOrMany<Pattern>): string {
  return either(listOf(patterns).map(describePattern));
}

function describeWindow({ since, within, same, scope }: Window): string {
  return [
    same && ` with the same ${same}`,
    since && ` since ${describePatterns(since)}`,
    within && ` within ${within}`,
    scope && ` in this ${scope}`,
  ].join("");
}

export function describeCondition(conditions: OneOrMany<Condition>): string {
  const described = listOf(conditions).map((condition) => {
    const { all, any, ok } = condition;
    const what =
      all?.map(describeCondition).join(" and ") ??
      (any ? describeCondition(any) : describePattern(condition));
    return `${what}${ok ? " that succeeded" : ""}${describeWindow(condition)}`;
  });
  return either(described);
}

export function describeLimit(limit: Limit): string {
  const { calls, tokens } = limit;
  const amounts = [
    calls !== undefined && count(calls, "such call"),
    tokens !== undefined && count(tokens, "token"),
  ];
  return `${amounts.filter(Boolean).join(" or ")}${describeWindow(limit)}`;
}

function describeClause({ match, except, after, requires, limit, finally: owed }: ClauseDefinition): string {
  if (owed) return `ending a turn without ${describeCondition(owed)}`;
  return [
    describePatterns(match ?? {}),
    except && `, except ${describePatterns(except)}`,
    after && `, after ${describeCondition(after)}`,
    requires && `, unless it follows ${describeCondition(requires)}`,
    limit && `, beyond ${describeLimit(limit)}`,
  ].join("");
}

const VERBS = { deny: "Refuses", ask: "Asks about", warn: "Warns once about", stop: "Stops the session at" };

/** One sentence, for a rule that has no `why`. */
export function describeRule(definition: RuleDefinition): string {
  return `${VERBS[definition.action ?? "deny"]} ${clausesOf(definition).map(describeClause).join("; and ")}.`;
}
