import type { CaseKind, RuleDiff } from "../data/types.ts";
import { count, number, percent } from "../../base/wording.ts";
import { caseList } from "./case.ts";
import { disclosure, h, rows, section, type Child } from "./dom.ts";
import { figure } from "./headline.ts";
import { model, result, rulesById } from "./model.ts";
import { paged } from "./pager.ts";
import { callsLink, KINDS, matching } from "./query.ts";

const PAGE_SIZE = 10;
const EXAMPLES = 3;
const SAMPLED: readonly CaseKind[] = ["lost-right", "kept-wrong", "newly-refused", "newly-allowed"];
const MARKS = { added: ["ins", "+"], removed: ["del", "-"], kept: ["span", " "] } as const;

function partOf({ text, change }: RuleDiff["parts"][number]): HTMLElement {
  const lines = text.trimEnd().split("\n");
  const [tag, sign] = MARKS[change];
  return h(tag, "part", lines.map((line) => `${sign} ${line}`).join("\n"));
}

function changeRow({ id, change, parts }: RuleDiff): HTMLElement {
  const newly = rulesById.get(id)?.newlyRefused ?? 0;
  const summary = [
    h("span", "tag plain", change),
    " ",
    h("b", "", id),
    newly > 0 && h("span", "muted", ` newly refuses ${count(newly, "call")}`),
  ];
  const inside = (): Child => h("pre", "", parts.map(partOf));
  return disclosure("change", summary, inside);
}

/** The latest few, since a number alone does not say whether a change is wanted. */
function sample(kind: CaseKind): Child {
  const cases = matching({ kind }).slice(0, EXAMPLES);
  const { title, total } = KINDS[kind];
  const more =
    total > cases.length && h("p", "note", callsLink({ kind }, `More of these ${number(total)} calls`));
  return cases.length > 0 && [h("h3", "", title), caseList(cases), more];
}

function labelFigure(): Child {
  const { right, wrong, lostRight, keptWrong } = result.labels;
  const note = `${number(lostRight)} of ${number(right)} right refusals lost, ${number(keptWrong)} of ${number(wrong)} wrong ones kept`;
  const kind = lostRight > 0 ? "lost-right" : "kept-wrong";
  return right + wrong > 0 && figure("Against your labels", number(lostRight + keptWrong), note, kind);
}

function fileOrInForce(file: string | undefined): Child {
  return file ? h("code", "", file) : "the rules in force";
}

export function comparisonSection(): HTMLElement | undefined {
  const { compared, calls, refused, newlyRefused, newlyAllowed, weakened, newlySentBack, noLongerSentBack } =
    result;
  if (!compared) return undefined;
  const { rules, baseline } = model.invocation;
  const before = refused - newlyRefused + newlyAllowed - weakened;
  const sentBack = newlySentBack > 0 ? `; also ${count(newlySentBack, "turn end")} sent back` : "";
  const letGo =
    noLongerSentBack > 0 ? `; also ${count(noLongerSentBack, "turn end")} no longer sent back` : "";
  const changes = paged(model.ruleChanges, PAGE_SIZE, (page) => rows(page.map(changeRow)));
  return section(
    "change",
    "What changes",
    h("p", "note", "From ", fileOrInForce(baseline), " to ", fileOrInForce(rules), ", on the same history."),
    h(
      "dl",
      "figures",
      figure(
        "Refused",
        `${number(before)} → ${number(refused)}`,
        `${percent(before, calls)} of calls before, ${percent(refused, calls)} after`,
      ),
      figure("Newly refused", number(newlyRefused), `These passed before${sentBack}`, "newly-refused"),
      figure("Newly allowed", number(newlyAllowed), `These were refused before${letGo}`, "newly-allowed"),
      labelFigure(),
    ),
    model.ruleChanges.length > 0 ? changes : h("p", "note", "Both sides have the same rules."),
    SAMPLED.map(sample),
  );
}
