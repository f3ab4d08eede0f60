// What became of each entry in a replay, and what to do about it.
import { count, inWords } from "../base/wording.ts";
import type { CallStep } from "../event/step.ts";
import type { Firing } from "../event/verdict.ts";
import type { StepExample } from "../replay/replay.schema.ts";
import { actionsOf } from "../shell/actions.ts";
import { builtInTable } from "../shell/table.ts";
import { runsOtherCode } from "../shell/words.ts";
import type { EntryUse, ListEntry } from "./policy.ts";
import type { ReplayedEntry } from "./replay.schema.ts";

export interface EntryRecord {
  readonly agent: string;
  readonly project: string | undefined;
  /** The entry that shadows it in every project where it holds. */
  shadow: ListEntry | undefined;
  /** Its agent made calls that it could have decided. */
  wasTried: boolean;
  calls: number;
  /** The calls of which it fitted a part, while another part was asked about. */
  partCalls: number;
  /** The calls that it let through and a rule is against. */
  readonly breaches: { calls: number; readonly rules: Set<string>; readonly examples: StepExample[] };
  /** A command that it seems meant for, and does not fit. */
  nearMiss: string | undefined;
}

/** Whether the entry allowed the very part of the call that the rule fired on. */
export function letThrough(
  { entry, words }: EntryUse,
  { actionIndex, witness }: Firing,
  step: CallStep,
): boolean {
  const action = step.actions[actionIndex ?? -1];
  // A limit is against no call in particular.
  if (!action || witness?.role === "limit" || witness?.role === "stop") return false;
  if (!words) return entry.tool === undefined || action.command === undefined || entry.tool === "Bash";
  return actionsOf([{ kind: "argv", argv: words }], step).some(
    ({ program, command }) => program === action.program && command?.args[0] === action.command?.args[0],
  );
}

/** `Bash(npm run db:*)` reads like a wildcard for `npm run db:migrate`, but a space must follow its prefix. */
export function isNearMiss({ prefix, list, text }: ListEntry, command: string): boolean {
  if (prefix === undefined || !text.endsWith(":*)") || !command.startsWith(prefix)) return false;
  const next = command[prefix.length] ?? " ";
  return next === ":" || (next !== " " && list === "allow" && /[/=_-]$/.test(prefix));
}

/** These can run other code too, but Claude Code asks about that whatever is allowed, or looks through them. */
const CHECKED_BY_AGENT = new Set(["awk", "sed", "find", "source", ".", "eval", "exec", "watch", "command"]);

/** Its prefix is nothing but a shell, an interpreter or a wrapper, with at most the flag that takes code. */
function allowsAnyCode({ list, prefix, tool, text }: ListEntry): boolean {
  if (list !== "allow") return false;
  if (tool === undefined) return /^Bash(\(\*\))?$/.test(text);
  const [, program] = /^(\S+)(?: -l?[ce])?$/.exec(prefix ?? "") ?? [];
  const entry = program === undefined ? undefined : builtInTable.find(program)?.entry;
  if (program === undefined || !entry || entry.subcommands || CHECKED_BY_AGENT.has(program)) return false;
  return runsOtherCode(program, builtInTable);
}

function shadowReason(entry: ListEntry, shadow: ListEntry): string {
  const other = `${shadow.text}${shadow.file === entry.file ? "" : ` in ${shadow.file}`}`;
  if (shadow.list !== entry.list)
    return `The ${shadow.list} entry ${other} fits all that this does, and wins.`;
  return shadow.text === entry.text && shadow.file === entry.file
    ? "It is listed twice."
    : `${other} covers it already.`;
}

export function adviceOn(
  entry: ListEntry,
  record: EntryRecord,
): Pick<ReplayedEntry, "advice" | "reason" | "examples"> {
  const { calls, partCalls, breaches, nearMiss, shadow, wasTried } = record;
  const isUsed = calls + partCalls > 0;
  const missed =
    nearMiss &&
    `A space must follow the words before \`:*\`, so it does not fit \`${nearMiss}\`. To fit that, end it with \`*\` right after the words that they share.`;
  if (entry.holdsSecret)
    return { advice: "holds-secret", reason: "It holds a secret. Remove the entry, and rotate the secret." };
  if (entry.flaw && !isUsed) return { advice: "malformed", reason: entry.flaw };
  if (breaches.calls > 0) {
    const rules = `${inWords([...breaches.rules], "and")} ${breaches.rules.size === 1 ? "is" : "are"}`;
    const reason = `It let through ${count(breaches.calls, "call")} that ${rules} against.`;
    return { advice: "too-wide", reason, examples: breaches.examples };
  }
  if (isUsed && allowsAnyCode(entry))
    return { advice: "too-wide", reason: "It lets the agent run any code unasked." };
  if (isUsed) return { advice: "keep", reason: missed };
  if (missed) return { advice: "malformed", reason: missed };
  if (shadow) return { advice: "shadowed", reason: shadowReason(entry, shadow) };
  return { advice: wasTried ? "unused" : "keep" };
}
