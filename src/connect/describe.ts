// Says what state a connection is in, from the agent's own files.
import { AGENTS } from "../agents/list.ts";
import { TOOL_SOURCES, USUAL_COVERAGE, type AgentSite, type Wiring } from "../agents/wiring.ts";
import { messageOf } from "../base/errors.ts";
import type { Mode } from "../event/vocabulary.ts";
import type { RuleDefinition } from "../rules/rule-file.ts";
import { pinnedModeOf } from "./command.ts";
import { BYTE_ORDER_MARK } from "../base/formats/format.ts";
import { readExactly } from "./config-file.ts";
import type { AgentConnection, Coverage } from "./connection.schema.ts";
import { extensionsIn } from "../base/formats/json.ts";
import { eventsOf } from "./hook-file.ts";
import type { Plan } from "./plan.ts";
import { presenceOf, type Presence } from "./presence.ts";
import type { HookTarget } from "./target.ts";
import { tokenLimitCaveat } from "./token-limits.ts";

export interface Circumstances {
  readonly site: AgentSite;
  readonly plan: Plan;
  readonly mode: Mode;
  enforcedIn(mode: Mode): readonly RuleDefinition[];
}

function coverageOf({ coverage }: Wiring, isSeeing: boolean, isEnforcing: boolean): Coverage[] {
  return TOOL_SOURCES.map((tools) => {
    const { sees, note } = coverage?.[tools] ?? USUAL_COVERAGE[tools];
    if (!isSeeing) return { tools, state: "not visible" };
    const full = isEnforcing ? "enforcing" : "watching";
    return { tools, state: ({ all: full, some: "limited", none: "not visible" } as const)[sees], note };
  });
}

function unreadableByAgent({ wiring: { hooks }, title }: HookTarget, file: string, plan: Plan): string[] {
  if (hooks.kind !== "command" || !file.endsWith(".json")) return [];
  const found = extensionsIn(plan.read(file) ?? "");
  if (readExactly(file)?.startsWith(BYTE_ORDER_MARK)) found.push("a byte order mark");
  const refused = found.filter((extension) => !hooks.tolerates?.includes(extension));
  if (refused.length === 0) return [];
  return [
    `${file} has ${refused.join(" and ")}, which ${title} cannot read, so it runs no hook from that file.`,
  ];
}

function missingEvents({ wiring: { hooks } }: HookTarget, { entries }: Presence, site: AgentSite): string[] {
  if (hooks.kind === "plugin") return [];
  return eventsOf(hooks, site).filter((event) => !entries.some((entry) => entry.event === event));
}

function isManual({ file, origins }: Presence, target: HookTarget, plan: Plan): boolean {
  if (origins.has("edited") || origins.has("handwritten")) return true;
  // A project's entry may have come with the checkout.
  return target.scope === "user" && !plan.receiptOf(file);
}

function notConnected(target: HookTarget, { mode }: Circumstances): AgentConnection {
  const { key: agent, title, scope, file, wiring } = target;
  const coverage = coverageOf(wiring, false, false);
  const nothing = { enforcedRules: 0, manualSteps: [], problems: [], notes: [] };
  return { agent, title, scope, file, mode, state: "not connected", coverage, ...nothing };
}

function describePresent(target: HookTarget, presence: Presence, setting: Circumstances): AgentConnection {
  const { wiring, scope } = target;
  const { file, command, entries } = presence;
  const { site, plan } = setting;
  const pinned = pinnedModeOf(command);
  const mode = pinned ?? setting.mode;
  const enforcedRules = setting.enforcedIn(mode).length;
  const obstacles = wiring.obstacles?.(site, { scope, file, handlers: entries }) ?? [];
  const obstacle = obstacles.find((each) => each.kind === "switched off") ?? obstacles[0];
  const problems = unreadableByAgent(target, file, plan);
  const missing = missingEvents(target, presence, site);

  const usual = missing.length > 0 ? "partial" : "wired";
  const state =
    problems.length > 0
      ? "broken"
      : (obstacle?.kind ?? (isManual(presence, target, plan) ? "manual" : usual));
  const missesCalls = wiring.hooks.kind === "command" && missing.includes(wiring.hooks.callEvent);
  const isSeeing = problems.length === 0 && !obstacle && !missesCalls && mode !== "off";
  const notes = [
    pinned && `Its entry pins the mode to ${pinned}.`,
    missing.length > 0 && `No entry for: ${missing.join(", ")}.`,
    tokenLimitCaveat(
      setting.enforcedIn(mode),
      AGENTS.filter(({ key }) => key === target.key),
    ),
    wiring.notes?.[scope],
  ].filter((note) => typeof note === "string");
  return {
    ...notConnected(target, setting),
    file,
    state,
    command,
    mode,
    enforcedRules,
    problems,
    notes,
    coverage: coverageOf(wiring, isSeeing, enforcedRules > 0),
    manualSteps: obstacles.map((each) => each.step),
  };
}

export const isWorking = ({ state }: AgentConnection): boolean => state === "wired" || state === "manual";

export function asBroken(connection: AgentConnection, problem: string): AgentConnection {
  const coverage = connection.coverage.map(({ tools }) => ({ tools, state: "not visible" as const }));
  return { ...connection, state: "broken", coverage, problems: [...connection.problems, problem] };
}

/** Describes the connection as it will be once the plan is applied. */
export function describeConnection(target: HookTarget, setting: Circumstances): AgentConnection {
  try {
    const presence = presenceOf(target, setting.plan);
    return presence ? describePresent(target, presence, setting) : notConnected(target, setting);
  } catch (error) {
    return asBroken(notConnected(target, setting), messageOf(error));
  }
}
