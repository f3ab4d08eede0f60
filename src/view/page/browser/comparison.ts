import type { RuleChange } from "../../../analysis/page/data.ts";
import { count, number, percent } from "../../../event/wording.ts";
import { disclosure, h, section, type Child } from "./dom.ts";
import { figure } from "./headline.ts";
import { model, result, rulesById } from "./model.ts";
import { paged } from "./pager.ts";

const PAGE_SIZE = 10;

function side(title: string, definition: string | undefined): Child {
  return definition !== undefined && h("div", "", h("p", "note", title), h("pre", "", definition));
}

function changeRow({ id, change, before, after }: RuleChange): HTMLElement {
  const newly = rulesById.get(id)?.newlyRefused ?? 0;
  const summary = [
    h("span", "tag plain", change),
    " ",
    h("b", "", id),
    newly > 0 && h("span", "muted", ` newly refuses ${count(newly, "call")}`),
  ];
  const inside = (): Child => h("div", "columns", side("Before", before), side("After", after));
  return h("li", "", disclosure("change", summary, inside));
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
  const { compared, calls, refused, newlyRefused, newlyAllowed, newlySentBack } = result;
  if (!compared) return undefined;
  const { rules, baseline } = model.invocation;
  const before = refused - newlyRefused + newlyAllowed;
  const sentBack = newlySentBack > 0 ? `; also ${count(newlySentBack, "turn end")} sent back` : "";
  const changes = paged(model.ruleChanges, PAGE_SIZE, (page) => h("ul", "rows", page.map(changeRow)));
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
      figure("Newly allowed", number(newlyAllowed), "These were refused before", "newly-allowed"),
      labelFigure(),
    ),
    model.ruleChanges.length > 0 ? changes : h("p", "note", "Both sides have the same rules."),
  );
}
