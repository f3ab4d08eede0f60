// Goes through a file's passages, and gives each sentence that demands something, understood or not.
import { textOf, type Clause } from "./clauses.ts";
import { FORMS, has } from "./grammar.ts";
import { readAsItem, readLabelled } from "./items.ts";
import type { Outline, Passage, Sentence } from "./markdown.ts";
import { readClause } from "./meaning.ts";
import type { FileScene, Meaning, Reach, Scene, Statement } from "./scene.ts";
import {
  endOf,
  excusesOf,
  isConditional,
  isExample,
  isUnderCondition,
  recommendedIn,
  sceneOf,
} from "./surroundings.ts";
import type { Tasks } from "./tasks.ts";

/** Each clause is compared with all others of its passage, so a longer passage is left unread. */
const MAX_CLAUSES = 60;
const MAX_UNREAD_SCANNED = 1000;

function readAlone({ kind }: Passage, clause: Clause, isFirst: boolean, scene: Scene): Meaning[] {
  const isBan = has(clause.text, "^<never> ");
  // Under "Never:" or "Common mistakes", "use npm" is the opposite of advice.
  if (isFirst && !isBan && scene.titles.slice(0, 2).some((title) => has(title, "<negativeTitle>"))) return [];
  if (kind === "comment" || (kind === "heading" && !has(clause.text, "^(never|do not|always) "))) return [];
  const meanings = readClause(FORMS.forms, clause.text, scene);
  if (meanings.length === 0 || !clause.continuesDescription) return meanings;
  return !has(clause.text, "<span>") && scene.fillings.subject?.() !== undefined ? meanings : [];
}

function readInPassage(passage: Passage, clause: Clause, at: number, scene: Scene): Meaning[] {
  const { clauses, leads } = passage;
  const label = clauses[at - 1];
  const rest = clauses.slice(at).filter(({ sentence }) => sentence === clause.sentence);
  const labelled = label?.isLabel ? readLabelled(label, rest, scene) : [];
  const meanings = labelled.length > 0 ? labelled : readAlone(passage, clause, at === 0, scene);
  const earlier = clauses.slice(0, labelled.length > 0 ? at - 1 : at);
  return meanings.length === 0 || isUnderCondition(earlier, clause) || leads.some(isConditional)
    ? []
    : meanings;
}

function understoodIn(passage: Passage, next: Passage | undefined, file: FileScene): Statement[] {
  if (passage.clauses.length > MAX_CLAUSES) return [];
  return passage.clauses.flatMap((clause, at) => {
    const excuses = excusesOf(passage, clause, next, file.spans);
    if (excuses.some((text) => !has(text, "<mentionsAsking>"))) return [];
    const scene = sceneOf(passage, at, file, excuses.length > 0);
    const meanings = readInPassage(passage, clause, at, scene);
    if (meanings.length > 0) return { sentences: [clause.sentence], meanings };
    return (at === 0 && readAsItem(passage, scene)) || [];
  });
}

/** The sentence, if it looks like a directive about an action by itself or under its lead-in. */
function asUnread({ kind, sentences, leads: [lead] }: Passage, sentence: Sentence): Statement[] {
  const text = sentence.text
    .slice(0, MAX_UNREAD_SCANNED)
    .replace(/n['’]t\b/gi, " not")
    .replace(/pull request/gi, "PR");
  if (kind === "heading" || !has(text, "<namesAction>")) return [];
  if (has(text, "<insists>")) return [{ sentences: [sentence], meanings: [] }];
  const leadIn = lead && kind !== "paragraph" && sentence === sentences[0] ? endOf(lead) : [];
  return leadIn[0] && has(textOf(leadIn), "<demandingTitle>")
    ? [{ sentences: [leadIn[0].sentence, sentence], meanings: [] }]
    : [];
}

export function statementsOf(outline: Outline, reach: Reach, tasks: Tasks): Statement[] {
  const file = { spans: outline.spans, reach, tasks, recommended: recommendedIn(outline) };
  const passages = outline.passages.filter((passage) => !isExample(passage));
  const understood = passages.flatMap((passage, index) => understoodIn(passage, passages[index + 1], file));
  const used = new Set(understood.flatMap(({ sentences }) => sentences));
  const unread = passages.flatMap((passage) =>
    passage.sentences.flatMap((sentence) => (used.has(sentence) ? [] : asUnread(passage, sentence))),
  );
  return [...understood, ...unread];
}
