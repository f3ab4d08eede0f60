// A marker must never swallow a command, so these say where a value may hold one.
import { isSymbolHeavy, isWordy } from "./looks.ts";
import { anyOf } from "./span.ts";
import { SAMPLE } from "./values.ts";

/** A substitution, a list that goes on in the next line, `2>&1` or a closing tag. */
const STRUCTURE = /\$\(.*\)|(?:&&|\|\|)$|>&\d$|<\/[a-z]+>/;

const COMMAND = anyOf(
  // An operator and a program
  /(?:[;&|(][a-z./~][a-z\d._/-]+|[;&|](?:[A-Z][a-z]{3,}|\$[A-Z_]{3,}))(?:$|[;&|)<>=$])/,
  // Another assignment, or the next parameter of an address
  /[;&](?:\w{3,}|[a-z]+)=/,
  STRUCTURE,
);

/** Short words that count as a program after an operator. In a generated password, others occur by chance. */
const SHORT_PROGRAMS =
  "rm|cd|ls|cp|mv|dd|ln|sh|su|ps|id|nc|gh|go|git|npm|npx|cat|env|pwd|zsh|ssh|tee|tar|pip|aws|yes";
const SURE_COMMAND = anyOf(
  new RegExp(`[;&|(](?:${SHORT_PROGRAMS}|[a-z][a-z\\d_-]{3,}|[.~]*/[a-z][\\w./-]+)(?:$|[;&|)<>$])`),
  /[;&](?:[A-Z_]{3,}|[A-Za-z][a-z_]{2,}(?:[A-Z][a-z]+)*)=/,
  /[<>](?:[a-z_-]{3,}|[A-Z]{5,}|[A-Z][a-z]{4,}|[.~]*\/[\w./-]{3,}|[\w./-]*\.[a-z]{2,6})$/,
  STRUCTURE,
);

/** Whether the value ends in `>file`. Random characters after a `>` are the rest of a password. */
function endsInRedirection(value: string): boolean {
  const file = /[<>]([\w./~-]+)$/.exec(value)?.[1];
  if (file === undefined) return false;
  const hasOneCase = file === file.toLowerCase() || file === file.toUpperCase();
  return hasOneCase || /^[.~]*\/|\.\.|\.[a-z]{1,5}$/.test(file) || isWordy(file);
}

export function holdsCommand(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  if (!/[;&|(<>]/.test(sample)) return false;
  if (isSymbolHeavy(sample)) return SURE_COMMAND().test(sample);
  return COMMAND().test(sample) || endsInRedirection(sample);
}

/** Whether text between quotes may be a script, or the code between two strings. */
export function mayHideCommand(quoted: string): boolean {
  if (/[;&|<>`]|\$\(/.test(quoted) && /\s/.test(quoted)) return true;
  return /^[;&|<>)]|[;&|]$|["']/.test(quoted) && holdsCommand(quoted.replace(/["']/g, ""));
}
