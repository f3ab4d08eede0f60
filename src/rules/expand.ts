// Replaces `use:` by the rules of the library, and of other files.
import { libraryIds, libraryTemplates } from "./library.ts";
import { didYouMean, entriesOf, Problem, type KeyPath } from "./problem.ts";
import { isFileUse, listOf } from "./rule-file.ts";
import type { ClauseDefinition, LibraryUse, RuleDefinition, RuleDocument } from "./rule-file.ts";

export function adjusted(rule: RuleDefinition, use: LibraryUse): RuleDefinition {
  const { except, with: given, as: id = rule.id, ...settings } = use;
  const excepting = <Clause extends ClauseDefinition>(clause: Clause): Clause =>
    except && clause.match ? { ...clause, except: [...listOf(clause.except), ...listOf(except)] } : clause;
  const also = rule.also && { also: rule.also.map(excepting) };
  // An exception may well excuse what the rule's examples say is refused.
  const examples = except && rule.examples && { examples: { allows: rule.examples.allows ?? [] } };
  const result = { ...excepting(rule), ...also, ...examples, ...settings, id };
  const own = Object.entries(given ?? {}).filter(([name]) => Object.hasOwn(rule.with ?? {}, name));
  if (own.length === 0) return result;
  // The examples were written for the values that the rule came with.
  const { examples: _outdated, ...rest } = result;
  return { ...(use.examples ? result : rest), with: { ...rule.with, ...Object.fromEntries(own) } };
}

function checkAdjustment(
  { id, as, with: given = {} }: LibraryUse,
  found: readonly RuleDefinition[],
  path: KeyPath,
): void {
  if (as !== undefined && found[0]?.id !== id) {
    throw new Problem([...path, "as"], `\`as\` renames one rule, and \`${id}\` holds several.`, true);
  }
  const known = [...new Set(found.flatMap((rule) => Object.keys(rule.with ?? {})))];
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const others =
    known.length > 0 ? `it takes ${known.join(", ")}.` : "it takes no values, but `except` adjusts it.";
  throw new Problem(
    [...path, "with", unknown],
    `\`${id}\` has no \`${unknown}\`; ${didYouMean(unknown, known, others)}`,
    true,
  );
}

/**
 * The rules of a file, their placeholders not yet filled. A used file's rule wins over the library's with the
 * same id, and a rule written out wins over both. What is said of one rule wins over what is said of its pack.
 */
export function expandRules(
  { use, rules = [] }: RuleDocument,
  rulesOfFile: (file: string, path: KeyPath) => readonly RuleDefinition[],
): RuleDefinition[] {
  const uses = entriesOf(use, ["use"]).map(([written, path]) => {
    const entry = typeof written === "string" ? { id: written } : written;
    return { entry, path, ofFile: isFileUse(entry.id) ? rulesOfFile(entry.id, path) : undefined };
  });
  const fromFiles = new Map(uses.flatMap(({ ofFile = [] }) => ofFile.map((rule) => [rule.id, rule])));
  const expanded = new Map<string, RuleDefinition>();
  const entries = uses.map(({ entry, path, ofFile }) => {
    const one = fromFiles.get(entry.id);
    const found = (ofFile ?? (one ? [one] : libraryTemplates(entry.id)))?.map(
      (rule) => fromFiles.get(rule.id) ?? rule,
    );
    if (!found) {
      const hint = didYouMean(
        entry.id,
        [...libraryIds(), ...fromFiles.keys()],
        "`hindcast rules list --library` shows what it has.",
      );
      throw new Problem(path, `The library has no pack or rule \`${entry.id}\`; ${hint}`);
    }
    checkAdjustment(entry, found, path);
    for (const rule of found) expanded.set(entry.as ?? rule.id, rule);
    return { entry, found, isOneRule: found[0]?.id === entry.id };
  });
  for (const { entry, found } of entries.sort(
    (one, other) => Number(one.isOneRule) - Number(other.isOneRule),
  )) {
    for (const rule of found) {
      const id = entry.as ?? rule.id;
      expanded.set(id, adjusted(expanded.get(id) ?? rule, entry));
    }
  }
  for (const rule of rules) expanded.set(rule.id, rule);
  return [...expanded.values()];
}
