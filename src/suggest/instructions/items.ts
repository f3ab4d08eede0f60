// Reads an item together with the label, lead-in or heading that says what it is: "Never:", "Before a commit:".
import { purposeOf } from "../command-names.ts";
import { checksIn } from "./checks.ts";
import { textOf, type Clause } from "./clauses.ts";
import { fit, FORMS, has, regexOf } from "./grammar.ts";
import type { Passage } from "./markdown.ts";
import { readClause, setsCondition } from "./meaning.ts";
import type { Meaning, Scene, Statement } from "./scene.ts";
import { isConditional } from "./surroundings.ts";

const menus = new WeakMap<readonly Passage[], boolean>();

/** A list that offers alternatives is no checklist. */
function isMenu(items: readonly Passage[]): boolean {
  const known = menus.get(items) ?? items.some(({ clauses }) => has(textOf(clauses), "<menu>"));
  menus.set(items, known);
  return known;
}

/** The checks that an item asks for, unless it sets a condition. */
function checksOf(text: string): string | undefined {
  if (has(text, "<negation>|\\b(<condition>|<soft>)\\b|^use ")) return undefined;
  const named = has(text, "<span>")
    ? regexOf("^((<word>|with|via|and|—) ){0,8}\\(?(?<list><runnables>)").exec(text)?.groups
    : fit(text, "(<always>(<run>|ensure|make sure) )?(?<list><checks>)( (must )?<passes>)?");
  return named?.list;
}

/** A list may hold more than checks: the commit itself, an install, or a check for special cases. */
function listedChecksOf({ siblings }: Passage, text: string, { spans }: Scene): string | undefined {
  const checks = isMenu(siblings) || has(text, "<occasionalCheck>") ? undefined : checksOf(text);
  const isOrdinary = (line: string): boolean =>
    !has(line, "[<\\[]|::|watch|\\bdev\\b") &&
    checksIn(line).every(({ name }) => purposeOf(name) !== "ship" && !has(name, "<noCheck>"));
  return spans.within(checks ?? "", "ceu").every(isOrdinary) ? checks : undefined;
}

/** `$item` and `$spans`. */
function fillingsOf(item: readonly Clause[]): Scene["fillings"] {
  const first = item[0]?.text ?? "";
  const isQualified = item.slice(1).some(({ text }) => has(text, "^(<condition>)\\b"));
  const isPlain = !has(textOf(item), "\\b(if|unless|except|only|may)\\b");
  return {
    item: () => (isQualified ? undefined : first),
    spans: () =>
      isPlain ? regexOf("^<spans>(?=$| (is|are|\\(|files?\\b|director|folder))").exec(first)?.[0] : undefined,
  };
}

/** The last clause of a lead may be enough, or it may take the one before: "Before a commit: run these". */
function readLead(lead: readonly Clause[], scene: Scene): Meaning[] {
  const texts = lead.map(({ text }) => text);
  const readLast = (count: number): Meaning[] =>
    readClause(FORMS.leads, texts.slice(-count).join(", "), scene);
  const meanings = readLast(1);
  if (texts.length < 2) return meanings;
  if (meanings.length === 0) return texts.length === 2 ? readLast(2) : [];
  return texts.slice(0, -1).some(setsCondition) ? readLast(texts.length) : meanings;
}

/** Reads what follows a label in its sentence. */
export function readLabelled(label: Clause, item: readonly Clause[], scene: Scene): Meaning[] {
  return readLead([label], {
    ...scene,
    fillings: { ...fillingsOf(item), checks: () => checksOf(textOf(item)) },
  });
}

/** A lead that says no more than "run these" or "lint", so that the next lead out is to be asked. */
function isNeutral({ kind }: Passage, text: string): boolean {
  const isStep = kind === "item" || kind === "comment";
  if (isStep && !has(text, "<opensCondition>|<negation>|<occasionalCheck>|<span>")) return true;
  return has(text, "<runCue>") && fit(text, "<runThese>") !== undefined;
}

/** Reads a passage's first sentence as an item of the nearest lead that says what its items are. */
export function readAsItem(passage: Passage, scene: Scene): Statement | undefined {
  const {
    kind,
    sentences: [sentence],
    leads,
  } = passage;
  const item = passage.clauses.filter((clause) => clause.sentence === sentence);
  const text = textOf(item);
  if (!sentence || kind === "row" || kind === "comment") return undefined;
  if (kind === "paragraph" && !has(text, "^(<always><run> |<command>$)")) return undefined;
  const checks = (): string | undefined => listedChecksOf(passage, text, scene);
  const titles = [...item.filter(({ isLabel }) => isLabel).map((label) => label.text), ...scene.titles];
  for (const [depth, lead] of leads.entries()) {
    // What stands beneath an item of "Never:" explains that item, and is not forbidden itself.
    const fillings = depth === 0 ? { ...fillingsOf(item), checks } : { checks };
    for (const leadSentence of lead.sentences.toReversed()) {
      const clauses = lead.clauses.filter((clause) => clause.sentence === leadSentence);
      const meanings = readLead(clauses, { ...scene, titles, fillings });
      if (meanings.length > 0)
        return leads.slice(depth + 1).some(isConditional)
          ? undefined
          : { sentences: [leadSentence, sentence], meanings };
      if (!isNeutral(lead, textOf(clauses))) return undefined;
    }
  }
  return undefined;
}
