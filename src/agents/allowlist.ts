import type { Json } from "../base/json.ts";
import type { AgentSite } from "./wiring.ts";

/** Something that an agent may be told to do without asking. */
export type Allowance =
  /** These words, and unless `exact`, whatever follows them. */
  | { readonly kind: "command"; readonly words: readonly string[]; readonly exact: boolean }
  | { readonly kind: "tool" | "domain"; readonly name: string };

/** How one agent's own settings say "do not ask about this". */
export interface Allowlist {
  readonly agent: string;
  /** Where the entries go, from the project's root. */
  readonly file: string;
  /** What allowing means for this agent, beyond the prompt. */
  readonly caution?: string;
  /** Undefined for what its syntax cannot say. */
  entryOf(allowance: Allowance): string | undefined;
  /** The entries as they are pasted into `file`. */
  snippetOf(entries: readonly string[]): string;
  /** What the user's settings allow already. `read` gives the texts of a folder's files with an ending. */
  present(site: AgentSite, read: (folder: string, ending: string) => string[]): Allowance[];
  /** The call's own input shows that the person was asked. */
  showsPrompt?(input: Json): boolean;
}
