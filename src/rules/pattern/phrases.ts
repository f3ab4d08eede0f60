// The values of pattern keys, in words.
import { inWords } from "../../base/wording.ts";
import { expandBraces } from "../glob/tokens.ts";
import { SECRET_FILES_NAME, withSecretFilesNamed } from "../named-lists.ts";
import { alternativesOf, listOf, namesArguments } from "../rule-file.ts";
import type { NamedTests, Pattern, ValueTest } from "../rule-file.ts";

/** "`a`, `b` or `c` but not `d`". `anything` is the wording of `*` and of `true`. */
export function texts(entries: ValueTest, anything = "anything"): string {
  if (typeof entries === "boolean") return entries ? anything : "nothing";
  const globs = listOf(entries).flatMap((entry) => (typeof entry === "object" ? [] : String(entry)));
  const regexes = listOf(entries).flatMap((entry) => (typeof entry === "object" ? `/${entry.regex}/` : []));
  const all = [...withSecretFilesNamed(globs).flatMap(expandBraces), ...regexes];
  const word = (text: string): string =>
    text === SECRET_FILES_NAME ? "a secret file" : ["*", "/**"].includes(text) ? anything : `\`${text}\``;
  const included = all.filter((text) => !text.startsWith("!")).map(word);
  const excluded = all.filter((text) => text.startsWith("!")).map((text) => word(text.slice(1)));
  const butNot = excluded.length > 0 ? ` but not ${inWords(excluded, "or")}` : "";
  return `${inWords(included, "or") || anything}${butNot}`;
}

function testInWords(written: string, test: ValueTest, prefix: string): string {
  const name = `\`${written.startsWith("-") ? "" : prefix}${written}\``.replace(/^`--(.)`$/, "`-$1`");
  if (typeof test === "boolean") return `${test ? "with" : "without"} ${name}`;
  return `with ${name} set to ${texts(test)}`;
}

/** "with `--force` and without `--dry-run`". `prefix` goes before each name. */
export function namedInWords(tests: NamedTests, prefix: string): string {
  const alternatives = alternativesOf(tests).map((all) =>
    Object.entries(all)
      .map(([name, test]) => testInWords(name, test, prefix))
      .join(" and "),
  );
  return inWords(alternatives, "or");
}

export function inputInWords(input: NonNullable<Pattern["input"]>): string {
  return namesArguments(input) ? namedInWords(input, "") : `with ${texts(input)} in its input`;
}
