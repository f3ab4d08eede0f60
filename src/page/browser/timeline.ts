import type { Case, PlacedEntry } from "../data/types.ts";
import { count } from "../../base/wording.ts";
import { callLine, FATE_WORDS } from "../../view/examples.ts";
import { h, spoken, type Child } from "./dom.ts";
import { model } from "./model.ts";

const CALL_LENGTH = 200;

export function quotation(text: string): HTMLElement {
  return h("q", "", text);
}

function gap(steps: number, which: string): Child {
  return steps > 0 && h("li", "gap", count(steps, `${which} step`));
}

function textOf(entry: PlacedEntry): Child {
  const { kind, text } = entry;
  if (kind === "prompt") return h("p", "clamped", h("b", "", "You: "), text);
  return kind === "turn-end" ? h("p", "muted", text) : h("code", "clamped", callLine(entry, CALL_LENGTH));
}

function notesOf({ fired, undecided, fate, exitCode, subagent }: PlacedEntry, isWitness: boolean): Child {
  const notes = [
    undecided.length > 0 && `undecided by ${undecided.join(", ")}`,
    fate && (fate !== "ran" || fired.length > 0) && FATE_WORDS[fate],
    exitCode && `exit ${exitCode}`,
    subagent && "subagent",
  ];
  const tags = [
    ...(isWitness ? [h("span", "tag witness", "witness")] : []),
    ...fired.map((rule) => h("span", "tag", spoken("refused by "), rule)),
  ];
  const text = notes.filter(Boolean).join(" · ");
  return (
    (tags.length > 0 || text !== "") &&
    h(
      "p",
      "notes",
      tags.map((tag) => [tag, " "]),
      text,
    )
  );
}

function entryRow(entry: PlacedEntry, found: Case, isWitness: boolean): HTMLElement {
  const [day = "", clock] = entry.minute.split(" ");
  const marks = [entry.kind, isWitness && "witness", entry.fired.length > 0 && "fired"];
  return h(
    "li",
    { class: marks.filter(Boolean).join(" "), "aria-current": entry.seq === found.seq && "step" },
    h("span", "clock", !found.minute.startsWith(day) && `${day.slice("2026-".length)} `, clock),
    h("div", "", textOf(entry), notesOf(entry, isWitness), entry.feedback && quotation(entry.feedback)),
  );
}

/** The steps around a call, with the number of those that are left out between them. */
export function timeline(found: Case): HTMLElement {
  if (!found.timeline) return h("p", "note cut", "Its timeline was left out, to keep this page small.");
  const { entries, witnesses, length } = found.timeline;
  const rows: Child[] = [];
  let next = 0;
  for (const index of entries) {
    const entry = model.entries[index];
    if (!entry) continue;
    rows.push(gap(entry.position - next, next === 0 ? "earlier" : "other"));
    rows.push(entryRow(entry, found, witnesses.includes(index)));
    next = entry.position + 1;
  }
  return h("ol", { class: "timeline", "aria-label": "Timeline" }, rows, gap(length - next, "later"));
}
