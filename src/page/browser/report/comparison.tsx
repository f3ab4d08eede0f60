import type { VNode } from "preact";
import { count, number, percent } from "../../../base/wording.ts";
import type { CaseKind, RuleDiff } from "../../data/types.ts";
import { Row, Section, Tag } from "../parts/basics.tsx";
import { KIND_TITLES } from "../parts/case.tsx";
import { Diff } from "../parts/diff.tsx";
import { Paged } from "../parts/pager.tsx";
import { Cases } from "./cases.tsx";
import { LinkedFigure } from "./headline.tsx";
import { model, result, rulesById } from "./model.ts";
import { CallsLink, matching, TOTALS } from "./query.tsx";

const PAGE_SIZE = 10;
const EXAMPLES = 3;
const SAMPLED: readonly CaseKind[] = [
  "lost-right",
  "kept-wrong",
  "newly-refused",
  "newly-allowed",
  "newly-sent-back",
  "no-longer-sent-back",
];

function ChangeRow({ diff }: { diff: RuleDiff }): VNode {
  const newly = rulesById.get(diff.id)?.newlyRefused ?? 0;
  const summary = (
    <>
      <Tag kind="plain">{diff.change}</Tag>
      <b>{diff.id}</b>
      {newly > 0 && <span class="muted"> newly refuses {count(newly, "call")}</span>}
    </>
  );
  return (
    <Row id={`change.${model.ruleChanges.indexOf(diff)}`} kind="change" summary={summary}>
      <Diff parts={diff.parts} />
    </Row>
  );
}

/** The latest few, since a number alone does not say whether a change is wanted. */
function Sample({ kind }: { kind: CaseKind }): VNode | null {
  const cases = matching({ kind }).slice(0, EXAMPLES);
  if (cases.length === 0) return null;
  return (
    <>
      <h3>{KIND_TITLES[kind]}</h3>
      <Cases list={kind} cases={cases} />
      {TOTALS[kind] > cases.length && (
        <p class="note">
          <CallsLink query={{ kind }} isWhole>
            More of these {number(TOTALS[kind])}
          </CallsLink>
        </p>
      )}
    </>
  );
}

function ChangeFigure({ kind, note }: { kind: CaseKind; note: string }): VNode {
  return <LinkedFigure title={KIND_TITLES[kind]} value={number(TOTALS[kind])} note={note} kind={kind} />;
}

function Figures(): VNode {
  const { calls, refused, newlyRefused, newlyAllowed, weakened, newlySentBack, noLongerSentBack } = result;
  const { right, wrong, lostRight, keptWrong } = result.labels;
  const before = refused - newlyRefused + newlyAllowed - weakened;
  return (
    <dl class="figures">
      <LinkedFigure
        title="Refused"
        value={`${number(before)} → ${number(refused)}`}
        note={`${percent(before, calls)} of calls before, ${percent(refused, calls)} after`}
      />
      <ChangeFigure kind="newly-refused" note="These passed before" />
      <ChangeFigure kind="newly-allowed" note="These were refused before" />
      {newlySentBack > 0 && <ChangeFigure kind="newly-sent-back" note="Turn ends that passed before" />}
      {noLongerSentBack > 0 && (
        <ChangeFigure kind="no-longer-sent-back" note="Turn ends that were sent back before" />
      )}
      {right + wrong > 0 && (
        <LinkedFigure
          title="Against your labels"
          value={number(lostRight + keptWrong)}
          note={`${number(lostRight)} of ${number(right)} right refusals lost, ${number(keptWrong)} of ${number(wrong)} wrong ones kept`}
          kind={lostRight > 0 ? "lost-right" : "kept-wrong"}
        />
      )}
    </dl>
  );
}

function fileOrInForce(file: string | undefined): VNode | string {
  return file ? <code>{file}</code> : "the rules in force";
}

export function Comparison(): VNode {
  const { rules, baseline } = model.invocation;
  return (
    <Section id="change" title="What changes">
      <p class="note">
        From {fileOrInForce(baseline)} to {fileOrInForce(rules)}, on the same history.
      </p>
      <Figures />
      {model.ruleChanges.length === 0 && <p class="note">Both sides have the same rules.</p>}
      <Paged name="changePage" items={model.ruleChanges} size={PAGE_SIZE}>
        {(page) => (
          <ul class="rows">
            {page.map((diff) => (
              <ChangeRow key={diff} diff={diff} />
            ))}
          </ul>
        )}
      </Paged>
      {SAMPLED.map((kind) => (
        <Sample kind={kind} />
      ))}
    </Section>
  );
}
