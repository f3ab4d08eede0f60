import type { VNode } from "preact";
import { count, number, percent } from "../../../base/wording.ts";
import type { CaseKind } from "../../data/types.ts";
import { changed } from "../parts/address.ts";
import { dotted, Figure } from "../parts/basics.tsx";
import { wouldHave } from "../parts/outcome.ts";
import { model, result } from "./model.ts";
import { CallsLink, SectionLink, TOTALS } from "./query.tsx";
import { rangeText } from "./rules.tsx";

interface FigureProps {
  readonly title: string;
  readonly value: string;
  readonly note: string;
  readonly kind?: CaseKind;
}

/** A large number, which leads to its calls if there are any. */
export function LinkedFigure({ title, value, note, kind }: FigureProps): VNode {
  return (
    <Figure title={title} note={note}>
      {kind && TOTALS[kind] > 0 ? (
        <CallsLink query={{ kind }} isWhole aria-label={`${title}: ${value}`}>
          {value}
        </CallsLink>
      ) : (
        value
      )}
    </Figure>
  );
}

function coverage(): string {
  const { since, until, agent, session } = model.invocation;
  return dotted(
    `${count(result.calls, "call")} in ${count(result.sessions, "session")}`,
    model.days,
    since && `since ${since}`,
    until && `until ${until}`,
    agent && `${agent} only`,
    session && `session ${session}`,
  );
}

function readiness(): string {
  const open = result.rules.filter((rule) => !rule.builtIn);
  const ready = open.filter(
    (rule) => rule.recommendation.advice === "enforce" && rule.mode !== "enforce",
  ).length;
  const broken = open.filter((rule) => rule.recommendation.advice === "fix").length;
  const parts = [
    ready > 0 && `${count(ready, "rule is", "rules are")} ready to enforce`,
    broken > 0 && `${count(broken, "rule needs", "rules need")} fixing`,
  ];
  return parts.filter(Boolean).join(", and ");
}

function Figures(): VNode {
  const { refused, calls, blocked, interruption, undecided, rejections } = result;
  const stopped = refused === 0 ? "" : `; ${blocked > 0 ? number(blocked) : "none"} really blocked`;
  const rejected =
    rejections.total > 0
      ? `of ${count(rejections.total, "call")} that you rejected`
      : "No rejection is recorded";
  return (
    <dl class="figures">
      <LinkedFigure
        title="Calls refused"
        value={percent(refused, calls)}
        note={`${number(refused)} of ${number(calls)}${stopped}`}
        kind="incident"
      />
      <LinkedFigure
        title="Sessions interrupted"
        value={percent(interruption.rate, 1)}
        note={`95% interval ${rangeText(interruption)}`}
      />
      <LinkedFigure
        title="Undecided calls"
        value={number(undecided)}
        note="A rule could not judge them"
        kind="undecided"
      />
      <LinkedFigure
        title="Uncaught rejections"
        value={number(rejections.uncaught)}
        note={rejected}
        kind="rejected"
      />
    </dl>
  );
}

export function Headline(): VNode {
  const file = model.invocation.rules;
  const ready = readiness();
  return (
    <>
      <p class="muted">{coverage()}</p>
      <p class="lead">
        The rules in {file ? <code>{file}</code> : "force"}{" "}
        {result.incidents === 0 ? "would have refused nothing" : wouldHave(result)}.
      </p>
      {ready && (
        <p class="lead">
          <SectionLink href={changed({}, "rules")}>{ready}</SectionLink>.
        </p>
      )}
      <Figures />
    </>
  );
}
