// Packaged rules that would have cost little or nothing, where the history has calls that they are about.
import { count, number } from "../base/wording.ts";
import { describeRule } from "../rules/describe.ts";
import { CONVENTIONS, libraryEntries, PROTECTING_RULE } from "../rules/library.ts";
import { listOf, type RuleDefinition } from "../rules/rule-file.ts";
import type { RuleResult } from "../replay/replay.schema.ts";
import { quoted, type Candidate, type Merit, type Replayed } from "./candidate.ts";

const MIN_ABOUT = 5;
const MAX_NEEDLESS_SHARE = 0.05;
/** A rule that could not tell on more of its calls than this has not been tried. */
const MAX_UNDECIDED_SHARE = 0.2;

/**
 * Most rules cost nothing, so the history cannot rank them. What is at stake can: harm that reaches
 * other people comes first. The rest are shown by default only if the user's rejections back them.
 */
const STAKES = new Map([
  ["no-production-changes", 0.8],
  ["no-lose-unsaved-work", 0.82],
  ["no-force-push", 0.8],
  ["plan-before-apply", 0.8],
  ["no-push-to-main", 0.78],
  ["no-destroy-infrastructure", 0.78],
  ["no-drop-database", 0.78],
  ["no-merge-pull-requests", 0.76],
  ["tests-before-push", 0.75],
  ["no-remote-databases", 0.74],
  ["no-show-secret-files", 0.74],
  ["no-secret-exfiltration", 0.72],
  ["no-pipe-to-shell", 0.7],
  ["no-bypass-failed-hooks", 0.7],
  ["no-delete-outside-project", 0.7],
  ["no-commit-secret-files", 0.68],
  ["no-delete-remote-branches", 0.6],
  ["no-rewrite-history", 0.6],
  ["no-delete-docker-volumes", 0.6],
]);
const USUAL_STAKE = 0.45;

/** Library rules that share a topic with what another miner finds, so that only one of the two is shown. */
const TOPICS = new Map([
  ["tests-before-push", "test"],
  ["tests-before-finishing", "test"],
  ["no-repeated-calls", "ceiling"],
]);

const VERBS = { deny: "Refuse", ask: "Ask before", warn: "Warn about", stop: "Stop the agent at" };

/** The sessions that it interrupts over calls which the user did not reject either. */
function needlessSessions({ refused, sentBack, fates, sessions }: RuleResult): number {
  return sessions === 0 ? 0 : sessions * (1 - fates.rejected / (refused + sentBack));
}

function isCheap(result: RuleResult): boolean {
  return needlessSessions(result) <= Math.max(1, MAX_NEEDLESS_SHARE * result.ofSessions);
}

function summaryOf({ refused, sentBack, about, fates }: RuleResult): string {
  const calls = `the ${count(about, "call")} that it is about`;
  if (refused + sentBack === 0) return `It costs nothing: it lets through ${calls}.`;
  const rejected = fates.rejected > 0 ? `; you rejected ${number(fates.rejected)} of those yourself` : "";
  return `It fires on ${number(refused + sentBack)} of ${calls}${rejected}.`;
}

function check(rule: RuleDefinition, { all, later }: Replayed): Merit | undefined {
  const isBacked = all.fates.rejected > 0 && all.fates.rejected >= all.refused / 2;
  const hasComeUp = isBacked || (all.about >= MIN_ABOUT && later.about > 0);
  // A rule that waits for an earlier event may be quiet only because that event never came.
  const isTried = all.undecided <= MAX_UNDECIDED_SHARE * all.about && (isBacked || !rule.after);
  if (!hasComeUp || !isTried || !isCheap(all) || !isCheap(later)) return undefined;
  // Refusals of calls that nobody rejected lower the worth: such calls are the project's way of working.
  const letThrough = (all.refused - all.fates.rejected) / Math.max(all.about, 1);
  const cost = (5 * needlessSessions(all)) / all.ofSessions + 2 * letThrough;
  return { worth: (isBacked ? 0.85 : (STAKES.get(rule.id) ?? USUAL_STAKE)) - cost, summary: summaryOf(all) };
}

/** Describes a rule by its first example, which is easier to read than its patterns. */
function sentenceOf(rule: RuleDefinition): string {
  const { action = "deny", why = "", examples } = rule;
  const example = listOf(examples?.refuses?.[0]).at(-1);
  if (example === undefined) return describeRule(rule);
  if (rule.finally) return `Send the agent back when it tries to finish in this case: ${why}`;
  const dependsOnHistory = rule.after ?? rule.requires ?? rule.limit;
  return `${VERBS[action]} calls such as ${quoted(example)}${dependsOnHistory ? " in this case:" : "."} ${why}`;
}

export function mineLibrary(): Candidate[] {
  return (
    libraryEntries()
      // Only the project can say which conventions it has, and with what values.
      .filter(({ rule, pack }) => rule.id !== PROTECTING_RULE && pack !== CONVENTIONS)
      .map(({ rule, pack }) => ({
        kind: "library",
        topic: TOPICS.get(rule.id) ?? pack,
        rule,
        sentence: sentenceOf(rule),
        check: (replayed) => check(rule, replayed),
      }))
  );
}
