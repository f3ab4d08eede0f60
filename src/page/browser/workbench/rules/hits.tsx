import type { VNode } from "preact";
import { number } from "../../../../base/wording.ts";
import type { Edit } from "../../../../commands/ui/edits.ts";
import type { MethodOptions } from "../../../../commands/ui/methods.ts";
import type { HitKind } from "../../../data/hits.ts";
import { changed, go, param } from "../../parts/address.ts";
import { ChoiceFilter, Switcher } from "../../parts/basics.tsx";
import { CaseRow, KIND_TITLES } from "../../parts/case.tsx";
import { Pager, startOf } from "../../parts/pager.tsx";
import { Call } from "../call.tsx";
import type { Trial } from "./trial.ts";

const PAGE_SIZE = 15;
const TITLES = { ...KIND_TITLES, incident: "All hits" };

export function listInAddress(): Pick<MethodOptions<"tryDraft">, "kind" | "rule" | "start" | "length"> {
  const kind = Object.keys(TITLES).find((each) => each === param("kind")) as HitKind | undefined;
  return { kind, rule: param("rule"), start: startOf({ size: PAGE_SIZE }), length: PAGE_SIZE };
}

/** Every call that the draft bears on. Each opens to its context. */
export function Hits({ trial, onEdit }: { trial: Trial; onEdit(edit: Edit): void }): VNode {
  const { hits, result, naming, draft } = trial;
  const totals = Object.entries(hits.totals) as [HitKind, number][];
  const kinds = totals.map(
    ([kind, total]) => [kind, [`${TITLES[kind]} `, <span class="muted">{number(total)}</span>]] as const,
  );
  const active = result.rules.filter(({ incidents, undecided }) => incidents + undecided > 0);
  const rules = new Set(
    [...active, ...result.loosenedRules.filter(({ hadHits }) => hadHits)].map(({ id }) => id),
  );
  return (
    <>
      <div class="toolbar">
        <Switcher
          label="Kind of call"
          choices={kinds}
          chosen={hits.kind}
          onChoose={(kind) => go(changed({ kind, page: undefined }))}
        />
        {(rules.size > 1 || param("rule")) && (
          <ChoiceFilter label="Rule" name="rule" choices={[...rules].sort()} />
        )}
      </div>
      {hits.cases.length === 0 && (
        <p class="note">Nothing in this history is refused{param("rule") && ` by ${param("rule")}`}.</p>
      )}
      <Pager size={PAGE_SIZE} start={hits.start} total={hits.totals[hits.kind] ?? 0}>
        <ul class="rows">
          {hits.cases.map((found) => (
            <CaseRow key={`${found.seq} ${found.project}`} list="hit" found={found} naming={naming}>
              <Call project={found.project} seq={found.seq} draft={draft} onEdit={onEdit} />
            </CaseRow>
          ))}
        </ul>
      </Pager>
    </>
  );
}
