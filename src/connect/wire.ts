// Plans an agent's entry into its file, and out again.
import { stringify as stringifyToml } from "smol-toml";
import type { AgentSite } from "../agents/wiring.ts";
import { InputError } from "../base/errors.ts";
import type { Mode } from "../event/vocabulary.ts";
import type { Home } from "../home/home.ts";
import { PROGRAM } from "../home/program.ts";
import { abbreviateHome, formatCommand, parseCommand, type HookCommand } from "./command.ts";
import { realPathOf } from "./config-file.ts";
import { handlerDigest, HookFile, type HookEntry } from "./hook-file.ts";
import { launcherPath } from "./launcher.ts";
import type { Part, Plan } from "./plan.ts";
import { pluginText } from "./plugin.ts";
import { presenceIn, refuseIfEdited } from "./presence.ts";
import { sealedPart } from "./sealed-file.ts";
import type { HookTarget } from "./target.ts";

export interface Job {
  readonly home: Home;
  readonly site: AgentSite;
  readonly plan: Plan;
  /** Replace or remove an entry even if someone has edited it. */
  readonly force?: boolean | undefined;
}

/** A project's or a managed entry starts from `~` and is guarded, since other people's agents run it too. */
function commandFor({ key, scope, wiring: { hooks } }: HookTarget, { home, site }: Job): HookCommand {
  const launcher = launcherPath(home);
  return {
    launcher: scope === "user" ? launcher : abbreviateHome(launcher, site.userHome),
    agent: key,
    scope,
    isGuarded: hooks.kind === "command" && (scope !== "user" || hooks.blocksWhenMissing === true),
    fallback: scope === "managed" ? [process.execPath, PROGRAM] : undefined,
  };
}

function partOf(
  file: string,
  { wiring }: HookTarget,
  command: HookCommand,
  { site, plan, force }: Job,
): Part {
  const { hooks } = wiring;
  if (hooks.kind === "plugin") return sealedPart(file, "plugin", pluginText(hooks, command));
  const claims = ({ origin }: HookEntry): boolean =>
    origin === "installed" || (origin === "edited" && !!force);
  return new HookFile(file, hooks, plan.receiptOf(file)?.handlers).part(site, formatCommand(command), claims);
}

/** What to put in the file, for a person who manages it. */
export function entryText(target: HookTarget, job: Job, pinnedMode: Mode | undefined): string {
  const { file, scope, wiring } = target;
  const command = { ...commandFor(target, job), pinnedMode };
  if (scope !== "managed") return partOf(file, target, command, job).put("");
  // The JSON editor builds the entry for any format, since the TOML editor cannot nest tables.
  const entry = partOf(`${file}.json`, target, command, job).put("");
  return file.endsWith(".toml") ? stringifyToml({ ...wiring.managed?.header, ...JSON.parse(entry) }) : entry;
}

/** `unpins` drops a mode that was pinned in the entry, which would hide the one being set. */
export function wire(target: HookTarget, job: Job, unpins: boolean): void {
  const { plan } = job;
  const { file, wiring } = target;
  const presence = presenceIn(file, target, plan);
  if (!job.force) refuseIfEdited(presence, "replace");
  const harm = wiring.refusal?.(job.site, file);
  if (harm) throw new InputError(harm);
  const old = presence && parseCommand(presence.command);
  const isShared = old !== undefined && old.agent === wiring.sharesWith;
  const command = {
    ...commandFor(target, job),
    ...(isShared && { agent: old.agent }),
    pinnedMode: unpins || job.force ? undefined : old?.pinnedMode,
  };
  plan.install(partOf(file, target, command, job));
  const entries = presenceIn(file, target, plan)?.entries ?? [];
  const ours = entries.filter((entry) => entry.command === formatCommand(command));
  const handlers = [...new Set(ours.map((entry) => handlerDigest(entry.handler)))];
  plan.amendReceipt(file, {
    handlers,
    connectedAt: Date.now(),
    isMoved: isMoved(target, job.site) || undefined,
  });
}

/** Whether a variable such as `CODEX_HOME`, or a link, has taken the user's file from its usual place. */
function isMoved({ file, scope, wiring }: HookTarget, site: AgentSite): boolean {
  const usual = wiring.hookFiles({ ...site, env: {}, userHome: realPathOf(site.userHome) }).user;
  return scope === "user" && !usual.includes(realPathOf(file));
}

/** Returns whether there was anything to remove. */
export function unwire(target: HookTarget, job: Job): boolean {
  const removed = target.files.map((file) => {
    const presence = presenceIn(file, target, job.plan);
    if (!job.force) refuseIfEdited(presence, "remove");
    const before = job.plan.read(file);
    job.plan.uninstall(partOf(file, target, commandFor(target, job), job));
    return job.plan.read(file) !== before;
  });
  return removed.includes(true);
}
