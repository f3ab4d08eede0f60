import { stringify } from "yaml";
import { printable, printableLines } from "../../base/printable.ts";
import { count, inWords } from "../../base/wording.ts";
import type { FailedExample, ListedRule, RuleChange, RuleList, RuleTests } from "./result.schema.ts";
import { describeRule } from "../../rules/describe.ts";
import { shortened } from "../shared/connections-view.ts";
import { commandLine, replayStep, rulesFlag, type GivenFlags } from "../../view/selection.ts";
import { table } from "../../view/table.ts";
import {
  bold,
  dim,
  green,
  nextSteps,
  oneLine,
  paragraph,
  red,
  screenWidth,
  sections,
  type NextStep,
} from "../../view/text.ts";

const MAX_ID_WIDTH = 48;

function summaryWithSource({ summary, rule }: ListedRule): string {
  const names = Object.keys(rule.with ?? {}).map((name) => `\`${name}\``);
  return [
    summary,
    names.length > 0 && `\`with\` sets its ${inWords(names, "and")}.`,
    rule.from && `(${rule.from})`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function ruleTable(rules: readonly ListedRule[]): string {
  const columns = ["Rule", "Action", "Mode", "From"].map((title) => ({ title }));
  const rows = rules.map(({ id, action, mode, scope }) => [
    oneLine(id, MAX_ID_WIDTH),
    action,
    mode ?? "",
    scope ?? "",
  ]);
  const [heading = "", ...lines] = table(columns, rows).split("\n");
  const summaryOf = (index: number): string =>
    dim(paragraph(rules[index] ? summaryWithSource(rules[index]) : "", "  "));
  return [heading, ...lines.flatMap((line, index) => [line, summaryOf(index)])].join("\n");
}

function inForceView({ mode, files, rules }: RuleList, invocation: GivenFlags): string {
  const sources = files.map(({ scope, path }) => `${scope}: ${shortened(path)}`);
  const isDefault = rules.some((rule) => rule.scope === "default");
  const isGuardIdle = rules.some((rule) => rule.scope === "built-in" && rule.mode === "off");
  return sections(
    paragraph(
      `${count(rules.length, "rule")} here. hindcast's mode is ${mode}; a rule's own mode wins over it.`,
    ),
    ruleTable(rules),
    [
      ...sources,
      ...(isDefault ? ["default: the pack `recommended`, since there is no rule file"] : []),
      ...(isGuardIdle ? ["built-in: enforced whenever another rule is"] : []),
    ].join("\n"),
    nextSteps(replayStep(invocation), {
      command: "hindcast rules list --library",
      purpose: "more rules to add",
    }),
  );
}

function libraryView({ packs = [], rules }: RuleList): string {
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  const idWidth = rules.reduce((width, rule) => Math.max(width, rule.id.length), 0);
  function ruleLine(id: string): string {
    const rule = byId.get(id);
    const lead = `${rule?.scope ? "*" : " "} ${id.padEnd(idWidth)}  ${(rule?.action ?? "").padEnd(4)}  `;
    return lead + dim(oneLine(rule?.summary ?? "", screenWidth() - lead.length));
  }
  return sections(
    ...packs.map((pack) =>
      [bold(paragraph(`${pack.id}: ${pack.description}`, "", "  ")), ...pack.rules.map(ruleLine)].join("\n"),
    ),
    "* in force here",
    nextSteps(
      { command: "hindcast rules list ID", purpose: "a rule or a pack in full" },
      { command: "hindcast rules add ID", purpose: "add it to this project" },
    ),
  );
}

function definitionView({ id, mode, scope, rule }: ListedRule): string {
  const standing = scope ? `${scope}, ${mode}` : "library, not in force";
  const yaml = stringify([rule], { lineWidth: screenWidth(), aliasDuplicateObjects: false });
  return sections(
    `${bold(`${printable(id)} (${standing})`)}\n${paragraph(describeRule(rule))}`,
    printableLines(yaml.trimEnd()),
  );
}

export function ruleListView(
  result: RuleList,
  invocation: GivenFlags & { readonly ids?: readonly string[] },
): string {
  const { ids = [] } = invocation;
  if (ids.length === 0) return result.packs ? libraryView(result) : inForceView(result, invocation);
  const next = result.rules.every((rule) => rule.scope)
    ? replayStep(invocation)
    : { command: commandLine("rules", "add", ...ids), purpose: "add to this project" };
  return sections(...result.rules.map(definitionView), nextSteps(next));
}

function fileLines({ files }: RuleChange): string {
  if (files.length === 0) return "Nothing needed changing.";
  const lines = files.flatMap(({ path, created, keptRecommended }) => [
    `${created ? "Created" : "Changed"} ${shortened(path)}`,
    ...(keptRecommended
      ? [paragraph("It also uses `recommended`, which applies by itself only while there is no rule file.")]
      : []),
  ]);
  return lines.join("\n");
}

/** `wanted` is the mode that was asked for, if one was. */
export function ruleChangeView(result: RuleChange, wanted: string | undefined): string {
  const differing = wanted ? result.rules.filter(({ mode }) => mode !== wanted) : [];
  const cause = differing.every(({ mode }) => mode === "off")
    ? "hindcast's own mode is off; `hindcast mode observe` turns it on"
    : "another entry or rule file gives it another mode";
  const observed = result.rules.filter(({ mode }) => mode === "observe");
  const steps: NextStep[] = [replayStep()];
  if (result.rules.some(({ mode }) => mode === "enforce")) {
    steps.unshift({ command: "hindcast status", purpose: "only a connected agent is blocked" });
  }
  if (!wanted && observed.length === 1) {
    steps.push({
      command: commandLine("rules", "enforce", observed[0]?.id ?? ""),
      purpose: "once you trust it",
    });
  }
  return sections(
    fileLines(result),
    result.rules.length > 0 && ruleTable(result.rules),
    differing.length > 0 &&
      paragraph(`The mode of ${differing.map(({ id }) => id).join(", ")} is not ${wanted}: ${cause}.`),
    nextSteps(...steps),
  );
}

export function ruleRemovalView(result: RuleChange): string {
  const { removed = [] } = result;
  return sections(
    fileLines(result),
    removed.length > 0 && paragraph(`No longer in force: ${removed.join(", ")}`, "", "  "),
    nextSteps({ command: "hindcast rules list", purpose: "the rules that are left" }),
  );
}

function failureLines({ rule, expected, steps, reason }: FailedExample): string {
  const heading = red(paragraph(`${rule} should ${expected === "refuses" ? "refuse" : "allow"}:`));
  return [
    heading,
    ...steps.map((step) => `    ${oneLine(step, screenWidth() - 4)}`),
    paragraph(reason, "  "),
  ].join("\n");
}

export function ruleTestsView(
  { rules, examples, failures, untested }: RuleTests,
  invocation: GivenFlags,
): string {
  const total = `${count(examples, "example")} of ${count(rules, "rule")}`;
  const flags = rulesFlag(invocation);
  const [failure] = failures;
  return sections(
    ...failures.map(failureLines),
    failure ? red(`${failures.length} of ${total} failed.`) : green(`${total} passed.`),
    untested.length > 0 && paragraph(`Without examples: ${untested.join(", ")}`, "", "  "),
    nextSteps(
      failure
        ? {
            command: commandLine("check", ...flags, ...failure.steps),
            purpose: "the actions that the rule saw",
          }
        : replayStep(invocation),
    ),
  );
}
