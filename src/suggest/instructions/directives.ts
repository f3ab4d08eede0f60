// Reads a file's passages. Here layout and neighbouring clauses decide whether a clause may be taken at its word.
import { entryOf } from "../../base/collections.ts";
import { purposeOf } from "../command-names.ts";
import { checksIn } from "./checks.ts";
import { clausesOf, type Clause } from "./clauses.ts";
import { fit, FORMS, has, regexOf } from "./grammar.ts";
import { isOpen, type Outline, type Passage, type Sentence } from "./markdown.ts";
import { readClause, setsCondition } from "./meaning.ts";
import type { Meaning, Reach, Scene } from "./scene.ts";
import type { Tasks } from "./tasks.ts";

/** A sentence that demands something, after the lead-in that it completes, if there is one. */
export interface Statement {
  readonly sentences: readonly Sentence[];
  /** Empty if it was not understood. */
  readonly meanings: readonly Meaning[];
}

interface PlacedClause extends Clause {
  readonly sentence: Sentence;
}

/** A longer sentence is in no stock form, and would be slow to match. */
const MAX_SENTENCE = 500;
const NEGATIVE_LEAD = "^(<never>|<forbidden>|what not to do|things to avoid)( do)?$|<mistakeTitle>";

function textOf(clauses: readonly Clause[]): string {
  return clauses.map(({ text }) => text).join(" — ");
}

/** A paragraph that ends in a full stop may only happen to stand before a list. */
function introduces(lead: Passage): boolean {
  return lead.kind === "paragraph" ? isOpen(lead) : lead.kind !== "heading";
}

function isNarrowTitle(title: string): boolean {
  return has(title, "<narrowTitle>") && !has(title, "<wideTitle>");
}

/** The files that the last of these clauses is about. Another path in between would leave "it" in doubt. */
function subjectOf(clauses: readonly Clause[]): string | undefined {
  for (const { text } of clauses.toReversed()) {
    const subject = regexOf("^<subject>").exec(text)?.[0] ?? "";
    if (has(text.slice(subject.length).replace(regexOf("<origin>", "g"), ""), "<path>")) return undefined;
    if (subject !== "") return subject.match(regexOf("<path>", "g"))?.join(", ");
  }
  return undefined;
}

/** A condition holds for the rest of its sentence. One that opens a sentence may hold for the later ones too. */
function isUnderCondition(earlier: readonly PlacedClause[], { sentence }: PlacedClause): boolean {
  return earlier.some(
    (clause) =>
      (clause.sentence === sentence || has(clause.text, "<startsCondition>")) && setsCondition(clause.text),
  );
}

class FileReader {
  readonly #outline: Outline;
  readonly #base: Pick<Scene, "spans" | "reach" | "tasks" | "recommended">;
  readonly #clauses = new Map<Passage, PlacedClause[]>();
  readonly #menus = new Map<readonly Passage[], boolean>();

