import { count, number, percent } from "../base/wording.ts";
import { wilsonInterval } from "./interval.ts";
import type { Interval, Recommendation, RuleResult } from "./replay.schema.ts";
import type { RuleTally } from "./tallies.ts";
import { weighsStakes } from "../rules/compile.ts";

/** A rule with no doubtful incident is ready once it could at worst interrupt this share of sessions. */
const TOLERABLE = 0.1;
/** A rule is too broad when at least this share would be interrupted without known cause. */
const DISRUPTIVE = 0.2;
/** Fewer sessions than this say nothing against a rule, however many of them it interrupts. */
const FEWEST_SESSIONS = 10;
/** So many sessions with only confirmed incidents vouch for a rule, even in a short history. */
const CONVINCING_SESSIONS = 5;
/** So many right labels, if they cover this share of a rule's incidents, vouch for the rest. */
const CONVINCING_LABELS = 10;
const CONVINCING_SHARE = 0.1;
const TELLING_APPROVALS = 3;
/** With this share of sessions undecided, a rule's silence proves too little. */
const TOO_UNDECIDED = 0.2;

/** Gives its reason if it applies. */
type Criterion = (tally: RuleTally) => string | false;

/** For a rule that weighs what is at stake: its cost if it fired on every call on which that is unknown. */
export function upperEndOf(tally: RuleTally): RuleResult["atMost"] {
  const { rule, refused, undecided, sessions, undecidedSessions } = tally;
  if (undecided === 0 || !weighsStakes(rule.definition)) return undefined;
  return { refused: refused + undecided, sessions: sessions + undecidedSessions };
}

function doubt(tally: RuleTally, atUpperEnd = false): Interval {
  const unknown = atUpperEnd && upperEndOf(tally) ? tally.undecidedSessions : 0;
  return wilsonInterval(tally.doubtfulSessions + unknown, tally.ofSessions);
}

function ceiling(tally: RuleTally): string {
  return percent(doubt(tally, true).high, 1);
}

function labelsLacking({ incidents, vouched }: RuleTally): number {
  return Math.max(CONVINCING_LABELS, Math.ceil(CONVINCING_SHARE * incidents)) - vouched;
}

const labelledWrong: Criterion = ({ wrong }) =>
  wrong > 0 && `It still fires on ${count(wrong, "incident")} that you labelled wrong.`;

const guardsOthers: Criterion = ({ rule }) =>
  rule.guardsOthers && "It guards the other rules, and applies only while one is enforced.";

const overruled: Criterion = ({ rule, approvedIncidents, confirmedIncidents }) =>
  rule.action !== "ask" &&
  approvedIncidents >= TELLING_APPROVALS &&
  approvedIncidents > confirmedIncidents &&
  `You were asked about ${number(approvedIncidents)} of its incidents and approved them. Narrow it, or make it ask.`;

const tooBroad: Criterion = (tally) =>
  labelsLacking(tally) > 0 &&
  tally.ofSessions >= FEWEST_SESSIONS &&
  doubt(tally).low >= DISRUPTIVE &&
  `It interrupts ${percent(tally.sessions, tally.ofSessions)} of sessions. Narrow it, or label its incidents if they are right.`;

/** A transcript does not say what was at stake, so live the rule might have fired on any call that is undecided. */
const costUnknown: Criterion = (tally) => {
  const atMost = upperEndOf(tally);
  if (!atMost || doubt(tally, true).high <= TOLERABLE) return false;
  const sessions = `${number(tally.sessions)} to ${number(atMost.sessions)} of ${count(tally.ofSessions, "session")}`;
  return `It would interrupt ${sessions}: the history does not show what ${count(tally.undecided, "call")} had at stake. The hook records that.`;
};

const oftenUndecided: Criterion = ({ undecidedSessions, ofSessions }) =>
  undecidedSessions > TOO_UNDECIDED * ofSessions &&
  `It could not decide in ${number(undecidedSessions)} of ${count(ofSessions, "session")}, so it may fire more than this.`;

const labelledRight: Criterion = (tally) =>
  labelsLacking(tally) <= 0 && `You labelled ${number(tally.right)} of its incidents right, and none wrong.`;

const allConfirmed: Criterion = (tally) =>
  tally.sessions > 0 &&
  tally.doubtfulSessions === 0 &&
  (tally.sessions >= CONVINCING_SESSIONS || doubt(tally).high <= TOLERABLE) &&
  `You rejected or labelled right each of its incidents, in ${count(tally.sessions, "session")}.`;

const neverFired: Criterion = (tally) =>
  tally.sessions === 0 &&
  doubt(tally).high <= TOLERABLE &&
  `With no hit in ${count(tally.ofSessions, "session")}, expect at most ${ceiling(tally)} to be interrupted.`;

/** The first that applies decides. */
const CRITERIA: readonly (readonly [Recommendation["advice"], Criterion])[] = [
  ["fix", labelledWrong],
  ["enforce", guardsOthers],
  ["fix", overruled],
  ["fix", tooBroad],
  ["observe", costUnknown],
  ["observe", oftenUndecided],
  ["enforce", labelledRight],
  ["enforce", allConfirmed],
  ["enforce", neverFired],
];

function sessionsNeeded(): number {
  let sessions = 1;
  while (wilsonInterval(0, sessions).high > TOLERABLE) sessions++;
  return sessions;
}

function reasonToWait(tally: RuleTally): string {
  if (tally.doubtfulSessions === 0) {
    const seen = tally.sessions === 0 ? "No hit" : "No doubtful hit";
    return `${seen} in ${count(tally.ofSessions, "session")} is too little evidence; it takes ${sessionsNeeded()}.`;
  }
  const open = tally.incidents - tally.confirmedIncidents;
  const enough = labelsLacking(tally);
  const task = `Label ${open > enough ? `${number(enough)} of ` : ""}its ${count(open, "open incident")}.`;
  return `Up to ${ceiling(tally)} of sessions could be interrupted needlessly. ${task}`;
}

export function recommend(tally: RuleTally): Recommendation {
  for (const [advice, criterion] of CRITERIA) {
    const reason = criterion(tally);
    if (reason) return { advice, reason };
  }
  return { advice: "observe", reason: reasonToWait(tally) };
}
