import * as Schema from "effect/Schema";
import { SCOPES, type AgentSite } from "../../agents/wiring.ts";
import type { AgentConnection, StatusResult, NextCommand } from "../../connect/connection.schema.ts";
import { asBroken, describeConnection, isWorking } from "../../connect/describe.ts";
import { Plan } from "../../connect/plan.ts";
import { findPresence } from "../../connect/presence.ts";
import { isKnownToWork, probe, type Probe, type Runs } from "../../connect/probe.ts";
import { isInstalled, siteAt } from "../../connect/site.ts";
import { AGENT_KEYS, agentKeys, scopeFlag, targetsOf, type HookTarget } from "../../connect/target.ts";
import { unseenSessions, type Unseen } from "../../connect/unseen.ts";
import { count } from "../../base/wording.ts";
import type { Mode } from "../../event/vocabulary.ts";
import { findProject, identify } from "../../home/projects.ts";
import { readMode, readPause } from "../../home/settings.ts";
import { readGaps } from "../../home/gaps.ts";
import { isHomeWritable, logHealth, type LogHealth } from "../../store/health.ts";
import { loadRuleFiles } from "../../home/rule-files.ts";
import { compileRules, enforcedRules } from "../../rules/compile.ts";
import type { RuleDefinition } from "../../rules/rule-file.ts";
import { operation } from "../shared/operation.ts";
import { Switch, Text } from "../shared/options.ts";

const StatusOptions = Schema.Struct({
  /** Only this agent. Otherwise all that are installed or connected. */
  agent: Text,
  /** Whether to run the installed commands. For a status `line`, only those that are in doubt are run. */
  probe: Switch,
  line: Switch,
});

const NO_LOG: LogHealth = {
  events: 0,
  bytes: 0,
  spooled: 0,
  lastEvents: [],
  approvals: [],
  problem: undefined,
};
const ALL_SEEN: Unseen = { sessions: [], includesNewest: false };
const END_PAUSE = { command: "hindcast pause off", purpose: "let rules block again" };
const NOT_RUN: Probe = { result: "not run" };

function chooseTargets(agent: string | undefined, site: AgentSite, plan: Plan): HookTarget[] {
  const keys = agent === undefined ? AGENT_KEYS : agentKeys([agent]);
  return keys.flatMap((key) => {
    const targets = SCOPES.flatMap((scope) => targetsOf(scope, site, [key]));
    const isHere = targets.some((target) => isInstalled(target.wiring, site) || findPresence(target, plan));
    const managed = targetsOf("managed", site, [key]).filter((target) => findPresence(target, plan));
    return isHere || agent !== undefined || managed.length > 0 ? [...targets, ...managed] : [];
  });
}

function withProbe(connection: AgentConnection, { result, reason }: Probe): AgentConnection {
  if (reason === undefined) return connection;
  return result === "failed"
    ? asBroken(connection, reason)
    : { ...connection, notes: [...connection.notes, reason] };
}

function withUnseen(connection: AgentConnection, { sessions, includesNewest }: Unseen): AgentConnection {
  const [newest] = sessions;
  if (!newest) return connection;
  const { title, manualSteps, state, problems } = connection;
  const cause =
    manualSteps.length > 0 || state === "broken"
      ? ""
      : ` Look for a flag or a policy that turns ${title}'s hooks off, or a mistake for which it ignores its settings.`;
  const problem =
    `The hook saw nothing of ${count(sessions.length, "session")} that ${title} ran since it was connected, so no rule held there. ` +
    `The latest is ${newest.id}${newest.cwd ? `, in ${newest.cwd}` : ""}.${cause}`;
  return includesNewest && manualSteps.length === 0
    ? asBroken(connection, problem)
    : { ...connection, problems: [...problems, problem] };
}

/** An entry that is switched off does no harm while another of the agent's runs, as a managed one may. */
function isSound({ agent, state, problems }: AgentConnection, all: readonly AgentConnection[]): boolean {
  if (state === "switched off" && !all.some((other) => other.agent === agent && isWorking(other)))
    return false;
  return problems.length === 0;
}

