import type { VNode } from "preact";
import type { Case } from "../../data/types.ts";
import { CaseFacts, CaseRow, isShownWhole, WholeCall } from "../parts/case.tsx";
import { Commands } from "../parts/commands.tsx";
import { Timeline } from "../parts/timeline.tsx";
import { model, rulesById } from "./model.ts";
import { caseSteps } from "./next-steps.ts";

const sentences = new Map(model.sentences);

/** A rule without a `why` of its own has its sentence in that place. */
function whyOf(rule: string): string | undefined {
  const why = rulesById.get(rule)?.why;
  return why === sentences.get(rule) ? undefined : why;
}

function Inside({ found }: { found: Case }): VNode {
  const session = [`${found.agent} `, <code>{found.session}</code>];
  return (
    <>
      {!isShownWhole(found) && <WholeCall found={found} />}
      <CaseFacts
        found={found}
        naming={model.naming}
        whyOf={whyOf}
        sentenceOf={(rule) => sentences.get(rule)}
        more={[["Session", session]]}
      />
      <Timeline found={found} entries={model.entries} />
      <Commands steps={caseSteps(found)} />
    </>
  );
}

export function Cases({ list, cases }: { list: string; cases: readonly Case[] }): VNode {
  return (
    <ul class="rows">
      {cases.map((found) => (
        <CaseRow key={found} list={list} found={found} naming={model.naming}>
          <Inside found={found} />
        </CaseRow>
      ))}
    </ul>
  );
}
