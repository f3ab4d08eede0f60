import { FATES } from "../../replay/fate.ts";
import type { Interval, RuleResult } from "../../replay/replay.schema.ts";
import { count, number, percent } from "../../base/wording.ts";
import { FATE_WORDS } from "../../view/examples.ts";
import { caseList } from "./case.ts";
import { commandList, ruleSteps } from "./commands.ts";
import { definitions, disclosure, h, prose, rows, section, sized, spoken, type Child } from "./dom.ts";
import { model, result } from "./model.ts";
import { paged } from "./pager.ts";
import { callsLink, matching } from "./query.ts";

const PAGE_SIZE = 25;
const EXAMPLES = 3;
const SCALE_STEP = 0.1;

const definitionsById = new Map(model.definitions);
const adviceById = new Map(result.rules.map(({ id }, index) => [id, model.advice[index]]));

export function rangeText({ low, high }: Interval): string {
  return `${percent(low, 1)} to ${percent(high, 1)}`;
}

function intervalPlot({ rate, low, high }: Interval, scale: number): HTMLElement {
  const plot = h("span", { class: "interval", "aria-hidden": "true" });
  return sized(plot, { rate: rate / scale, low: low / scale, high: high / scale });
}

function cell(className: string, main: Child, aside: Child): HTMLElement {
  return h("span", `cell ${className}`, h("span", "", main), " ", h("small", "", aside), " ");
}

function refusedCell({ refused, sentBack, about }: RuleResult): HTMLElement {
  if (refused === 0 && sentBack > 0) return cell("figure", number(sentBack), "sent back");
  const kind = about > 0 ? `of ${number(about)} of its kind` : "none of its kind";
  return cell("figure", [number(refused), h("span", "unit", " refused")], kind);
}

function summaryOf(rule: RuleResult, scale: number): Child {
  const { id, why, mode, undecided, sessions, ofSessions, interruption, recommendation } = rule;
  const tags = [mode && `mode: ${mode}`, undecided > 0 && `${number(undecided)} undecided`];
  const name = [h("b", "", id), tags.map((tag) => tag && [" ", h("span", "tag plain", tag)])];
  const share = [`${number(sessions)} of ${number(ofSessions)}`, h("span", "unit", " sessions")];
  return [
    cell("name", name, prose(why)),
    refusedCell(rule),
    cell("figure", share, [spoken("95% interval "), rangeText(interruption)]),
    intervalPlot(interruption, scale),
    h("span", `advice ${recommendation.advice}`, adviceById.get(id)),
  ];
}

function evidenceOf(rule: RuleResult): HTMLElement {
  const { id, refused, ofCalls, about, incidents, fates, labels, undecided, firstRefusals, laterRefusals } =
    rule;
  const outcomes = FATES.filter((fate) => fates[fate] > 0).map(
    (fate) => `${FATE_WORDS[fate]}: ${number(fates[fate])}`,
  );
  const rates = `${percent(refused, ofCalls)} of all calls, ${percent(refused, about)} of those that it is about`;
  const judged = `${number(labels.right)} right, ${number(labels.wrong)} wrong, ${number(labels.unlabelled)} unlabelled`;
  const certainty = `${number(firstRefusals)} exact, ${number(laterRefusals)} after an earlier refusal in their session`;
  return definitions([
    ["Action", rule.action],
    ["Rate", refused > 0 && rates],
    ["Outcome", refused > 0 && outcomes.join(" · ")],
    ["Certainty", laterRefusals > 0 && certainty],
    ["Labels", incidents > 0 && judged],
    [
      "Newly refused",
      rule.newlyRefused > 0 &&
        callsLink({ kind: "newly-refused", rule: id }, count(rule.newlyRefused, "call")),
    ],
    ["Undecided", undecided > 0 && callsLink({ kind: "undecided", rule: id }, count(undecided, "call"))],
    [
      "Incidents",
      incidents > 0 && callsLink({ kind: "incident", rule: id }, `${number(incidents)}, with retries folded`),
    ],
  ]);
}

function insideOf(rule: RuleResult): Child {
  const examples = matching({ kind: "incident", rule: rule.id }).slice(0, EXAMPLES);
  const definition = definitionsById.get(rule.id);
  return [
    h("p", "reason", h("b", "", `${adviceById.get(rule.id)}. `), rule.recommendation.reason),
    h(
      "div",
      "columns",
      evidenceOf(rule),
      definition
        ? h(
            "pre",
            { class: "definition", tabindex: 0, role: "group", "aria-label": "Definition" },
            definition,
          )
        : h("p", "note", "Projects define this rule differently; the counts are their sum."),
    ),
    examples.length > 0 && caseList(examples),
    commandList(ruleSteps(rule)),
  ];
}

function ruleRows(rules: readonly RuleResult[], scale: number): HTMLElement {
  return rows(rules.map((rule) => disclosure("rule", summaryOf(rule, scale), () => insideOf(rule))));
}

function heading(scale: number): HTMLElement {
  return h(
    "div",
    { class: "rule-heading", "aria-hidden": "true" },
    h("span", "", "Rule"),
    h("span", "figure", "Refused"),
    h("span", "figure", "Sessions"),
    h("span", "scale", h("span", "", "0"), h("span", "", "95% interval"), h("span", "", percent(scale, 1))),
    h("span", "", "Advice"),
  );
}

/** The most disruptive first. */
export function rulesSection(): HTMLElement {
  const rules = result.rules
    .filter((rule) => !rule.builtIn || rule.incidents + rule.undecided > 0)
    .sort((a, b) => b.sessions - a.sessions || b.refused - a.refused || b.undecided - a.undecided);
  if (rules.length === 0)
    return section("rules", "Rules", h("p", "note", "No rule applies to this history."));
  const widest = rules.reduce((most, rule) => Math.max(most, rule.interruption.high), SCALE_STEP);
  const scale = Math.min(Math.ceil(widest / SCALE_STEP) * SCALE_STEP, 1);
  return section(
    "rules",
    "Rules",
    heading(scale),
    paged(rules, PAGE_SIZE, (page) => ruleRows(page, scale)),
  );
}
