// Cuts a sentence into clauses, in lower case and the plain spelling that the forms expect.
import { fit, has, regexOf } from "./grammar.ts";
import type { Sentence } from "./markdown.ts";

export interface Clause {
  readonly sentence: Sentence;
  readonly text: string;
  /** It ends in a colon or an arrow, so it is a label for what follows. */
  readonly isLabel: boolean;
  /** It goes on from a clause that describes something, as in "hooks are quick, and never run `git show`". */
  readonly continuesDescription: boolean;
}

/** A longer sentence is in no stock form, and would be slow to match. */
const MAX_SENTENCE = 500;

const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/[’‘]/g, "'"],
  [/[“”]/g, '"'],
  [/\bcan't\b/gi, "cannot"],
  [/n'ts?\b/gi, " not"],
  [/\byou're\b/gi, "you are"],
  [/\byou've\b/gi, "you have"],
  [/ & /g, " and "],
  [/\b(?:pull|merge)[ -]request(s?)/gi, "PR$1"],
  [/^\[[ x]\] |^\d+[.)] /i, ""],
  [/^[❌🚫⛔]\ufe0f? ?(?!\W*(?:never|do not|no|avoid|forbidden|prohibited)\b)/iu, "never "],
  [/\p{Extended_Pictographic}|[\ufe0f✓]/gu, ""],
  [/[.!]+\s*$/, ""],
];

const BREAK =
  /(\s*(?::(?: |$)|→|->|=>|[;—–]| --? |,? because |, (?:so|since|as|which|it|they) | so that )\s*)/i;
const BEFORE_BAN =
  "(,| and| but|, and|, but) (?=(never|do not|avoid)\\b)|(, | and )(?=(use|run) .* instead$|(use|follow) <conventional>)";

/** An aside that sets a condition joins its clause, one that gives an order becomes a clause, and a remark goes. */
function withoutAsides(sentence: string): string {
  const orders: string[] = [];
  const plain = sentence.replace(/ ?\(([^()]*)\)/g, (whole, aside: string) => {
    if (fit(aside, "(e\\.g\\.,? |such as |like |i\\.e\\.,? )?<spans><etc>")) return whole;
    if (has(aside, "^not ")) return `, ${aside}`;
    if (has(aside, "\\b(never|do not)\\b|^<always>run (before|after)")) orders.push(aside);
    else if (has(aside, "\\b(<condition>|<soft>)\\b|^(before|after|for|or|in|on)\\b|<excuse>"))
      return ` ${aside}`;
    return "";
  });
  return orders.length === 0 ? plain : [plain.replace(/:$/, ""), ...orders].join(" — ");
}

export function textOf(clauses: readonly Clause[]): string {
  return clauses.map(({ text }) => text).join(" — ");
}

export function clausesOf(sentence: Sentence): Clause[] {
  if (sentence.text.length > MAX_SENTENCE) return [];
  const plain = SPELLINGS.reduce((text, [from, to]) => text.replace(from, to), sentence.text).toLowerCase();
  const parts = withoutAsides(plain).replace(/\s+/g, " ").trim().split(BREAK);
  return parts.flatMap((part, index): Clause[] => {
    if (index % 2 === 1 || part === "") return [];
    const isLabel = /[:→>]/.test(parts[index + 1] ?? "");
    const pieces = has(part, "<startsCondition>") ? [part] : part.split(regexOf(BEFORE_BAN));
    const describes = !has(part, "^<imperative>");
    return pieces.map((text, at) => ({
      sentence,
      text,
      isLabel: isLabel && at === pieces.length - 1,
      continuesDescription: at > 0 && describes,
    }));
  });
}
