// Kinds of call that the user turned down nearly every time. Most rejections are conversation, not policy.
import { entryOf, sum } from "../base/collections.ts";
import type { CallStep } from "../event/step.ts";
import { count } from "../base/wording.ts";
import { isConversation } from "../replay/examples.ts";
import { idFrom, type Candidate, type Merit, type Replayed } from "./candidate.ts";
import { oneIn, surprise } from "./chance.ts";
import { targetKeyOf } from "./places.ts";
import type { Sample, SampledCall } from "./sample.ts";
import { traitsOf, type Trait } from "./traits.ts";
import { bestOf, usageOf } from "./usage.ts";

const MIN_REJECTIONS = { earlier: 2, all: 4 };
const MIN_SESSIONS = { earlier: 2, all: 3 };
const MIN_SHARE = { earlier: 0.7, later: 0.6, all: 0.75 };
const MAX_KINDS = 10;

interface Kind {
  readonly trait: Trait;
  readonly rejected: Set<SampledCall>;
  calls: number;
}

function isRejection({ step, outcome }: SampledCall): boolean {
  return outcome === "rejected" && !isConversation(step.tool);
}

/** The user had a say in it. */
function wasAnswered({ step, outcome }: SampledCall): boolean {
  return !step.blocked && outcome !== "denied";
}

function kindsOf(rejections: readonly SampledCall[]): Map<string, Kind> {
  const kinds = new Map<string, Kind>();
  for (const call of rejections) {
    for (const trait of traitsOf(call.step)) {
      entryOf(kinds, trait.deed, () => ({ trait, rejected: new Set<SampledCall>(), calls: 0 })).rejected.add(
        call,
      );
    }
  }
  return new Map([...kinds].filter(([, kind]) => kind.rejected.size >= MIN_REJECTIONS.earlier));
}

function isStillPossible({ rejected, calls }: Kind): boolean {
  return rejected.size >= MIN_SHARE.earlier * calls;
}

/** A quick test that spares working out the traits of a call that cannot be of any of these kinds. */
function mayBeOneOf(kinds: Iterable<Kind>): (step: CallStep) => boolean {
  const patterns = [...kinds].map(({ trait }) => trait.pattern);
  const programs = new Set(patterns.flatMap(({ run, via }) => String(run ?? via ?? "").split(" ")[0] || []));
  const keys = new Set<string | undefined>(patterns.flatMap((pattern) => Object.keys(pattern)));
  return ({ tool, actions }) =>
    patterns.some((pattern) => pattern.tool === tool) ||
    actions.some((action) => programs.has(action.program) || keys.has(targetKeyOf(action)));
}

/** Counts the calls of each kind. One that is let through too often is dropped as soon as that is clear. */
function keepMostlyRejected(kinds: Map<string, Kind>, calls: readonly SampledCall[]): Kind[] {
  let mayBeOne = mayBeOneOf(kinds.values());
  for (const [index, call] of calls.entries()) {
    if (index % 500 === 0) mayBeOne = mayBeOneOf(kinds.values());
    if (!isRejection(call) && !mayBeOne(call.step)) continue;
    for (const deed of new Set(traitsOf(call.step).map((trait) => trait.deed))) {
      const kind = kinds.get(deed);
      if (kind) kind.calls++;
      if (kind && !isStillPossible(kind)) kinds.delete(deed);
    }
  }
  return [...kinds.values()];
}

/** The fewest kinds that explain the rejections, so that one policy does not give five rules. */
function explanations(kinds: readonly Kind[]): Kind[] {
  const explained = new Set<SampledCall>();
  const news = (kind: Kind): number => [...kind.rejected].filter((call) => !explained.has(call)).length;
  const merit = (kind: Kind): number =>
    news(kind) - (kind.calls - kind.rejected.size) / 4 - kind.trait.strangeness / 100;
  const chosen: Kind[] = [];
  while (chosen.length < MAX_KINDS) {
    const best = bestOf(kinds, merit);
    if (!best || news(best) < MIN_REJECTIONS.earlier) break;
    chosen.push(best);
    for (const call of best.rejected) explained.add(call);
  }
  return chosen;
}

/** `usualShare` is how often the user rejects any call. */
function check({ all, later }: Replayed, usualShare: number): Merit | undefined {
  const answered = ({ refused, fates }: Replayed["all"]): number => refused - fates.blocked - fates.denied;
  const [rejected, calls] = [all.fates.rejected, answered(all)];
  const [laterRejected, laterCalls] = [later.fates.rejected, answered(later)];
  const isPolicy = rejected >= MIN_REJECTIONS.all && rejected >= MIN_SHARE.all * calls;
  const beatsChance = surprise(rejected, calls, usualShare * calls) >= oneIn(1000);
  if (!isPolicy || !beatsChance || all.sessions < MIN_SESSIONS.all) return undefined;
  if (laterRejected < MIN_SHARE.later * laterCalls) return undefined;
  const lately =
    laterCalls === 0
      ? "None came up in the later sessions."
      : `In the later sessions, ${laterRejected} of ${laterCalls}.`;
  return {
    worth: (laterCalls === 0 ? 0.7 : 1) * (rejected / calls),
    summary: `You rejected ${rejected} of ${count(calls, "such call")}. ${lately}`,
  };
}

function candidateOf({ trait, rejected, calls }: Kind, usualShare: number): Candidate {
  const { deed, pattern } = trait;
  const isAlways = rejected.size === calls;
  const subject = deed.replace(/^(runs|uses) | (on|with)(?= `)/g, "").replace(/^(\w+)s `/, "$1 `");
  return {
    kind: "rejected",
    topic: deed,
    rule: {
      id: idFrom("no", subject),
      match: pattern,
      action: isAlways ? "deny" : "ask",
      why: `The user ${isAlways ? "says no" : "nearly always says no"} when an agent ${deed}.`,
      fix: "Leave this to the user, and say what you would have done.",
    },
    sentence: `${isAlways ? "Refuse" : "Ask you first"} when the agent ${deed}.`,
    isCoveredBy: ({ match, except, after, requires, limit }) =>
      !(except ?? after ?? requires ?? limit) && JSON.stringify(match) === JSON.stringify(pattern),
    check: (replayed) => check(replayed, usualShare),
  };
}

export function mineRejections(sample: Sample): Candidate[] {
  const calls = sample.earlier.flatMap((session) => session.calls).filter(wasAnswered);
  const rejections = calls.filter(isRejection);
  const deedsIn = (call: SampledCall): string[] =>
    isRejection(call) ? traitsOf(call.step).map(({ deed }) => deed) : [];
  const kinds = kindsOf(rejections);
  for (const { name, sessions } of usageOf(sample.earlier, deedsIn)) {
    if (sessions < MIN_SESSIONS.earlier) kinds.delete(name);
  }
  const everyCall = sum(sample.all, (session) => session.calls.length);
  const usualShare = sum(sample.all, (session) => session.calls.filter(isRejection).length) / everyCall;
  return explanations(keepMostlyRejected(kinds, calls)).map((kind) => candidateOf(kind, usualShare));
}
