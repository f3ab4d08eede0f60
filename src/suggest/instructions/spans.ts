// Code spans. A sentence holds a token in place of each, so that a form can ask for "a command" or "a path".
import { wordSet } from "../../base/words.ts";
import { builtInTable } from "../../shell/table.ts";
import { KNOWN } from "./grammar.ts";

/**
 * A `c`ommand of a known program, what may be one of an `u`nknown program, an `e`xecutable file, a `s`kill or MCP tool,
 * a `p`ath, a `f`lag, a `b`ranch, the `t`emplate of a commit's subject, or something else (`x`).
 */
type SpanKind = "c" | "u" | "e" | "s" | "p" | "f" | "b" | "t" | "x";

const MAX_SPAN = 300;
const TOKEN = /‹(\w)(\d+)›/g;
const PROGRAMS = wordSet([KNOWN.otherPrograms, ...KNOWN.languages.map(({ programs }) => programs)].join(" "));
/** A span that starts with one of these is code, even where the shell has a command of that name. */
const KEYWORDS = wordSet(
  `as async await class const declare def echo enum eval except exec exit export extends fn for from func function if
  import interface let local new print printf pub raise read return select set source static test throw time type
  use var while with`,
);

export const FILE_EXTENSIONS =
  "mdx?|rst|txt|json[cl5]?|ya?ml|toml|lockb?|sum|mod|xml|ini|cfg|conf|sql|db|proto|graphqls?|prisma|snap|html|s?css|" +
  "[cm]?[jt]sx?|vue|svelte|pyi?|go|rs|rb|java|kts?|swift|php|exs?|dart|cs|c|h|cpp|tf|tfvars|nix|pem|key|pbxproj|xcodeproj|gradle";
const FILE_NAME = new RegExp(
  `^\\.\\w|^\\*\\.|\\w\\.\\*$|\\.(${FILE_EXTENSIONS})$|^(Makefile|Dockerfile|LICENSE|VERSION)$`,
);
const SCRIPT =
  /^(\.\/|(\.\/)?(scripts?|bin|tools|hack|vendor\/bin)\/)[\w/-]*\w(\.(py|rb|[cm]?js|ts))?$|^[\w./-]+\.sh$/;

/** It can become a glob, well within the limits of a rule file. */
export function isPlainPath(word: string): boolean {
  const hasFewParts = word.split("/").length <= 20 && !word.includes("...");
  return hasFewParts && word.length <= MAX_SPAN && /^[\w.*~/][\w.*@/<>-]*(\{[\w,.]+\}[\w.*/-]*)?$/.test(word);
}

function kindOfWord(word: string): SpanKind {
  if (/^--?[a-z][\w-]*$/i.test(word)) return "f";
  if (/^\/[a-z][\w:-]*$|^[a-z]+(_[a-z]+)+\(\)$/.test(word)) return "s";
  if (/^(origin\/)?(main|master|develop|dev|trunk|staging|production|next|stable|canary)$/.test(word))
    return "b";
  if (SCRIPT.test(word)) return "e";
  if (PROGRAMS.has(word)) return "c";
  return isPlainPath(word) && (word.includes("/") || FILE_NAME.test(word)) ? "p" : "x";
}

function kindOf(text: string): SpanKind {
  if (text.length > MAX_SPAN) return "x";
  if (/^(<?type>?|(feat|fix)(?=\(scope))(\[?\(.*\)\]?|\[.*\])?!?: /.test(text)) return "t";
  if (!text.includes(" ")) return kindOfWord(text);
  const [program = ""] = text.replace(/^([A-Z_]+=\S* )+/, "").split(" ");
  if (KEYWORDS.has(program) || /[(){}]| =>? /.test(text)) return "x";
  if (PROGRAMS.has(program) || builtInTable.find(program) || SCRIPT.test(program)) return "c";
  return /^[a-z][\w-]*$/.test(program) ? "u" : "x";
}

/** The code spans of one file. */
export class Spans {
  readonly #texts: string[] = [];

  token(written: string): string {
    const text = written.trim().replace(/\s+/g, " ").replace(/^\$ /, "");
    return `‹${kindOf(text)}${this.#texts.push(text) - 1}›`;
  }

  /** The text of each span of these kinds, such as "pe" for paths and executable files. */
  within(text: string, kinds: string): string[] {
    return [...text.matchAll(TOKEN)].flatMap(([, kind = "", index]) =>
      kinds.includes(kind) ? (this.#texts[Number(index)] ?? []) : [],
    );
  }

  /** The text with its spans back in place. */
  shown(text: string): string {
    return text.replace(TOKEN, (_token, _kind, index) => `\`${this.#texts[Number(index)]}\``);
  }
}