  constructor(outline: Outline, reach: Reach, tasks: Tasks) {
    const { passages, spans } = (this.#outline = outline);
    const approving = passages
      .filter(
        ({ leads }) => !leads.slice(0, 1).some((lead) => has(textOf(this.#clausesOf(lead)), "<negation>")),
      )
      .flatMap((passage) =>
        this.#clausesOf(passage).filter(
          ({ text }) =>
            !(passage.kind === "command" && has(textOf(this.#clausesOf(passage)), "<negation>")) &&
            text !== "",
        ),
      )
      .map(({ text }) => text.split(regexOf("<negation>"))[0] ?? "");
    this.#base = { spans, reach, tasks, recommended: [...new Set(spans.within(approving.join(" "), "ceu"))] };
  }

  #clausesOf(passage: Passage): PlacedClause[] {
    return entryOf(this.#clauses, passage, () =>
      passage.sentences.flatMap((sentence) =>
        sentence.text.length > MAX_SENTENCE
          ? []
          : clausesOf(sentence.text).map((clause) => ({ ...clause, sentence })),
      ),
    );
  }

  /** The clauses of a lead's last sentence. */
  #endOf(lead: Passage): PlacedClause[] {
    return this.#clausesOf(lead).filter(({ sentence }) => sentence === lead.sentences.at(-1));
  }

  /** Clauses in and just after the passage that may grant an exception to the one at `at`. */
  #excuses(passage: Passage, at: number, next: Passage | undefined): string[] {
    const clauses = this.#clausesOf(passage);
    const following = next ? textOf(this.#clausesOf(next)) : "";
    const goesOn =
      next?.leads[0] === passage
        ? passage.kind === "item"
        : has(following, "^(the )?(only |one )?(exceptions?|except|unless)\\b");
    const isSameSentence = (clause: PlacedClause): boolean => clause.sentence === clauses[at]?.sentence;
    return [
      ...clauses
        .filter(
          (clause, index) =>
            index !== at &&
            has(clause.text, isSameSentence(clause) ? "<excuse>|\\b<soft>\\b(?! <span>| using)" : "<excuse>"),
        )
        .map(({ text }) => text),
      ...(goesOn && has(following, "<excuse>") ? [following] : []),
    ].filter((text) => !has(text, "\\b(no|without) exceptions?"));
  }

  /** The commands of a checklist's item. A list of alternatives, and a check for special cases, give none. */
  #checksOf(passage: Passage, item: readonly Clause[], isInList: boolean): string | undefined {
    const { spans } = this.#base;
    const { siblings } = passage;
    const isMenu = entryOf(this.#menus, siblings, () =>
      siblings.some((one) => has(textOf(this.#clausesOf(one)), "<menu>")),
    );
    const text = textOf(item);
    if (
      has(text, "<negation>|\\b(<condition>|<soft>)\\b") ||
      (isInList && (isMenu || has(text, "<occasionalCheck>")))
    )
      return undefined;
    if (!has(text, "<span>"))
      return fit(text, "(<always>(<run>|ensure|make sure) )?(?<list><checks>)( (must )?<passes>)?")?.list;
    const found = regexOf("^((<word>|with|via|and|—) ){0,8}\\(?(?<list><runnables>)").exec(text)?.groups
      ?.list;
    const lines = spans.within(found ?? "", "ceu");
    const isOrdinary = (line: string): boolean =>
      !/<|\[|::|watch|\bdev\b/.test(line) &&
      checksIn(line).every(({ name }) => purposeOf(name) !== "ship" && !has(name, "<noCheck>"));
    return !isInList || (lines.length > 0 && lines.every(isOrdinary)) ? found : undefined;
  }

  #fillingsOf(passage: Passage, item: readonly Clause[], isInList: boolean): Scene["fillings"] {
    const first = item[0]?.text ?? "";
    const isPlain = !has(textOf(item), "\\b(if|unless|except|only|may)\\b");
    const spans = regexOf("^<spans>(?=$| (is|are|\\(|files?\\b|director|folder))").exec(first)?.[0];
    const isQualified = item.slice(1).some(({ text }) => has(text, "^(<condition>)\\b"));
    return {
      item: isQualified ? undefined : first,
      spans: isPlain ? spans : undefined,
      checks: this.#checksOf(passage, item, isInList),
    };
  }

  #readUnder(lead: readonly Clause[], scene: Scene): Meaning[] {
    const texts = lead.map(({ text }) => text);
    if (texts.slice(0, -1).some(setsCondition)) return readClause(FORMS.leads, texts.join(", "), scene);
    const meanings = readClause(FORMS.leads, texts.at(-1) ?? "", scene);
    return meanings.length > 0 || texts.length < 2
      ? meanings
      : readClause(FORMS.leads, texts.slice(-2).join(", "), scene);
  }

  /** Reads the passage as an item of the nearest lead that says what its items are. */
  #readAsItem(passage: Passage, scene: Scene): Statement | undefined {
    const [sentence] = passage.sentences;
    const item = this.#clausesOf(passage).filter((clause) => clause.sentence === sentence);
    if (!sentence || passage.kind === "row" || passage.kind === "comment") return undefined;
    if (passage.kind === "paragraph" && !has(textOf(item), "^(<always><run> |<command>$)")) return undefined;
    const fillings = this.#fillingsOf(passage, item, true);
    const titles = [...item.filter(({ isLabel }) => isLabel).map(({ text }) => text), ...scene.titles];
    for (const [depth, lead] of passage.leads.entries()) {
      if (passage.leads.slice(depth + 1).some((outer) => this.#isConditional(outer))) return undefined;
      for (const leadSentence of lead.sentences.toReversed()) {
        const clauses = this.#clausesOf(lead).filter((clause) => clause.sentence === leadSentence);
        const meanings = this.#readUnder(clauses, {
          ...scene,
          titles,
          fillings: depth > 0 ? { checks: fillings.checks } : fillings,
        });
        if (meanings.length > 0) return { sentences: [leadSentence, sentence], meanings };
        const text = textOf(clauses);
        const isStep =
          (lead.kind === "item" || lead.kind === "comment") &&
          !has(text, "<opensCondition>|<negation>|<occasionalCheck>|<span>");
        if (!isStep && !fit(text, "<runThese>")) return undefined;
      }
    }
    return undefined;
  }

  #isConditional(lead: Passage): boolean {
    return introduces(lead) && this.#endOf(lead).some(({ text }) => setsCondition(text));
  }

  #sceneOf(passage: Passage, at: number): Scene {
    const clauses = this.#clausesOf(passage);
    const earlier = clauses.slice(0, at);
    const labels = earlier
      .filter(({ isLabel }, index) => isLabel || (index === 0 && passage.kind === "row"))
      .map(({ text }) => text);
    const leads = passage.leads.filter(introduces).map((lead) => textOf(this.#endOf(lead)));
    const headings = passage.headings.map((heading) => textOf(this.#clausesOf(heading)));
    const sentenceAt = passage.sentences.indexOf(clauses[at]?.sentence as Sentence);
    const recent = clauses
      .slice(0, at + 1)
      .filter(({ sentence }) => passage.sentences.indexOf(sentence) >= sentenceAt - 1);
    const parent = passage.leads[0]?.kind === "item" && at === 0 ? this.#clausesOf(passage.leads[0]) : [];
    const shortLeads = leads.filter((lead) => lead.split(" ").length <= 4);
    return {
      ...this.#base,
      titles: [...labels.toReversed(), ...leads, ...headings],
      passage: textOf(clauses),
      fillings: {
        subject: subjectOf([...parent, ...recent]),
        commands: earlier.map(({ text }) => text).findLast((text) => fit(text, "<commands>")),
      },
      isNarrowed: [...labels, ...shortLeads, ...headings].some(isNarrowTitle),
      yieldsToAsking: false,
    };
  }

  #readClauseAt(passage: Passage, at: number, scene: Scene): Meaning[] {
    const clauses = this.#clausesOf(passage);
    const [clause, label] = [clauses[at] as PlacedClause, clauses[at - 1]];
    const earlier = clauses.slice(0, at);
    if (label?.isLabel && !isUnderCondition(earlier.slice(0, -1), clause)) {
      const item = clauses.slice(at).filter(({ sentence }) => sentence === clause.sentence);
      const meanings = this.#readUnder([label], {
        ...scene,
        fillings: this.#fillingsOf(passage, item, false),
      });
      if (meanings.length > 0) return meanings;
    }
    if (isUnderCondition(earlier, clause)) return [];
    // Under "Never:" or "Common mistakes", "use npm" is the opposite of advice.
    if (
      scene.titles.slice(0, 2).some((title) => has(title, NEGATIVE_LEAD)) &&
      !has(clause.text, "^<never> ") &&
      at === 0
    )
      return [];
    if (passage.kind === "heading" && !has(clause.text, "^(never|do not|always) ")) return [];
    const meanings = readClause(FORMS.forms, clause.text, scene);
    const isAboutSubject = scene.fillings.subject !== undefined && !has(clause.text, "<span>");
    return clause.continuesDescription && !isAboutSubject ? [] : meanings;
  }

  #readPassage(passage: Passage, next: Passage | undefined): Statement[] {
    const clauses = this.#clausesOf(passage);
    const isExample = [...passage.headings, ...passage.leads.slice(0, 1)].some((one) => {
      const text = textOf(this.#endOf(one));
      return text.split(" ").length <= 4 && has(text, "<exampleTitle>");
    });
    if (isExample) return [];
    const isConditional = passage.leads.some((lead) => this.#isConditional(lead));
    const read = clauses.flatMap((clause, at): Statement[] => {
      const excuses = this.#excuses(passage, at, next);
      if (excuses.some((text) => !has(text, "<mentionsAsking>"))) return [];
      const scene = { ...this.#sceneOf(passage, at), yieldsToAsking: excuses.length > 0 };
      const asItem = at === 0 ? this.#readAsItem(passage, scene) : undefined;
      const meanings =
        isConditional || passage.kind === "comment" ? [] : this.#readClauseAt(passage, at, scene);
      if (meanings.length > 0) return [{ sentences: [clause.sentence], meanings }];
      return asItem ? [asItem] : [];
    });
    const unread = passage.sentences.filter(
      (sentence) => !read.some(({ sentences }) => sentences.includes(sentence)),
    );
    return [...read, ...unread.flatMap((sentence) => this.#asUnread(passage, sentence))];
  }

  #asUnread(passage: Passage, sentence: Sentence): Statement[] {
    const text = sentence.text.replace(/n['’]t\b/gi, " not").replace(/pull request/gi, "PR");
    if (passage.kind === "heading" || !has(text.slice(0, 2 * MAX_SENTENCE), "<namesAction>")) return [];
    if (has(text.slice(0, 2 * MAX_SENTENCE), "<insists>")) return [{ sentences: [sentence], meanings: [] }];
    const lead =
      passage.kind === "paragraph" || sentence !== passage.sentences[0]
        ? []
        : passage.leads.slice(0, 1).flatMap((one) => this.#endOf(one));
    const isDemanded = has(textOf(lead), "^(<never>|<forbidden>|always|must|before|after|ask first)\\b");
    return isDemanded && lead[0] ? [{ sentences: [lead[0].sentence, sentence], meanings: [] }] : [];
  }

  read(): Statement[] {
    const { passages } = this.#outline;
    const all = passages.flatMap((passage, index) => this.#readPassage(passage, passages[index + 1]));
    // A lead-in whose items were read is not itself unread.
    const used = new Set(all.flatMap(({ sentences, meanings }) => (meanings.length > 0 ? sentences : [])));
    return all.filter(
      ({ sentences, meanings }) => meanings.length > 0 || !used.has(sentences.at(-1) as Sentence),
    );
  }
}

export function statementsOf(outline: Outline, reach: Reach, tasks: Tasks): Statement[] {
  return new FileReader(outline, reach, tasks).read();
}
