// Rules in plain words.
import { count, inWords } from "../base/wording.ts";
import { mapKeys } from "./pattern/keys.ts";
import { texts } from "./pattern/phrases.ts";
import { clausesOf, listOf, type OneOrMany } from "./rule-file.ts";
import type {
  ClauseDefinition,
  Condition,
  Limit,
  Pattern,
  ResultTest,
  RuleDefinition,
  Window,
} from "./rule-file.ts";

function describePattern(pattern: Pattern): string {
  let subject = "a call";
  const deeds: string[] = [];
  const details: string[] = [];
  mapKeys(pattern, (key, value) => {
    if ("subject" in key) subject = key.subject(value, describePatterns);
    else if ("deed" in key) deeds.push(key.deed(value, describePatterns));
    else details.push(key.detail(value, describePatterns));
  });
  return [deeds.length > 0 ? `${subject} that ${deeds.join(" and ")}` : subject, ...details].join(" ");
}

export function describePatterns(patterns: OneOrMany<Pattern>): string {
  return inWords(listOf(patterns).map(describePattern), "or");
}

function describeResult({ ok, output }: ResultTest): string {
  const ended = ok === undefined ? [] : [ok ? "succeeded" : "failed"];
  const printed = output === undefined ? [] : [`printed text like ${texts(output)}`];
  return ok === undefined && output === undefined ? "" : ` that ${[...ended, ...printed].join(" and ")}`;
}

export function describeSince(since: NonNullable<Window["since"]>): string {
  return inWords(
    listOf(since).map((one) => describePattern(one) + describeResult(one)),
    "or",
  );
}

function describeWindow({ since, within, same, scope }: Window): string {
  const alike = listOf(same).map((part) =>
    part === "cwd" ? "folder" : part.startsWith("$") ? `\`${part}\`` : part,
  );
  return [
    same && ` with the same ${inWords(alike, "and", Infinity)}`,
    since && ` since ${describeSince(since)}`,
    within && ` within ${within}`,
    scope && ` in this ${scope}`,
  ].join("");
}

export function describeCondition(conditions: OneOrMany<Condition>): string {
  const described = listOf(conditions).map((condition) => {
    const { all, any, times = 1 } = condition;
    const what =
      all?.map(describeCondition).join(" and ") ??
      (any ? describeCondition(any) : describePattern(condition));
    return `${what}${describeResult(condition)}${times > 1 ? `, ${times} times` : ""}${describeWindow(condition)}`;
  });
  return inWords(described, "or");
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
