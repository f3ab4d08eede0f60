import type { ComponentChildren, VNode } from "preact";
import { count, number, percent } from "../../../base/wording.ts";
import { FATES } from "../../../replay/fate.ts";
import type { Interval, RuleResult } from "../../../replay/replay.schema.ts";
import { FATE_WORDS } from "../../../view/examples.ts";
import type { CaseKind } from "../../data/types.ts";
import { dotted, Facts, Prose, Row, Section, Spoken, Tag } from "../parts/basics.tsx";
import { Commands } from "../parts/commands.tsx";
import { Paged } from "../parts/pager.tsx";
import { Cases } from "./cases.tsx";
import { model, result } from "./model.ts";
import { ruleSteps } from "./next-steps.ts";
import { CallsLink, matching } from "./query.tsx";

const PAGE_SIZE = 25;
const EXAMPLES = 3;
const SCALE_STEP = 0.1;

const definitionsById = new Map(model.definitions);
const adviceById = new Map(result.rules.map(({ id }, index) => [id, model.advice[index]]));

/** The most disruptive first. */
const rules = result.rules
  .filter((rule) => !rule.builtIn || rule.incidents + rule.undecided > 0)
  .sort((a, b) => b.sessions - a.sessions || b.refused - a.refused || b.undecided - a.undecided);
const widest = rules.reduce((most, rule) => Math.max(most, rule.interruption.high), SCALE_STEP);
const scale = Math.min(Math.ceil(widest / SCALE_STEP) * SCALE_STEP, 1);

export function rangeText({ low, high }: Interval): string {
  return `${percent(low, 1)} to ${percent(high, 1)}`;
}

function Cell({
  kind,
  aside,
  children,
}: {
  kind: string;
  aside: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <span class={`cell ${kind}`}>
      <span>{children}</span> <small>{aside}</small>{" "}
    </span>
  );
}

function Summary({ rule }: { rule: RuleResult }): VNode {
  const { id, why, mode, refused, sentBack, about, undecided, sessions, ofSessions, interruption } = rule;
  const { rate, low, high } = interruption;
  return (
    <>
      <Cell kind="name" aside={<Prose text={why} />}>
        <b>{id}</b> {mode && <Tag kind="plain">mode: {mode}</Tag>}
        {undecided > 0 && <Tag kind="plain">{number(undecided)} undecided</Tag>}
      </Cell>
      {refused === 0 && sentBack > 0 ? (
        <Cell kind="figure" aside="sent back">
          {number(sentBack)}
        </Cell>
      ) : (
        <Cell kind="figure" aside={about > 0 ? `of ${number(about)} of its kind` : "none of its kind"}>
          {number(refused)}
          <span class="unit"> refused</span>
        </Cell>
      )}
      <Cell kind="figure" aside={[<Spoken>95% interval </Spoken>, rangeText(interruption)]}>
        {number(sessions)} of {number(ofSessions)}
        <span class="unit"> sessions</span>
      </Cell>
      <span
        class="interval"
        aria-hidden="true"
        style={{ "--rate": rate / scale, "--low": low / scale, "--high": high / scale }}
      />
      <span class={`advice ${rule.recommendation.advice}`}>{adviceById.get(id)}</span>
    </>
  );
}

function Evidence({ rule }: { rule: RuleResult }): VNode {
  const {
    id,
    refused,
    newlyRefused,
    ofCalls,
    about,
    incidents,
    fates,
    labels,
    undecided,
    firstRefusals,
    laterRefusals,
  } = rule;
  const outcomes = FATES.map((fate) => fates[fate] > 0 && `${FATE_WORDS[fate]}: ${number(fates[fate])}`);
  const rates = `${percent(refused, ofCalls)} of all calls, ${percent(refused, about)} of those that it is about`;
  const judged = `${number(labels.right)} right, ${number(labels.wrong)} wrong, ${number(labels.unlabelled)} unlabelled`;
  const certainty = `${number(firstRefusals)} exact, ${number(laterRefusals)} after an earlier refusal in their session`;
  const link = (kind: CaseKind, text: string): VNode => (
    <CallsLink query={{ kind, rule: id }}>{text}</CallsLink>
  );
  return (
    <Facts
      facts={[
        ["Action", rule.action],
        ["Rate", refused > 0 && rates],
        ["Outcome", dotted(...outcomes)],
        ["Certainty", laterRefusals > 0 && certainty],
        ["Labels", incidents > 0 && judged],
        ["Newly refused", newlyRefused > 0 && link("newly-refused", count(newlyRefused, "call"))],
        ["Undecided", undecided > 0 && link("undecided", count(undecided, "call"))],
        ["Incidents", incidents > 0 && link("incident", `${number(incidents)}, with retries folded`)],
      ]}
    />
  );
}

function Inside({ rule }: { rule: RuleResult }): VNode {
  const examples = matching({ kind: "incident", rule: rule.id }).slice(0, EXAMPLES);
  const definition = definitionsById.get(rule.id);
  return (
    <>
      <p class="reason">
        <b>{adviceById.get(rule.id)}. </b>
        {rule.recommendation.reason}
      </p>
      <div class="columns">
        <Evidence rule={rule} />
        {definition ? (
          <pre class="definition" tabIndex={0} role="group" aria-label="Definition">
            {definition}
          </pre>
        ) : (
          <p class="note">Projects define this rule differently; the counts are their sum.</p>
        )}
      </div>
      {examples.length > 0 && <Cases list={rule.id} cases={examples} />}
      <Commands steps={ruleSteps(rule)} />
    </>
  );
}

function Heading(): VNode {
  return (
    <div class="rule-heading" aria-hidden="true">
      <span>Rule</span>
      <span class="figure">Refused</span>
      <span class="figure">Sessions</span>
      <span class="scale">
        <span>0</span>
        <span>95% interval</span>
        <span>{percent(scale, 1)}</span>
      </span>
      <span>Advice</span>
    </div>
  );
}

export function Rules(): VNode {
  return (
    <Section id="rules" title="Rules">
      {rules.length === 0 ? <p class="note">No rule applies to this history.</p> : <Heading />}
      <Paged name="rulePage" items={rules} size={PAGE_SIZE}>
        {(page) => (
          <ul class="rows">
            {page.map((rule) => (
              <Row key={rule.id} id={`rule.${rule.id}`} kind="rule" summary={<Summary rule={rule} />}>
                <Inside rule={rule} />
              </Row>
            ))}
          </ul>
        )}
      </Paged>
    </Section>
  );
}
