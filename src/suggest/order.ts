// Habits of order, in the project's own commands: a check that comes between an edit and a push.
import { sum } from "../base/collections.ts";
import { count, number, percent } from "../base/wording.ts";
import { wilsonInterval } from "../replay/interval.ts";
import type { Candidate, Merit, Replayed } from "./candidate.ts";
import { oneIn } from "./chance.ts";
import { awkwardness, isMcpTool, overlap, purposeOf } from "./command-names.ts";
import { globsWrittenIn, habitNamesIn, marksOf, TURN_END, type Marks } from "./order-marks.ts";
import { oddsOf, surpriseAtItsRate, type Habit, type Odds } from "./order-odds.ts";
import { asksTheSame, CHECK_TITLES, ruleOf, sentenceOf, titleOf } from "./order-rule.ts";
import type { Sample } from "./sample.ts";
import { bestOf, usageOf, type NameUsage } from "./usage.ts";

const MIN_SESSIONS = 4;
const MAX_NAMES = 60;
const MAX_HABITS = 24;
/** Real habits hold about three times in four, and a sample of one may fall somewhat short of that. */
const MIN_SHARE = { earlier: 0.6, later: 0.5, all: 0.65 };
/** How unlikely by chance a habit must be. Thousands are tried, so some would pass a lower bar by luck. */
const MIN_SURPRISE = { earlier: oneIn(30), all: oneIn(4000), atItsRate: oneIn(100) };
/** Commands that only try the program out. They are no gates, since they need no check first. */
const TRYING_OUT = /^(go|cargo|dotnet|swift) run$| (install|start|dev|serve)$/;
const PROSE = /\.(md|mdx|txt|rst|adoc)$/;

interface Measured extends Habit {
  readonly odds: Odds;
}

/** Gates that are worth less than a push, which is the last step before others see the work. */
const GATE_WORTHS = new Map([
  ["git commit", 0.95],
  ["gh pr create", 0.93],
  [TURN_END, 0.75],
]);

function isCheck(name: string): boolean {
  return CHECK_TITLES.has(purposeOf(name));
}

function isVersionControl(name: string): boolean {
  return /^(git|gh|glab|jj|hg)\b(?![\w.-])/.test(name);
}

/** Whether a further word nearly always follows the name, as a target follows `make`. */
function isDispatcher({ name, calls }: NameUsage, usages: readonly NameUsage[]): boolean {
  const longer = usages.filter((usage) => usage.name.slice(0, usage.name.lastIndexOf(" ")) === name);
  return sum(longer, (usage) => usage.calls) >= 0.8 * calls;
}

/** Each command alone, and each set of commands with one purpose: any of the ways to run the tests. */
function checksAmong(usages: readonly NameUsage[]): string[][] {
  // `git add` and `git commit` are no checks: git itself makes them come before a push.
  const isInevitable = (name: string): boolean =>
    name === "git add" || (isVersionControl(name) && purposeOf(name) === "ship");
  const names = usages
    .filter((usage) => !isDispatcher(usage, usages) && !isInevitable(usage.name))
    .map(({ name }) => name);
  const sets = [...CHECK_TITLES.keys()].map((purpose) => {
    const ofPurpose = names.filter((name) => purposeOf(name) === purpose && !isMcpTool(name));
    return ofPurpose.filter((name) => !ofPurpose.some((other) => name.startsWith(`${other} `)));
  });
  const common = usages.filter(({ sessions }) => sessions >= MIN_SESSIONS).slice(0, MAX_NAMES);
  const singles = common.filter(({ name }) => names.includes(name)).map(({ name }) => [name]);
  return [...singles, ...sets.filter((set) => set.length > 1).map((set) => set.slice(0, 8))];
}

function gatesAmong(usages: readonly NameUsage[]): string[] {
  const isGate = (name: string): boolean =>
    isVersionControl(name) ? purposeOf(name) === "ship" : !TRYING_OUT.test(name);
  const gates = usages.filter(({ name, sessions }) => sessions >= MIN_SESSIONS && isGate(name));
  return [...gates.slice(0, MAX_NAMES).map(({ name }) => name), TURN_END];
}

/** Whether the order could matter. It does for a generator and the tests, but not for two checks. */
function mayLeadUpTo(check: string, gate: string): boolean {
  return !overlap(check, gate) && !(isCheck(gate) && (isCheck(check) || isVersionControl(check)));
}

/** What an edit may mean: the main kinds of code together, one kind of file, one folder, or any file. */
function editsAmong(sample: Sample): string[][] {
  const usages = usageOf(sample.earlier, globsWrittenIn).filter(({ sessions }) => sessions >= MIN_SESSIONS);
  const globs = usages.filter(({ name }) => name !== "./**" && !PROSE.test(name)).slice(0, 10);
  const isMain = ({ name, calls }: NameUsage): boolean =>
    name.startsWith("./") && calls >= 0.15 * (usages[0]?.calls ?? 0);
  const code = globs.filter(isMain).map(({ name }) => name);
  return [...(code.length > 1 ? [code] : []), ...globs.map(({ name }) => [name]), ["./**"]];
}

function holds({ share, sessions, surprise }: Odds): boolean {
  return share >= MIN_SHARE.earlier && sessions >= MIN_SESSIONS && surprise >= MIN_SURPRISE.earlier;
}

