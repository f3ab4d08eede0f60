import { count, number, percent } from "../event/wording.ts";
import { wilsonInterval } from "./interval.ts";
import type { Recommendation } from "./replay.schema.ts";
import type { RuleTally } from "./tallies.ts";

/** A rule is cheap to enforce when at most this share of sessions could be interrupted without cause. */
const TOLERABLE = 0.1;
/** It is too broad when at least this share would be. */
const DISRUPTIVE = 0.2;
/** Fewer sessions than this say nothing against a rule, however many of them it interrupts. */
const FEWEST_SESSIONS = 10;
/** Sessions whose incidents were all confirmed vouch for a rule, even in a short history. */
const CONVINCING_SESSIONS = 5;
const TELLING_APPROVALS = 3;
/** With this share of sessions undecided, its silence proves too little. */
const TOO_UNDECIDED = 0.2;

function reasonToFix(tally: RuleTally): string | undefined {
  const { wrong, approvedIncidents, confirmedIncidents, doubtfulSessions, ofSessions } = tally;
  if (wrong > 0) return `It still fires on ${count(wrong, "incident")} that you labelled wrong.`;
  const isOverruled = approvedIncidents >= TELLING_APPROVALS && approvedIncidents > confirmedIncidents;
  if (isOverruled && tally.rule.action !== "ask") {
    return `You were asked about ${number(approvedIncidents)} of its incidents and approved them. Narrow it, or make it ask.`;
  }
  if (ofSessions >= FEWEST_SESSIONS && wilsonInterval(doubtfulSessions, ofSessions).low >= DISRUPTIVE) {
    return `It interrupts ${percent(tally.sessions, ofSessions)} of sessions. Narrow it, or label its incidents if they are right.`;
  }
  return undefined;
}

function reasonToEnforce(tally: RuleTally): string | undefined {
  const { sessions, doubtfulSessions, ofSessions } = tally;
  const { high } = wilsonInterval(doubtfulSessions, ofSessions);
  const ceiling = `at most ${percent(high, 1)}`;
  if (sessions > 0 && doubtfulSessions === 0 && (sessions >= CONVINCING_SESSIONS || high <= TOLERABLE)) {
    return `You rejected or labelled right each of its incidents, in ${count(sessions, "session")}.`;
  }
  if (high > TOLERABLE) return undefined;
  if (sessions === 0)
    return `It never fired in ${count(ofSessions, "session")}, so it would interrupt ${ceiling}.`;
  return `It is rare: ${ceiling} of sessions would be interrupted without cause.`;
}

function sessionsNeeded(): number {
  let sessions = 1;
  while (wilsonInterval(0, sessions).high > TOLERABLE) sessions++;
  return sessions;
}

function reasonToWait(tally: RuleTally): string {
  const { doubtfulSessions, ofSessions } = tally;
  if (doubtfulSessions === 0) {
    const seen = tally.sessions === 0 ? "No hits" : "No doubtful hits";
    return `${seen} in ${count(ofSessions, "session")} is too little evidence; it takes ${sessionsNeeded()}.`;
  }
  const unjudged = tally.incidents - tally.confirmedIncidents;
  const ceiling = percent(wilsonInterval(doubtfulSessions, ofSessions).high, 1);
  return `Up to ${ceiling} of sessions could be interrupted without cause. Label its ${count(unjudged, "open incident")}.`;
}

export function recommend(tally: RuleTally): Recommendation {
  if (tally.rule.guardsOthers && tally.wrong === 0) {
    return {
      advice: "enforce",
      reason: "It guards the other rules, and applies only while one is enforced.",
    };
  }
  const toFix = reasonToFix(tally);
  if (toFix) return { advice: "fix", reason: toFix };
  if (tally.undecidedSessions > TOO_UNDECIDED * tally.ofSessions) {
    const where = `${number(tally.undecidedSessions)} of ${count(tally.ofSessions, "session")}`;
    return { advice: "observe", reason: `It could not decide in ${where}, so it may fire more than this.` };
  }
  const toEnforce = reasonToEnforce(tally);
  if (toEnforce) return { advice: "enforce", reason: toEnforce };
  return { advice: "observe", reason: reasonToWait(tally) };
}
