// An agent's own permission lists, and what the agent makes of a call under them.
import type { AgentSite } from "../agents/wiring.ts";
import type { CallStep } from "../event/step.ts";
import type { Answer } from "../event/vocabulary.ts";
import { isWord } from "../suggest/command-names.ts";

/** The weakest first: where several lists fit a call, the last of them decides. */
export const LISTS = ["allow", "ask", "deny"] as const;
export type PermissionList = (typeof LISTS)[number];

export const ANSWER_OF: Record<PermissionList, Answer> = { allow: "pass", ask: "ask", deny: "deny" };

/** Finds each quoted stretch of a shell line, and each escaped character. */
export const QUOTED_TEXT = /\\.|'[^']*'?|"(?:[^"\\]|\\.)*"?/gs;

/** The folders from which an entry's paths start. */
export interface SessionFolders {
  /** Where the session began. */
  readonly start: string;
  readonly home: string;
}

/** What an entry fits. */
export interface EntryReach {
  /** The tool whose calls it is about. Undefined for an entry that names whole tools. */
  readonly tool: string | undefined;
  /** `subject` is a command, a path or a host. For an entry that names whole tools, it is a tool's name. */
  fits(subject: string, folders: SessionFolders): boolean;
  /** Subjects that stand for all that it fits. An entry that fits them all covers this one. */
  samples(folders: SessionFolders): readonly string[];
  /** Why it does less than it seems to. */
  readonly flaw?: string | undefined;
  /** For a command entry that ends in a wildcard: the words before it. */
  readonly prefix?: string | undefined;
}

export interface ListEntry extends EntryReach {
  /** As written, but with secrets redacted. */
  readonly text: string;
  readonly list: PermissionList;
  readonly file: string;
  readonly holdsSecret: boolean;
}

export function fitsNothing(flaw: string): EntryReach {
  return { tool: undefined, fits: () => false, samples: () => [], flaw };
}

export interface ListFile {
  readonly path: string;
  readonly scope: "user" | "project";
  readonly text: string;
}

/** One file, as its agent reads it. */
export interface ReadList extends Omit<ListFile, "text"> {
  readonly entries: readonly ListEntry[];
  /** Folders that count as part of the project, as written. */
  readonly folders?: readonly string[];
  /** Why the agent, or hindcast, does not read the whole file. */
  readonly problem?: string | undefined;
}

/** Something that an agent may be told to do without asking. */
export type Allowance =
  /** These words as they were typed, and unless `exact`, whatever follows them. */
  | { readonly kind: "command"; readonly words: readonly string[]; readonly exact: boolean }
  | { readonly kind: "tool" | "domain"; readonly name: string }
  | { readonly kind: "read" | "edit"; readonly name: string; readonly isInProject: boolean };

/** What many calls have in common: `git add` for `git add -A`. */
export function shortName(need: Allowance): string {
  if ("isInProject" in need) return `${need.kind}s ${need.isInProject ? "in" : "outside"} the project`;
  if (need.kind !== "command") return need.name;
  const [program = "", ...args] = need.words;
  if (program.includes("=")) return `${program.split("=")[0]}=…`;
  const verbs = args.slice(0, args[0] === "run" || program === "gh" ? 2 : 1);
  const end = verbs.findIndex((word) => !isWord(word) && word !== "-C");
  return [program, ...(end < 0 ? verbs : verbs.slice(0, end))].join(" ");
}

export interface EntryUse {
  readonly entry: ListEntry;
  /** The command that it fitted, if the call is a shell line. */
  readonly words?: readonly string[];
}

export interface Decision {
  readonly answer: Answer;
  /** The entries that fitted. An allow entry is here even if another part of the line was asked about. */
  readonly uses: readonly EntryUse[];
  /** What lacks an allow entry. */
  readonly needs: readonly Allowance[];
  /** Why the agent asks whatever is allowed: "a heredoc that is not quoted". */
  readonly obstacle?: string | undefined;
  /** The commands of a shell line, as entries are tried on them. */
  readonly commands?: readonly string[];
}

export const FREE: Decision = { answer: "pass", uses: [], needs: [] };

export function decidedBy(entry: ListEntry, words?: readonly string[]): Decision {
  return { answer: ANSWER_OF[entry.list], uses: [{ entry, words }], needs: [] };
}

export function lacking(need: Allowance): Decision {
  return { answer: "ask", uses: [], needs: [need] };
}

export function alwaysAsked(obstacle: string): Decision {
  return { answer: "ask", uses: [], needs: [], obstacle };
}

/** The decision on a call of several parts. */
export function strictest(parts: readonly Decision[]): Decision {
  const denial = parts.find(({ answer }) => answer === "deny");
  if (denial) return denial;
  return {
    answer: parts.some(({ answer }) => answer === "ask") ? "ask" : "pass",
    uses: parts.flatMap(({ uses }) => uses),
    needs: parts.flatMap(({ needs }) => needs),
    obstacle: parts.find(({ obstacle }) => obstacle)?.obstacle,
  };
}

export type ProposedCall = Pick<
  CallStep,
  "tool" | "ownTool" | "cwd" | "root" | "home" | "erased" | "actions" | "detail"
>;

interface CallSetting extends SessionFolders {
  /** Take each command to ask to leave Codex's sandbox, whatever its input says. */
  readonly leavesSandbox?: boolean;
}

/** Gives undefined for a call that hindcast cannot judge, such as one in PowerShell. */
export type Judge = (step: ProposedCall, setting: CallSetting) => Decision | undefined;

/** How one agent reads, applies and writes its lists. */
export interface PermissionSystem {
  readonly agent: string;
  readonly title: string;
  /** The files that it pools, whether they exist or not. */
  files(site: AgentSite): Record<ListFile["scope"], string[]>;
  /** Entries pass through `redact`, so that they fit the redacted calls of the log. */
  read(file: ListFile, redact: (text: string) => string): ReadList;
  /** Of several entries of one list that fit a call, the first gets the credit. */
  judgeBy(entries: readonly ListEntry[], folders: readonly string[]): Judge;
  /** Where new entries go, from the project's root. */
  readonly ownFile: string;
  /** What allowing means for this agent, beyond the prompt. */
  readonly caution?: string;
  /** Undefined for what its syntax cannot say. */
  entryOf(allowance: Allowance): string | undefined;
  /** The text of a file with these allow entries added. */
  withEntries(text: string, entries: readonly string[]): string;
}
