// Claude Code's answer to a shell line.
import {
  alwaysAsked,
  decidedBy,
  FREE,
  lacking,
  strictest,
  type Decision,
  type ListEntry,
} from "../policy.ts";
import { isAmong, isFree } from "./built-ins.ts";
import { readLine, type TypedCommand, type TypedLine, type TypedWord } from "./line.ts";
import type { ListsInForce } from "./lists.ts";
import { PathCheck } from "./shell-paths.ts";
import {
  formBehindXargs,
  formsForAllow,
  formsForRefusal,
  innermostWords,
  spellingOf,
  strippedWords,
} from "./wrappers.ts";

/** An entry without a wildcard, or with `:*`, whose text is exactly one of the forms. */
function spellsOut({ text }: ListEntry, forms: readonly string[]): boolean {
  const specifier = text.slice("Bash(".length, -1).replace(/\\([()\\])/g, "$1");
  return forms.includes(specifier.replace(/:\*$/, ""));
}

/** A deny beats an ask, unless only the ask spells the command out. */
function refusalOf(forms: readonly string[], lists: ListsInForce): ListEntry | undefined {
  const [denial, question] = [lists.find("deny", "Bash", ...forms), lists.find("ask", "Bash", ...forms)];
  if (!denial || !question) return denial ?? question;
  const exact = [...lists.entries("deny", "Bash"), ...lists.entries("ask", "Bash")];
  return exact.find((entry) => spellsOut(entry, forms)) ?? denial;
}

/** Why only an entry that spells the command out allows it. */
function obstacleIn(words: readonly TypedWord[]): string | undefined {
  const [program] = words.map(({ value }) => value);
  if (isAmong("runOtherCommands", program)) return "source, eval or the like";
  if (program === "awk" && words.some(({ value }) => /system\s*\(/.test(value))) return "awk with system()";
  if (program !== "find") return undefined;
  return isFree(words) ? undefined : "find with -exec, -delete or an unquoted glob";
}

function entryBehindXargs(command: TypedCommand, lists: ListsInForce): ListEntry | undefined {
  const form = formBehindXargs(command);
  if (form === undefined) return undefined;
  return lists
    .entries("allow", "Bash")
    .find((entry) => entry.text.endsWith("*)") && entry.fits(form, lists.folders));
}

function allowanceOf(command: TypedCommand, lists: ListsInForce): Decision {
  const forms = formsForAllow(command);
  const inner = innermostWords(command);
  const obstacle = obstacleIn(inner);
  const entry = obstacle
    ? lists.entries("allow", "Bash").find((each) => !each.prefix && spellsOut(each, forms))
    : (lists.find("allow", "Bash", ...forms) ?? entryBehindXargs(command, lists));
  if (entry)
    return decidedBy(
      entry,
      command.words.map(({ value }) => value),
    );
  if (obstacle) return alwaysAsked(obstacle);
  const stripped = strippedWords(command);
  const readsUnknownFiles = stripped?.[0]?.value === "xargs" && lists.deniesReads;
  if (stripped && isFree(stripped) && !readsUnknownFiles) return FREE;
  const words = stripped ? spellingOf(stripped) : [...command.assignments, ...spellingOf(command.words)];
  return lacking({ kind: "command", words, exact: true });
}

/** The allow entries' answer, once no ask or deny entry has fitted. */
function allowedParts(source: string, line: TypedLine, lists: ListsInForce): Decision {
  const parts = line.obstacle
    ? alwaysAsked(line.obstacle)
    : strictest(line.commands.map((command) => allowanceOf(command, lists)));
  // An exact entry may allow a whole line, but not a pipe, a group or a command in the background.
  const mayBeSpelledOut = !line.isReadable || (!line.obstacle && !line.isPiped);
  if (parts.answer === "pass" || !mayBeSpelledOut) return parts;
  const whole = lists.entries("allow", "Bash").find((entry) => !entry.prefix && spellsOut(entry, [source]));
  return whole ? decidedBy(whole) : parts;
}

function judgeLine(source: string, line: TypedLine, lists: ListsInForce): Decision {
  const allowsAll = lists.find("allow", undefined, "Bash");
  const paths = new PathCheck(lists, allowsAll !== undefined);
  const hasRefusals = lists.entries("deny", "Bash").length + lists.entries("ask", "Bash").length > 0;
  const refusals = line.commands.map((command) => hasRefusals && refusalOf(formsForRefusal(command), lists));
  const checks = line.isReadable
    ? [...line.commands.flatMap((each) => paths.check(each)), paths.finish()]
    : [];
  const unrefused = { ...line, commands: line.commands.filter((_, index) => !refusals[index]) };
  const parts = allowedParts(source, unrefused, lists);
  // An entry such as `Bash(curl * | sh)` is tried on the whole line, but only if some part of it is not allowed.
  const isWholeTried = parts.answer !== "pass" && (line.commands.length !== 1 || !line.isReadable);
  const onWhole = isWholeTried && !refusals.some(Boolean) && refusalOf([source], lists);
  const refused = [...refusals, onWhole].flatMap((entry) => (entry ? decidedBy(entry) : []));
  const allowed = allowsAll && parts.answer !== "pass" ? decidedBy(allowsAll) : parts;
  return strictest([...refused, ...checks, allowed]);
}

export function judgeShell(typed: string, lists: ListsInForce): Decision {
  const source = typed.trim();
  const line = readLine(source);
  return { ...judgeLine(source, line, lists), commands: line.commands.map(({ text }) => text) };
}
