// What the agent is told. Only enforced rules are ever named.
import { quote } from "shell-quote";
import { printable } from "../base/printable.ts";
import type { Event, EventDraft, Ground } from "../event/event.schema.ts";
import type { Step } from "../event/step.ts";
import type { Witness } from "../event/verdict.ts";
import type { Mode } from "../event/vocabulary.ts";
import { enforcedRules } from "../rules/compile.ts";
import { describeRule } from "../rules/describe.ts";
import type { Rule, RuleSet } from "../rules/rule-set.ts";
import { stepText } from "../step/call-text.ts";
import type { Ruling } from "../store/live/ruling.ts";
import type { Store } from "../store/store.ts";

/** The refused event. It has no `seq` while it waits in the spool. */
export type Refused = Pick<EventDraft, "kind"> &
  Partial<Pick<Event, "facts">> & { readonly seq?: number | undefined };

const SUMMARY_LENGTH = 120;
const WITNESS_WORDS: Record<Witness["role"], string> = {
  after: "It comes after",
  since: "That has not been done since",
  limit: "The limit was reached with",
  stop: "The session was stopped at",
};

function summaryOf(step: Step | undefined): string {
  if (step?.kind !== "call" || step.erased)
    return step?.kind === "prompt" ? "the person's prompt" : "an earlier step";
  const { tool, text } = stepText(step);
  const whole = tool === "Bash" ? text : `${tool} ${text}`;
  const line = printable(
    whole
      .slice(0, 4 * SUMMARY_LENGTH)
      .replace(/\s+/g, " ")
      .trim(),
  );
  return `\`${line.length > SUMMARY_LENGTH ? `${line.slice(0, SUMMARY_LENGTH)}…` : line}\``;
}

function witnessWords(witness: Ground["witness"], store: Store | undefined): string {
  if (witness === "same-line") return "an earlier part of the same line";
  if (typeof witness !== "number") return "an earlier step";
  return store ? `${summaryOf(store.projected(witness)?.steps.at(-1))} (step ${witness})` : `step ${witness}`;
}

function reasonOf(rule: Rule): string {
  return rule.why?.trim() ?? describeRule(rule.definition);
}

function linesOf(
  { rule: id, role, witness, shortfall, stake }: Ground,
  rules: RuleSet,
  store: Store | undefined,
): string[] {
  const rule = rules.rules.find((each) => each.id === id);
  const lines = [
    `Rule ${id}${rule?.definition.from ? ` (${rule.definition.from})` : ""}: ${rule ? reasonOf(rule) : ""}`,
  ];
  if (role) lines.push(`${WITNESS_WORDS[role]} ${witnessWords(witness, store)}.`);
  if (shortfall) lines.push(shortfall);
  if (stake) lines.push(stake);
  if (rule?.fix) lines.push(`Fix: ${rule.fix.trim()}`);
  return lines;
}

function openingOf({ blocked }: Ruling, { kind }: Refused): string {
  if (kind === "turn-end") return "hindcast: this turn is not finished.";
  return blocked ? "hindcast refused this call." : "hindcast asks before this call runs.";
}

/** How a command names the event. A call in another project is in the log of the one where its session began. */
function referenceTo({ seq, facts }: Refused): string {
  return facts?.visits && facts.root ? `${seq} --project ${printable(quote([facts.root]))}` : `${seq}`;
}

function approvalSentence(refused: Refused): string {
  const command = refused.seq === undefined ? "hindcast pause" : `hindcast approve ${referenceTo(refused)}`;
  return `It needs the person's approval: ask them to run \`${command}\`, then make the same call again.`;
}

/** For the person. Only a call that is in the log can be approved. */
function wayOutOf({ blocked }: Pick<Ruling, "blocked">, refused: Refused): string {
  if (refused.kind === "turn-end" || refused.seq === undefined)
    return "If this is wrong, the person can run `hindcast pause`.";
  return blocked
    ? `If this is wrong, the person can run \`hindcast approve ${referenceTo(refused)}\`, with \`--for 1h\` to allow more like it.`
    : `To allow more like it, the person can run \`hindcast approve ${referenceTo(refused)} --for 1h\`.`;
}

function wayOnOf(ruling: Ruling, refused: Refused): string[] {
  const { answer, blocked, grounds = [] } = ruling;
  const wayOut = wayOutOf(ruling, refused);
  if (refused.kind === "turn-end") return [wayOut];
  if (grounds.some(({ action }) => action === "stop"))
    return ["Every call is refused until the person writes again. Stop and tell them.", wayOut];
  if (grounds.every(({ action }) => action === "warn"))
    return ["This is a warning: if you still mean it, make the same call again."];
  return [answer === "ask" && blocked ? approvalSentence(refused) : wayOut];
}

/** Without a `store`, earlier steps are named only by number. That form is stored, so erasing a step leaves no quote of it. */
export function refusalMessage(ruling: Ruling, refused: Refused, rules: RuleSet, store?: Store): string {
  return [
    openingOf(ruling, refused),
    ...(ruling.grounds ?? []).flatMap((ground) => linesOf(ground, rules, store)),
    ...wayOnOf(ruling, refused),
    ...(refused.seq === undefined ? [] : [`Details: hindcast explain ${referenceTo(refused)}`]),
  ].join("\n");
}

/** The ruling as the agent gets it: its message quotes the earlier steps behind it. */
export function withWitnessesQuoted(ruling: Ruling, refused: Refused, rules: RuleSet, store: Store): Ruling {
  if (!ruling.grounds?.some(({ witness }) => typeof witness === "number")) return ruling;
  return { ...ruling, reason: refusalMessage(ruling, refused, rules, store) };
}

export function unjudgedMessage(problem: string, canAsk: boolean, refused: Refused): string {
  return [
    `hindcast could not judge this call (${printable(problem)}), and rules are enforced here, so the person must decide. See \`hindcast status\`.`,
    canAsk ? wayOutOf({ blocked: false }, refused) : approvalSentence(refused),
  ].join("\n");
}

/** Undefined where nothing is enforced. */
export function enforcedRulesMessage(rules: RuleSet, mode: Mode): string | undefined {
  const enforced = enforcedRules(rules, mode);
  if (enforced.length === 0) return undefined;
  return [
    "hindcast enforces these rules here. If it refuses a call, follow the fix that it gives or ask the person; do not work around it.",
    ...enforced.map((rule) => `- ${rule.id}: ${reasonOf(rule)}${rule.fix ? ` ${rule.fix.trim()}` : ""}`),
  ].join("\n");
}
