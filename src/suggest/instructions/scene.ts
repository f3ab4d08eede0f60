// What the readers of forms are given, and what they give back.
import type { ClauseDefinition } from "../../rules/rule-file.ts";
import type { AdjunctKind } from "./grammar.ts";
import type { Sentence } from "./markdown.ts";
import type { Spans } from "./spans.ts";
import type { Tasks } from "./tasks.ts";

/** The part of the project that a file speaks for. */
export interface Reach {
  /** From the project's root, with a final slash. Empty for the root itself. */
  readonly folder: string;
  /** The files that its directives are about, unless they are about all. */
  readonly globs?: readonly string[] | undefined;
}

/** What all clauses of a file share. */
export interface FileScene {
  readonly spans: Spans;
  readonly reach: Reach;
  readonly tasks: Tasks;
  /** The commands that the file shows without speaking against them. */
  readonly recommended: readonly string[];
}

/** The surroundings of a clause. */
export interface Scene extends FileScene {
  /** Its labels, lead-ins and headings, innermost first. */
  readonly titles: readonly string[];
  /** The whole of its passage. */
  readonly passage: string;
  /** What `$subject`, `$item` and their kin stand for in forms.yaml. */
  readonly fillings: Readonly<Partial<Record<string, () => string | undefined>>>;
  /** A heading or label ties it to some kind of work, such as a release. */
  readonly isNarrowed: boolean;
  /** Another clause nearby says that the person may ask for an exception. */
  readonly yieldsToAsking: boolean;
}

/** The `value` of each adjunct that a clause has. */
export type Adjuncts = Readonly<Partial<Record<AdjunctKind, string>>>;

/** One thing that a clause demands. */
export interface Meaning {
  /** Words for the rule's id. */
  readonly name: string;
  /** Follows the file and line: "asks for `make lint` before a commit". */
  readonly claim: string;
  /** What is taken for a breach, where the sentence leaves room. */
  readonly reading: string;
  readonly fix: string;
  readonly clause: ClauseDefinition;
  readonly action?: "ask" | undefined;
  /** A clause that fires at each chance to break it, and what to call such a chance. */
  readonly occasions?: { readonly noun: string; readonly clause: ClauseDefinition };
  /** For a check that is owed: a clause that fires only if it has not run in the whole session. */
  readonly neverRan?: ClauseDefinition;
}

/** A sentence that demands something, after the lead-in that it completes, if there is one. */
export interface Statement {
  readonly sentences: readonly Sentence[];
  /** Empty if it was not understood. */
  readonly meanings: readonly Meaning[];
}
