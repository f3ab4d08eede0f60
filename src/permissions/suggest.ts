// Allow entries for an agent's own settings: calls that were frequent, harmless and hardly ever rejected.
import { Counter, entryOf, sum } from "../base/collections.ts";
import type { CallStep } from "../event/step.ts";
import type { Filter } from "../replay/filter.ts";
import type { Subject } from "../replay/loop.ts";
import { callStepOf } from "../step/steps.ts";
import { coverageOf, takeSample, type SampledCall, type SampledSession } from "../suggest/sample.ts";
import { usageOf, type NameUsage } from "../suggest/usage.ts";
import { Guard } from "./guard.ts";
import { offerFor, startsWith, TOO_WIDE, type Offer } from "./offer.ts";
import type { Allowance } from "./policy.ts";
import { poolOf, type Pool } from "./pool.ts";
import { timesRefused } from "./refusals.ts";
import { SessionJudge, type JudgedCall } from "./session-judge.ts";
import type { AgentPermissions, AllowEntry, LeftOut, PermissionsResult } from "./suggest.schema.ts";

const MAX_ENTRIES = 20;
const MAX_LEFT_OUT = 40;
/** A check that was typed in this many ways gets a prefix, since exact entries would not keep up with it. */
const MANY_WAYS = 3;
/** One refusal is outweighed by this many calls: it was then about the moment, and not about the command. */
const CALLS_PER_REFUSAL = 50;

interface OfferContext {
  readonly subject: Subject;
  readonly pool: Pool;
  readonly guard: Guard;
  /** The calls that the user, or the agent's own permissions, said no to. */
  readonly refused: readonly CallStep[];
}

/** A call that the lists in force ask about. */
interface AskedCall extends JudgedCall {
  readonly call: SampledCall;
}

function askedIn(sessions: readonly SampledSession[], { subject, pool }: OfferContext): AskedCall[] {
  return sessions.flatMap(({ calls }) => {
    const judge = new SessionJudge(subject.history, pool);
    return calls.flatMap((call) => {
      const judged = judge.judge(call.step, call.prompted);
      return judged?.decision.answer === "ask"
        ? { ...judged, call, isSilenced: judged.isSilenced && !call.prompted }
        : [];
    });
  });
}

/** By call, an offer for each of its parts that lacks an entry. */
function offersIn(asked: readonly AskedCall[], { pool, guard }: OfferContext): Map<SampledCall, Offer[]> {
  const keyOf = (need: Allowance): string => (need.kind === "command" ? need.words.join(" ") : need.name);
  const needs = new Map(asked.flatMap(({ decision }) => decision.needs.map((need) => [keyOf(need), need])));
  const hasExactForm = pool.system.entryOf({ kind: "command", words: ["true"], exact: true }) !== undefined;
  const varied = new Map<string, boolean>();
  const isVaried = (prefix: readonly string[]): boolean =>
    entryOf(
      varied,
      prefix.join(" "),
      () =>
        [...needs.values()].filter((need) => need.kind === "command" && startsWith(need.words, prefix))
          .length >= MANY_WAYS,
    );
  const known = new Map<string, Offer>();
  const offerOf = (need: Allowance, step: CallStep): Offer =>
    entryOf(known, `${step.cwd}\n${keyOf(need)}`, () => {
      const offer = offerFor(
        need,
        (prefix, ifVaried) =>
          (!ifVaried || !hasExactForm || isVaried(prefix)) && guard.mayBeWidened(step, prefix),
      );
      const rule = offer.allowance && guard.ruleAgainst(step, need);
      return rule ? { name: offer.name, reason: `the rule ${rule} may refuse it` } : offer;
    });
  return new Map(
    asked.map(({ call, decision }) => [call, decision.needs.map((need) => offerOf(need, call.step))]),
  );
}

function isFrequent({ calls, sessions }: NameUsage): boolean {
  return (calls >= 5 && sessions >= 3) || calls >= 10;
}

function settle(
  { name, calls, sessions }: NameUsage,
  offer: Offer,
  { pool, refused }: OfferContext,
): AllowEntry | LeftOut {
  if (!offer.allowance) return { name, calls, reason: offer.reason };
  const rejected = timesRefused(offer.allowance, refused);
  if (rejected * CALLS_PER_REFUSAL > calls)
    return { name, calls, reason: "it was rejected or denied before" };
  const entry = pool.system.entryOf(offer.allowance);
  if (entry === undefined) return { name, calls, reason: TOO_WIDE };
  return { entry, name, calls, sessions, rejected, promptsSaved: 0, alsoAllows: offer.alsoAllows };
}

