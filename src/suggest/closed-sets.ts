// Hosts, folders and MCP tools, where a project keeps to a few and seldom meets a new one.
import { sum } from "../base/collections.ts";
import type { Action } from "../event/action.ts";
import { isKnown } from "../event/partial-text.ts";
import type { CallStep } from "../event/step.ts";
import { count, inWords, number } from "../base/wording.ts";
import { escapeGlob } from "../rules/glob/tokens.ts";
import { listOf, type ClauseDefinition, type Pattern } from "../rules/rule-file.ts";
import { oneOrMany, type Candidate, type Merit, type Replayed } from "./candidate.ts";
import { changesFile, contactsHost, folderGlob, locationOf } from "./places.ts";
import { mayHaveRun, type Sample, type SampledCall, type SampledSession } from "./sample.ts";
import { usageOf } from "./usage.ts";

const MIN_SESSIONS = 5;
const MIN_CALLS = 10;
const MAX_MEMBERS = 20;
/** The share of uses that may fall outside a set that is still called closed. */
const MAX_STRAY_SHARE = 0.15;
const MAX_INTERRUPTED_SHARE = 0.15;

interface Family {
  readonly id: string;
  /** Families of one topic are alternatives, the tightest first. */
  readonly topic: string;
  readonly key: "host" | "sends" | "tool" | "writes";
  /** A glob for all that could be a member. */
  readonly anything: string;
  /** Members that are harmless, whether or not they were used. */
  readonly given: readonly string[];
  /** Completes "Ask before the agent …". */
  readonly deed: string;
  readonly why: string;
  readonly worth: number;
  /** Each member beyond so many lowers its worth. */
  readonly shortList?: number;
  membersIn(step: CallStep): string[];
}

const LOOPBACK = ["localhost", "127.0.0.1"];

function hostsWhere(isWanted: (action: Action) => boolean): Family["membersIn"] {
  return (step) =>
    step.actions
      .filter((action) => isWanted(action) && isKnown(action.target))
      .map(({ target }) => escapeGlob(target));
}

function foldersWritten(step: CallStep): string[] {
  return step.actions.filter(changesFile).flatMap(({ target }) => {
    const location = locationOf(target, step);
    return location?.base === "." && location.segments.length > 1 ? [folderGlob(location, 1)] : [];
  });
}

function mcpTool({ tool }: CallStep): string[] {
  return tool.startsWith("mcp__") ? [escapeGlob(tool)] : [];
}

const HOSTS = { topic: "hosts", anything: "*", given: LOOPBACK };
const MCP = { topic: "mcp", key: "tool", anything: "mcp__*", given: [] } as const;

const FAMILIES: readonly Family[] = [
  {
    ...HOSTS,
    id: "known-hosts-only",
    key: "host",
    deed: "contacts a host other than",
    why: "This project contacts only a few hosts, and this is not one of them.",
    worth: 0.7,
    membersIn: hostsWhere(contactsHost),
  },
  {
    ...HOSTS,
    id: "send-to-known-hosts-only",
    key: "sends",
    deed: "sends data to a host other than",
    why: "This project sends data to only a few hosts, and this is not one of them.",
    worth: 0.7,
    membersIn: hostsWhere(({ effect }) => effect === "send"),
  },
  {
    ...MCP,
    id: "known-mcp-tools-only",
    deed: "uses an MCP tool other than",
    why: "This project uses only a few MCP tools, and this is not one of them.",
    worth: 0.6,
    membersIn: mcpTool,
  },
  {
    ...MCP,
    id: "known-mcp-servers-only",
    deed: "uses an MCP tool outside",
    why: "This project uses only a few MCP servers, and this is not one of them.",
    worth: 0.55,
    membersIn: (step) => mcpTool(step).map((tool) => `mcp__${tool.split("__")[1]}__*`),
  },
  {
    id: "known-folders-only",
    topic: "folders",
    key: "writes",
    anything: "./*/*/**",
    given: [],
    deed: "writes in a folder of the project other than",
    why: "Work on this project stays in a few folders, and this is not one of them.",
    worth: 0.47,
    shortList: 3,
    membersIn: foldersWritten,
  },
];

