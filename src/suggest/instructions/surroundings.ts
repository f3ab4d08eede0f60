// What the layout and the neighbouring clauses say about a clause: whether it may be taken at its word.
import { lazily } from "../../base/lazily.ts";
import { textOf, type Clause } from "./clauses.ts";
import { fit, has, regexOf } from "./grammar.ts";
import { isOpen, type Outline, type Passage } from "./markdown.ts";
import { setsCondition } from "./meaning.ts";
import type { FileScene, Scene } from "./scene.ts";
import type { Spans } from "./spans.ts";

/** A longer lead-in is a sentence and no title. */
const MAX_TITLE_WORDS = 4;

/** The clauses of a lead's last sentence. */
export function endOf({ clauses, sentences }: Passage): Clause[] {
  return clauses.filter(({ sentence }) => sentence === sentences.at(-1));
}

/** A paragraph that ends in a full stop may only happen to stand before a list. */
function introduces(lead: Passage): boolean {
  return lead.kind === "paragraph" ? isOpen(lead) : lead.kind !== "heading";
}

function isTitle(text: string): boolean {
  return text.split(" ").length <= MAX_TITLE_WORDS;
}

export function isConditional(lead: Passage): boolean {
  return introduces(lead) && endOf(lead).some(({ text }) => setsCondition(text));
}

export function isExample({ headings, leads }: Passage): boolean {
  const titles = [...headings, ...leads.slice(0, 1)].map((one) => textOf(endOf(one)));
  return titles.some((title) => isTitle(title) && has(title, "<exampleTitle>"));
}

/** A condition holds for the rest of its sentence. One that opens a sentence may hold for the later ones too. */
export function isUnderCondition(earlier: readonly Clause[], { sentence }: Clause): boolean {
  const reaches = (clause: Clause): boolean =>
    clause.sentence === sentence || has(clause.text, "<startsCondition>");
  return earlier.some((clause) => reaches(clause) && setsCondition(clause.text));
}

/** The commands that the file shows without speaking against them. */
export function recommendedIn({ passages, spans }: Outline): string[] {
  const isNegated = (passage: Passage | undefined): boolean =>
    has(textOf(passage?.clauses ?? []), "<negation>");
  const approving = passages
    .filter((passage) => !isNegated(passage.leads[0]) && !(passage.kind === "command" && isNegated(passage)))
    .flatMap(({ clauses }) => clauses.map(({ text }) => text.split(regexOf("<negation>"))[0]));
  return [...new Set(spans.within(approving.join(" "), "ceu"))];
}

/** Whether the passage after a clause's own goes on about the same thing. */
function goesOn(passage: Passage, clause: Clause, next: Passage, spans: Spans): boolean {
  const following = textOf(next.clauses);
  if (next.leads[0] === passage) return passage.kind === "item";
  const [own, others] = [spans.within(clause.text, "cu"), spans.within(following, "cu")];
  const sharesCommand = own.some((command) => others.some((other) => other.startsWith(command)));
  return sharesCommand || has(following, "^(the )?(only |one )?(exceptions?|except|unless)\\b");
}

/** The clauses in and just after a passage that may grant an exception to one of its clauses. */
export function excusesOf(
  passage: Passage,
  clause: Clause,
  next: Passage | undefined,
  spans: Spans,
): string[] {
  const after = next && goesOn(passage, clause, next, spans) ? next.clauses : [];
  const excuses = ({ text, sentence }: Clause): boolean =>
    (sentence === clause.sentence
      ? has(text, "<excuse>|<hedge>")
      : has(text, "<excuse>") && !has(text, "<ownDirective>")) && !has(text, "\\b(no|without) exceptions?");
  return [...passage.clauses, ...after]
    .filter((other) => other !== clause && excuses(other))
    .map(({ text }) => text);
}

/** The files that the last of these clauses is about. Another path in between would leave "it" in doubt. */
function subjectOf(clauses: readonly Clause[]): string | undefined {
  for (const { text } of clauses.toReversed().filter((clause) => has(clause.text, "<path>"))) {
    const subject = regexOf("^<subject>").exec(text)?.[0] ?? "";
    if (has(text.slice(subject.length).replace(regexOf("<origin>", "g"), ""), "<path>")) return undefined;
    if (subject !== "") return subject.match(regexOf("<path>", "g"))?.join(", ");
  }
  return undefined;
}

/** The clauses up to one, from the start of the sentence before its own. A first clause looks to its parent item. */
function leadingUpTo({ clauses, sentences, leads: [parent] }: Passage, at: number): Clause[] {
  const own = sentences.findIndex((sentence) => sentence === clauses[at]?.sentence);
  const recent = clauses.slice(0, at + 1).filter(({ sentence }) => sentences.indexOf(sentence) >= own - 1);
  return at === 0 && parent?.kind === "item" ? [...parent.clauses, ...recent] : recent;
}

export function sceneOf(passage: Passage, at: number, file: FileScene, yieldsToAsking: boolean): Scene {
  const earlier = passage.clauses.slice(0, at);
  const labels = earlier
    .filter(({ isLabel }, index) => isLabel || (index === 0 && passage.kind === "row"))
    .map(({ text }) => text);
  const leads = passage.leads.filter(introduces).map((lead) => textOf(endOf(lead)));
  const headings = passage.headings.map(({ clauses }) => textOf(clauses));
  const isNarrow = (title: string): boolean => has(title, "<narrowTitle>") && !has(title, "<wideTitle>");
  return {
    ...file,
    titles: [...labels.toReversed(), ...leads, ...headings],
    passage: textOf(passage.clauses),
    fillings: {
      subject: lazily(() => subjectOf(leadingUpTo(passage, at))),
      commands: () => earlier.findLast(({ text }) => fit(text, "<commands>"))?.text,
    },
    isNarrowed: [...labels, ...leads.filter(isTitle), ...headings].some(isNarrow),
    yieldsToAsking,
  };
}
