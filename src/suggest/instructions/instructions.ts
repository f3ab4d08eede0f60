// From one project's instruction files to suggestions, each with how often it was broken.
import { lazily } from "../../base/lazily.ts";
import { sessionsIn, type Filter } from "../../replay/filter.ts";
import type { Subject } from "../../replay/loop.ts";
import { meaningOf } from "../../rules/merge.ts";
import type { RuleDefinition, RuleFile } from "../../rules/rule-file.ts";
import { firingsOf, idFrom } from "../candidate.ts";
import type { Suggestion } from "../suggest.schema.ts";
import { commitsOfLines } from "./commits.ts";
import { countAll, summaryOf, type Counted, type DatedRule } from "./counts.ts";
import { statementsOf } from "./directives.ts";
import { instructionFilesIn, type FileReading, type InstructionFile } from "./files.ts";
import type { StaleRule, Unread } from "./instructions.schema.ts";
import type { Statement } from "./scene.ts";
import { QUOTE_GAP, staleRules, whyOf } from "./stale.ts";
import { Tasks } from "./tasks.ts";

export interface InstructedProject {
  readonly name: string;
  readonly root: string;
  /** The rule files in force there. */
  readonly files: readonly RuleFile[];
  /** Its history, if it has one. */
  readonly subject: Subject | undefined;
}

export interface ProjectInstructions {
  readonly files: string[];
  readonly suggestions: Suggestion[];
  readonly unread: Unread[];
  readonly stale: StaleRule[];
}

interface PlacedStatement extends Statement {
  readonly file: string;
  readonly from: string;
  readonly text: string;
  readonly committedAt: () => number | undefined;
}

type Directive = DatedRule & { readonly text: string };

function statementsIn({ name, path, outline, reach }: InstructionFile, tasks: Tasks): PlacedStatement[] {
  const commits = lazily(() => commitsOfLines(path));
  return statementsOf(outline, reach, tasks).map((statement) => {
    const { sentences } = statement;
    function committedAt(): number | undefined {
      const lines = sentences.flatMap(({ line, lastLine }) =>
        Array.from({ length: lastLine - line + 1 }, (_, more) => line + more),
      );
      const latest = Math.max(...lines.map((line) => commits()[line - 1]?.time ?? Infinity));
      return latest === Infinity ? undefined : latest;
    }
    const text = sentences.map((sentence) => outline.spans.shown(sentence.text)).join(QUOTE_GAP);
    return { ...statement, file: name, from: `${name}:${sentences.at(-1)?.line}`, text, committedAt };
  });
}

/** One rule for each meaning, however often the files repeat it. */
function directivesOf(statements: readonly PlacedStatement[]): Directive[] {
  const directives = new Map<string, Directive>();
  const ids = new Set<string>();
  for (const { file, from, text, meanings, committedAt } of statements) {
    for (const meaning of meanings) {
      const { name, clause, action, fix } = meaning;
      if (directives.has(JSON.stringify(clause))) continue;
      // The prefix keeps an id from replacing a library rule, such as `no-force-push`.
      const stem = idFrom("md", name);
      let id = stem;
      for (let copy = 2; ids.has(id); copy++) id = `${stem}-${copy}`;
      ids.add(id);
      const rule = { id, from, ...clause, ...(action && { action }), why: whyOf(file, text), fix };
      directives.set(JSON.stringify(clause), { rule, meaning, text, since: committedAt() });
    }
  }
  return [...directives.values()];
}

function suggestionOf(directive: Directive, counted: Counted, project: string, inForce: boolean): Suggestion {
  const { rule, meaning, text, since = null } = directive;
  const { result, occasions, neverRan } = counted;
  const { refused, sentBack, undecided, about, sessions, ofSessions, fates, examples } = result;
  // Nothing is mined from the history, so no session is kept back as a later one.
  const earlier = { sessions: ofSessions, about, refused, sentBack, interrupted: sessions };
  const later = { sessions: 0, about: 0, refused: 0, sentBack: 0, interrupted: 0 };
  return {
    id: rule.id,
    kind: "instruction",
    project,
    sentence: `${rule.from} ${meaning.claim}.`,
    rule,
    forUserFile: false,
    refused,
    sentBack,
    undecided,
    about,
    sessions,
    evidence: { summary: summaryOf(directive, counted), earlier, later, fates, examples },
    instruction: { text, reading: meaning.reading, since, occasions, neverRan, inForce },
  };
}

export function instructionsIn(
  project: InstructedProject,
  filter: Filter,
  reading: FileReading,
): ProjectInstructions {
  const { name, root, files: ruleFiles, subject } = project;
  const files = instructionFilesIn(root, reading);
  const tasks = new Tasks(root);
  const statements = files.flatMap((file) => statementsIn(file, tasks));
  const stale = staleRules(ruleFiles, root, reading);

  const isOutdated = ({ id }: RuleDefinition): boolean => stale.some((one) => one.id === id);
  const adopted = ruleFiles.flatMap(({ rules }) => rules).filter((rule) => !isOutdated(rule));
  const isInForce = (rule: RuleDefinition): boolean =>
    adopted.some((other) => other.id === rule.id || meaningOf(other) === meaningOf(rule));

  const directives = directivesOf(statements);
  const hasHistory = subject !== undefined && sessionsIn(subject.history, filter).length > 0;
  const counts = countAll(directives, hasHistory ? subject : undefined, filter);
  const suggestions = directives.map((one, index) =>
    suggestionOf(one, counts[index] as Counted, name, isInForce(one.rule)),
  );
  const unread = statements.filter(
    ({ meanings, from }) => meanings.length === 0 && !adopted.some((rule) => rule.from === from),
  );
  return {
    files: files.map((file) => file.name),
    suggestions: suggestions.sort((a, b) => b.sessions - a.sessions || firingsOf(b) - firingsOf(a)),
    unread: [
      ...new Map(unread.toReversed().map(({ from, text }) => [text, { project: name, from, text }])).values(),
    ].reverse(),
    stale: stale.map((one) => ({ project: name, ...one })),
  };
}