function usesOf(family: Family, sessions: readonly SampledSession[]): ReturnType<typeof usageOf> {
  const membersIn = (call: SampledCall): string[] => (mayHaveRun(call) ? family.membersIn(call.step) : []);
  return usageOf(sessions, membersIn).filter(({ name }) => !family.given.includes(name));
}

/** The members that several sessions used. Undefined if too many were used only once: more will then follow. */
function closedSetOf(family: Family, sessions: readonly SampledSession[]): string[] | undefined {
  const uses = usesOf(family, sessions);
  const members = uses.filter((use) => use.sessions > 1);
  const isUsedEnough =
    sum(members, (use) => use.sessions) >= MIN_SESSIONS && sum(members, (use) => use.calls) >= MIN_CALLS;
  const isClosed = uses.length - members.length <= MAX_STRAY_SHARE * sum(uses, (use) => use.sessions);
  return isUsedEnough && isClosed && members.length <= MAX_MEMBERS
    ? members.map(({ name }) => name)
    : undefined;
}

function check(
  family: Family,
  members: string[],
  sample: Sample,
  { all, later }: Replayed,
): Merit | undefined {
  const uses = usesOf(family, sample.later);
  const strays = uses.filter(({ name }) => !members.includes(name));
  const [total, strayed] = [sum(uses, (use) => use.calls), sum(strays, (use) => use.calls)];
  const staysClosed = total > strayed && strayed <= Math.max(1, MAX_STRAY_SHARE * total);
  if (!staysClosed || later.sessions > Math.max(2, MAX_INTERRUPTED_SHARE * later.ofSessions))
    return undefined;
  const kept =
    strayed === 0 ? `all ${count(total, "use")}` : `${number(total - strayed)} of ${count(total, "use")}`;
  // A set is worth less the more often it would ask the person, and the longer its list is.
  const cost = all.interruption.rate + Math.max(0, members.length - (family.shortList ?? 8)) / 40;
  return { worth: family.worth + 0.05 - cost, summary: `In the later sessions, ${kept} kept to this list.` };
}

function isListOf(family: Family, { match, except, after, requires, limit }: ClauseDefinition): boolean {
  const isOfFamily = (pattern: Pattern): boolean =>
    family.key === "tool" ? JSON.stringify(pattern.tool ?? "").includes("mcp__") : family.key in pattern;
  const isWider = (pattern: Pattern): boolean => family.key === "sends" && "host" in pattern;
  const isPlainList = listOf(match).every((pattern) => Object.keys(pattern).length === 1);
  const excuses = listOf(except).filter((pattern) => isOfFamily(pattern) || isWider(pattern));
  // A rule that excuses the whole project is about what lies outside it.
  const isAboutOutside = JSON.stringify(excuses).includes('"./**"');
  return !after && !requires && !limit && isPlainList && excuses.length > 0 && !isAboutOutside;
}

export function mineClosedSets(sample: Sample): Candidate[] {
  return FAMILIES.flatMap((family): Candidate[] => {
    const members = closedSetOf(family, sample.earlier);
    if (!members) return [];
    const { id, key, why, topic } = family;
    const match = { [key]: family.anything };
    const except = { [key]: oneOrMany([...members.toSorted(), ...family.given]) };
    const fix = "Keep to what the project already uses, or tell the user why this is needed.";
    return [
      {
        kind: "closed-set",
        topic,
        rule: { id, match, except, action: "ask", why, fix },
        sentence: `Ask before the agent ${family.deed} ${inWords(members, "or")}.`,
        isCoveredBy: (clause) => isListOf(family, clause),
        check: (replayed) => check(family, members, sample, replayed),
      },
    ];
  });
}