function nextAfter(
  connections: StatusResult["connections"],
  hasBrokenRules: boolean,
  log: LogHealth,
): NextCommand[] {
  const connected = connections.filter(({ state }) => state !== "not connected");
  const missing = new Set(connections.map(({ agent }) => agent));
  for (const { agent } of connected) missing.delete(agent);
  const repairs = SCOPES.flatMap((scope) => {
    const faulty = connected.filter(
      (each) =>
        each.scope === scope &&
        each.unseenSessions.length === 0 &&
        ["broken", "partial"].includes(each.state),
    );
    const command = `hindcast connect ${faulty.map(({ agent }) => agent).join(" ")}${scopeFlag(scope)} --write`;
    return faulty.length > 0 ? [{ command, purpose: "install the hooks again" }] : [];
  });
  const recounts = connected
    .filter(({ unseenSessions }) => unseenSessions.length > 0)
    .map(({ agent, scope }) => ({
      command: `hindcast connect ${agent}${scopeFlag(scope)} --write`,
      purpose: "once the cause is gone, count from now",
    }));
  const steps = [
    ...repairs,
    ...recounts,
    hasBrokenRules && { command: "hindcast rules test", purpose: "check the rule file once it is mended" },
    log.problem !== undefined && { command: "hindcast verify", purpose: "see what is wrong with the log" },
    connected.some(({ manualSteps }) => manualSteps.length > 0) && {
      command: "hindcast status",
      purpose: "check again after your steps above",
    },
    (missing.size > 0 || connections.length === 0) && {
      command: ["hindcast connect", ...missing].join(" "),
      purpose: "see what connecting would change",
    },
    log.events > 0
      ? { command: "hindcast report", purpose: "see what your rules would have refused" }
      : { command: "hindcast import", purpose: "add the sessions that your agents already have" },
  ];
  return steps.filter((step) => step !== false);
}

/** Says what is wired, and proves it by running each installed command. */
export const status = operation(StatusOptions, async (options, { home, cwd, env }): Promise<StatusResult> => {
  const site = siteAt(cwd, env);
  const plan = new Plan(home);
  const targets = chooseTargets(options.agent, site, plan);
  const runs: Runs = new Map();
  // The probes start first, so that they run while the rest is read.
  const probes = targets.map((target) => {
    const presence = options.probe === false ? undefined : findPresence(target, plan);
    const isSpared =
      presence && options.line && !options.probe && isKnownToWork(presence.command, home, site);
    return presence && !isSpared ? probe(target, presence.command, home, site, runs) : NOT_RUN;
  });

  const project = findProject(home, identify(site.root));
  const { mode, from } = readMode(home, project);
  const loaded = await loadRuleFiles(home, project, site.root);
  const rules = compileRules(loaded.files);
  const enforcedIn = (each: Mode): RuleDefinition[] =>
    enforcedRules(rules, each).map(({ definition }) => definition);
  const pause = readPause(home, project);
  const log = project ? logHealth(project) : NO_LOG;
  const connections = await Promise.all(
    targets.map(async (target, index) => {
      const described = describeConnection(target, {
        site,
        plan,
        mode,
        enforcedIn: pause ? () => [] : enforcedIn,
      });
      const probed = (await probes[index]) ?? NOT_RUN;
      const lastEvent = log.lastEvents.find(({ agent }) => agent === target.key)?.time ?? null;
      const isRecording = described.command !== undefined && described.mode !== "off";
      const unseen = isRecording ? await unseenSessions(target, described, { home, site, plan }) : ALL_SEEN;
      const connection = withUnseen(withProbe(described, probed), unseen);
      return {
        ...connection,
        probe: probed.result,
        lastEvent,
        unseenSessions: unseen.sessions.map(({ id }) => id),
      };
    }),
  );
  const problems = [
    ...loaded.problems,
    ...(log.problem === undefined ? [] : [log.problem]),
    ...(isHomeWritable(home) ? [] : [`${home.folder} cannot be written, so nothing is recorded.`]),
  ];
  return {
    ok: problems.length === 0 && connections.every((each) => isSound(each, connections)),
    home: home.folder,
    project: site.root,
    mode,
    modeFrom: from,
    enforced: enforcedIn(mode).map(({ id }) => id),
    pause,
    approvals: log.approvals,
    rules: rules.rules.length,
    connections,
    log: { events: log.events, bytes: log.bytes, spooled: log.spooled },
    gaps: readGaps(home),
    problems,
    next: [...(pause ? [END_PAUSE] : []), ...nextAfter(connections, loaded.problems.length > 0, log)],
  };
});
