import type { Case, CaseRule } from "../data/types.ts";
import { count } from "../../base/wording.ts";
import { callLine, FATE_WORDS, ROLE_WORDS, toolPrefix } from "../../view/examples.ts";
import { caseSteps, commandList } from "./commands.ts";
import { definitions, disclosure, h, prose, rows, type Child } from "./dom.ts";
import { model, rulesById } from "./model.ts";
import { quotation, timeline } from "./timeline.ts";

const LINE_LENGTH = 110;
const WITNESS_LENGTH = 600;
/** The command that starts a text, up to the next separator. It only guides the eye, so quotes may fool it. */
const FIRST_COMMAND = /^[^;&|\n]*/;

/** One turn's end reads like any other, so it is named with the step that left work undone. */
function lineOf(found: Case): string {
  const witness = found.tool === "" ? found.findings[0]?.witness : undefined;
  const line = callLine(found, LINE_LENGTH);
  return witness ? `${line} after ${callLine(witness, LINE_LENGTH)}` : line;
}

function summaryOf(found: Case): Child {
  const { seq, project, minute, findings, fate, label, feedback } = found;
  const retries = findings.reduce((most, finding) => Math.max(most, finding.retries ?? 0), 0);
  const notes = [
    model.naming.stored && `#${seq}`,
    model.naming.severalProjects && project,
    minute,
    fate && FATE_WORDS[fate],
    retries > 0 && count(retries, "retry", "retries"),
  ];
  return [
    h("code", "line", lineOf(found)),
    feedback && h("span", "line", quotation(feedback)),
    h(
      "span",
      "notes",
      findings.map(({ rule }) => [h("span", "tag", rule), " "]),
      label && [h("span", `tag ${label}`, `labelled ${label}`), " "],
      notes.filter(Boolean).join(" · "),
    ),
  ];
}

function wholeCall({ tool, text, focus }: Case): HTMLElement {
  if (focus === undefined) return h("pre", "", toolPrefix(tool), text);
  const command = FIRST_COMMAND.exec(text.slice(focus))?.[0].trimEnd() ?? "";
  const rest = text.slice(focus + command.length);
  return h("pre", "", toolPrefix(tool), text.slice(0, focus), h("mark", "", command), rest);
}

function witnessOf({ witness }: CaseRule, about: number): Child {
  if (!witness) return false;
  const role = `${ROLE_WORDS[witness.role]} `;
  if (witness.seq === about) return h("p", "", `${role}an earlier command of the same line.`);
  const number = model.naming.stored && `#${witness.seq} `;
  return h("p", "", role, number, h("code", "", callLine(witness, WITNESS_LENGTH)));
}

function certaintyOf({ firstInSession }: Case): Child {
  if (firstInSession === undefined) return false;
  return firstInSession
    ? "Exact: nothing was refused before it in this session."
    : "An earlier step of this session was refused too. Had that been blocked, the agent might not have come here.";
}

function insideOf(found: Case): Child {
  const { kind, findings, deed, agent, session, seq } = found;
  // The rules that used to refuse a call may since have changed their reasons, or be gone.
  const isPast = kind === "newly-allowed" || kind === "lost-right";
  const isShownWhole = callLine(found, LINE_LENGTH) === toolPrefix(found.tool) + found.text;
  const reasons = findings.map(({ rule }) =>
    h("p", "", h("b", "", rule), !isPast && [": ", prose(rulesById.get(rule)?.why ?? "")]),
  );
  return [
    !isShownWhole && wholeCall(found),
    definitions([
      [isPast ? "Was refused by" : kind === "undecided" ? "Undecided by" : "Refused by", reasons],
      ["Effect", deed],
      ["Witness", findings.map((finding) => witnessOf(finding, seq))],
      ["Certainty", certaintyOf(found)],
      ["Session", [`${agent} `, h("code", "", session)]],
    ]),
    timeline(found),
    commandList(caseSteps(found)),
  ];
}

export function caseList(cases: readonly Case[]): HTMLElement {
  return rows(cases.map((found) => disclosure("case", summaryOf(found), () => insideOf(found))));
}
