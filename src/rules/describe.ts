// Rules in plain words.
import { count, inWords } from "../base/wording.ts";
import { mapKeys } from "./pattern/keys.ts";
import { clausesOf, listOf, type OneOrMany } from "./rule-file.ts";
import type { ClauseDefinition, Condition, Limit, Pattern, RuleDefinition, Window } from "./rule-file.ts";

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
