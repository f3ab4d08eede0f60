// Mines the earlier sessions for candidate rules, checks them on the later ones, and picks the best.
import { sum } from "../base/collections.ts";
import type { Filter } from "../replay/filter.ts";
import type { Subject } from "../replay/loop.ts";
import { withDefaults } from "../rules/compile.ts";
import { clausesOf, type RuleDefinition, type RuleFile } from "../rules/rule-file.ts";
import type { RuleResult } from "../replay/replay.schema.ts";
import type { Candidate } from "./candidate.ts";
import { mineCeilings } from "./ceilings.ts";
import { checkOnSample, checkOnWhole, type Checked } from "./checking.ts";
import { mineClosedSets } from "./closed-sets.ts";
import { mineExceptions, type LabelledCall } from "./exceptions.ts";
import { mineLibrary } from "./library.ts";
import { mineOrder } from "./order.ts";
import { mineRejections } from "./rejections.ts";
import { coverageOf, isThin, takeSample, type Sample } from "./sample.ts";
import type { Suggestion, SuggestResult, Trial } from "./suggest.schema.ts";

const SHOWN = 5;
/** A finding of less worth than this is shown only with `--all`. */
const LEAST_WORTH = 0.5;

function byWorth(passed: readonly Checked[]): Checked[] {
  return passed.toSorted((a, b) => b.finding.worth - a.finding.worth);
}

function firstOfEach(passed: readonly Checked[], key: "topic" | "kind"): Checked[] {
  return passed.filter(
    (one) => passed.find(({ candidate }) => candidate[key] === one.candidate[key]) === one,
  );
}

/** The best of each kind, then the best of the rest. Weak findings are left out, even if few remain. */
function worthShowing(passed: readonly Checked[]): Checked[] {
  const worthy = byWorth(passed).filter(({ finding }) => finding.worth >= LEAST_WORTH);
  const distinct = firstOfEach(worthy, "topic");
  return byWorth([...new Set([...firstOfEach(distinct, "kind"), ...distinct])].slice(0, SHOWN));
}

/** All of them: those shown by default, then the others by their worth. */
function ranked(passed: readonly Checked[]): Checked[] {
  return [...new Set([...worthShowing(passed), ...byWorth(passed)])];
}

/** Leaves out candidates that the rule files have, also those turned off, or that an instruction file asks for. */
function notInForce(
  candidates: readonly Candidate[],
  files: readonly RuleFile[],
  instructed: readonly Suggestion[],
): Candidate[] {
  const definitions = [
    ...withDefaults(files).flatMap((file) => file.rules),
    ...instructed.map(({ rule }) => rule),
  ];
  const logicOf = (definition: RuleDefinition): string => JSON.stringify(clausesOf(definition));
  const taken = new Set(definitions.flatMap((definition) => [definition.id, logicOf(definition)]));
  const clauses = definitions.flatMap(clausesOf);
  return candidates.filter(({ rule, isCoveredBy }) => {
    if (taken.has(rule.id) || taken.has(logicOf(rule)) || (isCoveredBy && clauses.some(isCoveredBy)))
      return false;
    // Of two candidates with one id only the first is kept, since each miner gives its best first.
    taken.add(rule.id);
    return true;
  });
}

function mine(sample: Sample): Candidate[] {
  return [
    ...mineLibrary(),
    ...mineRejections(sample),
    ...mineOrder(sample),
    ...mineClosedSets(sample),
    ...mineCeilings(sample),
  ];
}

function trialOf({ ofSessions, about, refused, sentBack, sessions }: RuleResult, less?: RuleResult): Trial {
  return {
    sessions: ofSessions - (less?.ofSessions ?? 0),
    about: about - (less?.about ?? 0),
    refused: refused - (less?.refused ?? 0),
    sentBack: sentBack - (less?.sentBack ?? 0),
    interrupted: sessions - (less?.sessions ?? 0),
  };
}

function suggestionOf({ candidate, finding, all, later }: Checked, project: string): Suggestion {
  const { kind, rule, except, sentence, forUserFile = false } = candidate;
  const { summary, habit } = finding;
  const { refused, sentBack, undecided, about, sessions, fates, examples } = all;
  const evidence = { summary, earlier: trialOf(all, later), later: trialOf(later), habit, fates, examples };
  const counts = { refused, sentBack, undecided, about, sessions };
  return { id: rule.id, kind, project, sentence, rule, except, forUserFile, ...counts, evidence };
}

function suggestFor(
  subject: Subject,
  filter: Filter,
  showsAll: boolean,
  instructed: readonly Suggestion[],
): SuggestResult {
  const { history, files, rules } = subject;
  const labels = history.labels();
  const labelled: LabelledCall[] = [];
  const sample = takeSample(history, filter, (step) => {
    const label = labels.size > 0 ? labels.get(step.seq) : undefined;
    if (label && step.kind === "call") labelled.push({ step, label });
  });
  const thin = isThin(sample);
  // Labels are the user's own word, so exceptions need no length of history.
  const candidates = [
    ...mineExceptions(rules, labelled),
    ...(thin ? [] : notInForce(mine(sample), files, instructed)),
  ];
  const passed = checkOnSample(candidates, subject, sample, filter);
  const chosen = showsAll ? ranked(passed) : worthShowing(passed);
  const shown = sample.isWhole ? chosen : checkOnWhole(chosen, subject, filter);
  const project = {
    ...coverageOf(history, sample),
    stored: history.stored,
    sessions: sample.selected.length,
    earlierSessions: sample.earlier.length,
    laterSessions: sample.later.length,
    thin,
  };
  const suggestions = shown.map((one) => suggestionOf(one, history.name));
  return { suggestions, more: passed.length - chosen.length, projects: [project] };
}

/** Each project is mined on its own, since habits do not carry over. What its instruction files ask for comes first. */
export function suggest(
  subjects: readonly Subject[],
  filter: Filter,
  showsAll: boolean,
  instructed: readonly Suggestion[],
): SuggestResult {
  const ofProject = ({ history }: Subject): Suggestion[] =>
    instructed.filter(({ project }) => project === history.name);
  const results = subjects.map((subject) => suggestFor(subject, filter, showsAll, ofProject(subject)));
  return {
    suggestions: [...instructed, ...results.flatMap(({ suggestions }) => suggestions)],
    more: sum(results, ({ more }) => more),
    projects: results.flatMap(({ projects }) => projects),
  };
}