/** Judges the calls again with the entries added. Gives each call that then passes, with the new entries that it needs. */
function freedBy(
  entries: readonly AllowEntry[],
  asked: readonly AskedCall[],
  { system, files }: Pool,
): [AskedCall, string[]][] {
  const text = system.withEntries(
    "",
    entries.map(({ entry }) => entry),
  );
  const added = system.read({ path: system.ownFile, scope: "project", text }, (plain) => plain);
  const widened = poolOf(system, [...files, added]);
  return asked.flatMap((one) => {
    const mayBeFreed =
      !one.decision.obstacle &&
      one.decision.needs.every((need) => need.kind !== "edit" && need.kind !== "read");
    const decision = mayBeFreed ? widened.judge(one.proposed, one.call.prompted) : undefined;
    const needed = (decision?.uses ?? []).flatMap(({ entry }) =>
      added.entries.includes(entry) ? entry.text : [],
    );
    return decision?.answer === "pass" ? [[one, needed]] : [];
  });
}

function agentEntries(sessions: readonly SampledSession[], context: OfferContext): AgentPermissions {
  const { system } = context.pool;
  const asked = askedIn(sessions, context);
  const offers = offersIn(asked, context);
  // One call that a rule may refuse spoils the entry for all.
  const byName = new Map(
    [...offers.values()]
      .flat()
      .sort((a, b) => Number(!a.allowance) - Number(!b.allowance))
      .map((offer) => [offer.name, offer]),
  );
  const settled = usageOf(sessions, (call) => offers.get(call)?.map(({ name }) => name) ?? [])
    .filter(isFrequent)
    .sort((a, b) => b.calls - a.calls)
    .flatMap((usage) => {
      const offer = byName.get(usage.name);
      return offer ? settle(usage, offer, context) : [];
    });
  const offered = settled.filter((one) => "entry" in one).slice(0, MAX_ENTRIES);
  const freed = freedBy(offered, asked, context.pool);

  // Once the hook has seen a prompt, it is known to see them all, and a live call without one had none.
  const hookTells = asked.some(({ call }) => call.prompted);
  const isRecorded = ({ call }: AskedCall): boolean => call.step.live && hookTells;
  const saved = new Counter();
  for (const [one, [first = ""]] of freed)
    if (isRecorded(one) ? one.call.prompted : !one.isSilenced) saved.add(first);
  const entries = offered
    .filter(({ entry }) => freed.some(([, needed]) => needed.includes(entry)))
    .map((entry) => ({ ...entry, promptsSaved: saved.get(entry.entry) }))
    .sort((a, b) => b.promptsSaved - a.promptsSaved);
  return {
    project: context.subject.history.name,
    agent: system.agent,
    file: system.ownFile,
    entries,
    snippet:
      entries.length > 0
        ? system
            .withEntries(
              "",
              entries.map(({ entry }) => entry),
            )
            .trimEnd()
        : "",
    caution: system.caution,
    sessions: sessions.length,
    promptsSaved: sum(entries, (entry) => entry.promptsSaved),
    promptsOff: freed.filter(([one]) => one.isSilenced).length,
    // A call of Codex's says itself whether it asked to leave the sandbox.
    promptsRecorded: system.agent === "codex" || asked.every(isRecorded),
    leftOut: settled.filter((one) => "reason" in one).slice(0, MAX_LEFT_OUT),
  };
}

export function suggestEntries(
  subject: Subject,
  pools: readonly Pool[],
  filter: Filter,
): Pick<PermissionsResult, "permissions" | "otherAgents" | "projects"> {
  const { history, rules } = subject;
  // A rejected or denied call counts against an entry however old it is, in any session.
  const refusals: number[] = [];
  const sample = takeSample(history, filter, (step) => {
    if (step.kind === "result" && (step.outcome === "rejected" || step.outcome === "denied"))
      refusals.push(step.call);
  });
  const refused = refusals.flatMap((seq) => history.event(seq) ?? []).map((event) => callStepOf(event));
  const guard = new Guard(rules);
  const permissions = pools.flatMap((pool) => {
    const sessions = sample.all.filter(({ session }) => session.agent === pool.system.agent);
    return sessions.length === 0 ? [] : agentEntries(sessions, { subject, pool, guard, refused });
  });
  const agents = sample.all.map(({ session }) => session.agent);
  const otherAgents = agents.filter((agent) => !pools.some(({ system }) => system.agent === agent));
  return { permissions, otherAgents, projects: [coverageOf(history, sample)] };
}