/** The best-supported form of "A before B". "A since the last edit" is preferred to "A at any time". */
function bestHabit(
  pair: Omit<Habit, "edits">,
  editChoices: string[][],
  marks: Marks[],
): Measured | undefined {
  const measure = (edits: readonly string[]): Measured => ({
    ...pair,
    edits,
    odds: oddsOf({ ...pair, edits }, marks),
  });
  const plain = measure([]);
  if (plain.odds.sessions < MIN_SESSIONS) return undefined;
  const sinceEdits = editChoices.map(measure).filter(({ odds }) => holds(odds));
  // A rule about any file would nag over a README, so it has to fit clearly better.
  const best = bestOf(sinceEdits, ({ edits, odds }) => odds.surprise * (edits[0] === "./**" ? 0.8 : 1));
  if (pair.gate === TURN_END || !holds(plain.odds)) return best;
  const isAboutEdits = best && (isVersionControl(pair.gate) || best.odds.share >= plain.odds.share - 0.25);
  return isAboutEdits ? best : plain;
}

/** `rival` says the same as `habit`, and better. */
function isOutdone(habit: Measured, rival: Measured): boolean {
  const hasSameGate = rival.gate === habit.gate;
  if (rival.checks === habit.checks && !hasSameGate && overlap(rival.gate, habit.gate)) {
    const lead = rival.odds.held - habit.odds.held || awkwardness(habit.gate) - awkwardness(rival.gate);
    return (lead || habit.gate.length - rival.gate.length) > 0;
  }
  const shareChecks = rival.checks.some((name) => habit.checks.some((other) => overlap(name, other)));
  // A set of commands is longer to read, so it must hold more often than a single command to win.
  const merit = ({ odds, checks }: Measured): number => odds.share - (checks.length > 1 ? 0.02 : 0);
  const coversAsMuch = rival.edits === habit.edits || rival.odds.held >= habit.odds.held;
  return hasSameGate && shareChecks && coversAsMuch && merit(rival) > merit(habit);
}

/** Whether a command comes before the turn's end only because it is done last, as a push is. */
function isOnlyLast({ checks: [check = ""], gate }: Habit, habits: readonly Habit[]): boolean {
  return gate === TURN_END && !isCheck(check) && habits.some((other) => overlap(other.gate, check));
}

function gateWorth(gate: string): number {
  return GATE_WORTHS.get(gate) ?? (purposeOf(gate) === "ship" ? 1 : isCheck(gate) ? 0.7 : 0.85);
}

function worthOf({ checks, gate, edits }: Habit, { held, of }: Odds): number {
  const [check = ""] = checks;
  const ofCheck = isCheck(check) ? 1 : isVersionControl(check) ? 0.4 : 0.85;
  // Something that ran at any time before a push says little about what is pushed.
  const ofEdits = edits.length === 0 && isVersionControl(gate) ? 0.55 : 1;
  return ofCheck * gateWorth(gate) * ofEdits * (0.45 + 0.6 * wilsonInterval(held, of).low);
}

function confirm(
  habit: Habit,
  marks: { all: Marks[]; later: Marks[] },
  replayed: Replayed,
): Merit | undefined {
  const [all, later] = [oddsOf(habit, marks.all), oddsOf(habit, marks.later)];
  const holdsLater = later.held >= 2 && later.share >= MIN_SHARE.later && later.held > later.byChance;
  if (!holdsLater || all.share < MIN_SHARE.all || all.surprise < MIN_SURPRISE.all) return undefined;
  // The replayed rule must be quiet too: unlike the marks, it sees writes to unknown paths, and retries.
  if (replayed.later.refused > 0.6 * replayed.later.about) return undefined;
  const isDeliberate = surpriseAtItsRate(habit, marks.all) >= MIN_SURPRISE.atItsRate;
  const { held, of, byChance } = all;
  return {
    worth: worthOf(habit, all) * (isDeliberate ? 1 : 0.45),
    habit: { held, of, byChance: Math.round(byChance) },
    summary:
      `It held ${number(held)} of ${count(of, "time")} (${percent(held, of)}; by chance, ${percent(byChance, of)}), ` +
      `and ${number(later.held)} of ${number(later.of)} in the later sessions.`,
  };
}

/** Habits with one check are one topic, and so is what comes before that check. */
function topicOf(habit: Habit, habits: readonly Habit[]): string {
  const hasTopic = habits.some((other) => other !== habit && other.checks === habit.checks);
  const { checks } =
    (hasTopic ? undefined : habits.find((other) => other.checks.includes(habit.gate))) ?? habit;
  return purposeOf(checks[0] ?? "") ?? titleOf(checks);
}

export function mineOrder(sample: Sample): Candidate[] {
  const usages = usageOf(sample.earlier, habitNamesIn)
    .filter(({ sessions }) => sessions > 2)
    .slice(0, 5 * MAX_NAMES);
  const [earlier, later] = [sample.earlier.map(marksOf), sample.later.map(marksOf)];
  const [checkChoices, editChoices] = [checksAmong(usages), editsAmong(sample)];
  const habits = gatesAmong(usages).flatMap((gate) => {
    const withGate = earlier.filter(({ ran }) => ran.has(gate));
    const others = checkChoices.filter((checks) => checks.every((name) => mayLeadUpTo(name, gate)));
    return others.flatMap((checks) => bestHabit({ checks, gate }, editChoices, withGate) ?? []);
  });
  return habits
    .sort((a, b) => worthOf(b, b.odds) - worthOf(a, a.odds))
    .slice(0, 10 * MAX_HABITS)
    .filter((habit, _, rivals) => !rivals.some((rival) => isOutdone(habit, rival)))
    .filter((habit, _, others) => !isOnlyLast(habit, others))
    .slice(0, MAX_HABITS)
    .map((habit, _, chosen) => ({
      kind: "order",
      topic: topicOf(habit, chosen),
      rule: ruleOf(habit),
      sentence: sentenceOf(habit),
      isCoveredBy: (clause) => asksTheSame(habit, clause),
      check: (replayed) => confirm(habit, { all: [...earlier, ...later], later }, replayed),
    }));
}
