// One agent's entries in one project, and the prompts that they would have saved.
import { entryOf, sum } from "../base/collections.ts";
import type { Allowance, Allowlist } from "../agents/allowlist.ts";
import type { CallStep } from "../event/step.ts";
import type { SampledCall, SampledSession } from "../suggest/sample.ts";
import { usageOf, type NameUsage } from "../suggest/usage.ts";
import type { Guard } from "./guard.ts";
import { offerFor, TOO_WIDE, type Offer } from "./offer.ts";
import type { AgentPermissions, AllowEntry, LeftOut } from "./permissions.schema.ts";
import { wasRefused } from "./refusals.ts";
import { covers, nameOf, requestsOf, runsUnasked } from "./requests.ts";

const MAX_ENTRIES = 20;
const MAX_LEFT_OUT = 40;
const REFUSED = "it was part of a call that was rejected or denied";
const UNASKED = "the agent runs it unasked";

export interface AgentSettings {
  readonly allowlist: Allowlist;
  /** What its settings allow already. */
  readonly present: readonly Allowance[];
}

interface EntryContext extends AgentSettings {
  readonly guard: Guard;
  /** The calls that the user, or the agent's own permissions, said no to. */
  readonly refused: readonly CallStep[];
}

/** By call, an offer for each of its parts that is not allowed yet. */
type Offers = ReadonlyMap<SampledCall, readonly Offer[]>;

function isUnasked(offer: Offer): boolean {
  return !offer.allowance && offer.reason === UNASKED;
}

function unasked(request: Allowance): Offer {
  const line = nameOf(request);
  return { name: line.split(" ", line.startsWith("git ") ? 2 : 1).join(" "), reason: UNASKED };
}

function offersIn(calls: readonly SampledCall[], { present, guard }: EntryContext): Offers {
  const known = new Map<string, Offer>();
  const offerOf = (request: Allowance, step: CallStep): Offer =>
    entryOf(known, `${step.cwd}\n${nameOf(request)}`, () => {
      const offer = offerFor(request, (prefix) => guard.mayBeWidened(step, prefix));
      const rule = offer.allowance && guard.ruleAgainst(step, request);
      return rule ? { name: offer.name, reason: `the rule ${rule} may refuse it` } : offer;
    });
  function offersOf({ step, prompted }: SampledCall): Offer[] {
    const requests = requestsOf(step).filter(
      (request) => !present.some((allowance) => covers(allowance, request)),
    );
    // Read-only commands need entries too where the agent is known to have asked about them.
    const needsEach = prompted && requests.every(runsUnasked);
    return requests.map((request) =>
      runsUnasked(request) && !needsEach ? unasked(request) : offerOf(request, step),
    );
  }
  return new Map(calls.map((call) => [call, offersOf(call)]));
}

/** The offer that stands for each name. One doubtful call spoils an entry for all. */
function offersByName(offers: Offers): Map<string, Offer | undefined> {
  const groups = new Map<string, Offer[]>();
  for (const offer of [...offers.values()].flat()) entryOf(groups, offer.name, () => []).push(offer);
  function standIn(group: readonly Offer[]): Offer | undefined {
    const allowed = group.find((offer) => offer.allowance);
    const doubtful = group.find((offer) => !offer.allowance && !isUnasked(offer));
    return allowed ? (doubtful ?? allowed) : (group.find(isUnasked) ?? doubtful);
  }
  return new Map([...groups].map(([name, group]) => [name, standIn(group)]));
}

function isFrequent({ calls, sessions }: NameUsage): boolean {
  return (calls >= 5 && sessions >= 3) || calls >= 10;
}

function settle(
  { name, calls, sessions }: NameUsage,
  offer: Offer,
  context: EntryContext,
): AllowEntry | LeftOut {
  if (!offer.allowance) return { name, calls, reason: offer.reason };
  if (wasRefused(offer.allowance, context.refused)) return { name, calls, reason: REFUSED };
  const entry = context.allowlist.entryOf(offer.allowance);
  if (entry === undefined) return { name, calls, reason: TOO_WIDE };
  return { entry, name, calls, sessions, promptsSaved: 0, alsoAllows: offer.alsoAllows };
}

/** The calls that the person was asked about. Where a session does not say, every one may have been. */
function promptsIn(offers: Offers, { allowlist }: EntryContext): { asked: SampledCall[]; recorded: boolean } {
  const calls = [...offers].filter(([, parts]) => !parts.every(isUnasked)).map(([call]) => call);
  const shown = new Set(calls.filter(({ step }) => allowlist.showsPrompt?.(step.detail().input)));
  const hookTells = calls.some(({ prompted }) => prompted);
  const isRecorded = ({ step }: SampledCall): boolean => shown.size > 0 || (step.live && hookTells);
  const asked = calls.filter((call) => call.prompted || shown.has(call) || !isRecorded(call));
  return { asked, recorded: calls.every(isRecorded) };
}

/** A prompt is saved only if every part of its line is allowed. The first part gets the credit. */
function withSavings(
  entries: readonly AllowEntry[],
  asked: readonly SampledCall[],
  offers: Offers,
): AllowEntry[] {
  const saved = new Map(entries.map(({ name }) => [name, 0]));
  const needed = new Set<string>();
  for (const call of asked) {
    const names = (offers.get(call) ?? []).filter((offer) => !isUnasked(offer)).map(({ name }) => name);
    const [first] = names;
    if (first === undefined || !names.every((name) => saved.has(name))) continue;
    saved.set(first, (saved.get(first) ?? 0) + 1);
    for (const name of names) needed.add(name);
  }
  return entries
    .filter(({ name }) => needed.has(name))
    .map((entry) => ({ ...entry, promptsSaved: saved.get(entry.name) ?? 0 }))
    .sort((a, b) => b.promptsSaved - a.promptsSaved);
}

export function agentEntries(
  sessions: readonly SampledSession[],
  context: EntryContext,
): Omit<AgentPermissions, "project"> {
  const { agent, file, caution, snippetOf } = context.allowlist;
  const offers = offersIn(
    sessions.flatMap(({ calls }) => calls),
    context,
  );
  const byName = offersByName(offers);
  const settled = usageOf(sessions, (call) => offers.get(call)?.map(({ name }) => name) ?? [])
    .filter(isFrequent)
    .sort((a, b) => b.calls - a.calls)
    .flatMap((usage) => {
      const offer = byName.get(usage.name);
      return offer ? [settle(usage, offer, context)] : [];
    });
  const { asked, recorded } = promptsIn(offers, context);
  const entries = withSavings(settled.filter((one) => "entry" in one).slice(0, MAX_ENTRIES), asked, offers);
  return {
    agent,
    file,
    entries,
    snippet: entries.length > 0 ? snippetOf(entries.map(({ entry }) => entry)) : "",
    caution,
    sessions: sessions.length,
    promptsSaved: sum(entries, (entry) => entry.promptsSaved),
    promptsRecorded: recorded,
    leftOut: settled.filter((one) => "reason" in one).slice(0, MAX_LEFT_OUT),
  };
}
