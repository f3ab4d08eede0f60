import type { VNode } from "preact";
import { count } from "../../../../base/wording.ts";
import type { DraftRule } from "../../../../commands/ui/draft.ts";
import type { Edit } from "../../../../commands/ui/edits.ts";
import type { RuleResult } from "../../../../replay/replay.schema.ts";
import { changed, go } from "../../parts/address.ts";
import { dotted, Prose, Spoken, Tag } from "../../parts/basics.tsx";
import type { Trial } from "./trial.ts";

const MOST_READ_BACK = 4;
/** A library rule may list dozens of commands. Its `why` then says more than its sentence. */
const LONGEST_SENTENCE = 300;

interface RulesProps {
  readonly trial: Trial;
  onEdit(edit: Edit): void;
}

function figuresOf({ refused, sentBack, sessions, undecided }: RuleResult): string {
  const hits = dotted(
    refused && `${count(refused, "call")} refused`,
    sentBack && `${count(sentBack, "turn end")} sent back`,
  );
  return dotted(
    hits || "No hits",
    sessions && count(sessions, "session"),
    undecided && `${count(undecided, "call")} undecided`,
  );
}

/** A rule in plain words, with its figures and the advice on it. */
function RuleItem({
  trial,
  rule,
  onEdit,
  isBrief,
}: RulesProps & { rule: RuleResult; isBrief?: boolean }): VNode {
  const { id, mode, why, incidents, undecided, recommendation } = rule;
  const written: Partial<DraftRule> = trial.rules.find((each) => each.id === id) ?? {};
  const showCalls = (): void => go(changed({ tab: undefined, rule: id, kind: "incident", page: undefined }));
  const { sentence = why } = written;
  const next = mode === "enforce" ? "observe" : "enforce";
  return (
    <li>
      <div>
        <b>{id}</b> {written.change && <Tag>{written.change}</Tag>}
        {mode && <Tag kind="plain">mode: {mode}</Tag>}
        <p>
          <Prose text={isBrief || sentence.length > LONGEST_SENTENCE ? why : sentence} />
        </p>
        <span class="notes">{figuresOf(rule)}</span>
        <span class="notes">
          <span class={`advice ${recommendation.advice}`}>
            {trial.advice[trial.result.rules.indexOf(rule)]}.
          </span>{" "}
          {recommendation.reason}
        </span>
      </div>
      <div class="buttons">
        {incidents + undecided > 0 && (
          <button onClick={showCalls}>
            Hits<Spoken> of {id}</Spoken>
          </button>
        )}
        {written.isOwn && (
          <button onClick={() => onEdit({ kind: "mode", id, mode: next })}>
            {next === "enforce" ? "Enforce" : "Only observe"}
            <Spoken> {id}</Spoken>
          </button>
        )}
      </div>
    </li>
  );
}

/** The rule at the cursor, and those that the draft adds or changes. */
export function ReadBack({ atCursor, ...props }: RulesProps & { atCursor: string | undefined }): VNode {
  const { rules, result } = props.trial;
  const ids = new Set([atCursor, ...rules.filter(({ change }) => change).map(({ id }) => id)]);
  const shown = [...ids].flatMap((id) => result.rules.find((rule) => rule.id === id) ?? []);
  const removed = result.loosenedRules.filter(({ change }) => change === "removed").map(({ id }) => id);
  return (
    <>
      <ul class="rows plain items read-back" aria-label="In plain words">
        {shown.slice(0, MOST_READ_BACK).map((rule) => (
          <RuleItem key={rule.id} {...props} rule={rule} />
        ))}
      </ul>
      {shown.length > MOST_READ_BACK && (
        <p class="note">And {count(shown.length - MOST_READ_BACK, "more", "more")} under “By rule”.</p>
      )}
      {removed.length > 0 && <p class="note cut">No longer in force: {removed.join(", ")}.</p>}
    </>
  );
}

/** The most disruptive first. */
export function ByRule(props: RulesProps): VNode {
  const rules = props.trial.result.rules
    .filter((rule) => !rule.builtIn || rule.incidents > 0)
    .sort((a, b) => b.sessions - a.sessions || b.refused - a.refused);
  return (
    <ul class="rows plain items">
      {rules.length === 0 && <li class="muted">No rule applies.</li>}
      {rules.map((rule) => (
        <RuleItem key={rule.id} {...props} rule={rule} isBrief />
      ))}
    </ul>
  );
}
