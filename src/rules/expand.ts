// Replaces `use:` by the library's rules.
import { libraryIds, libraryRules, withSecretFiles } from "./library.ts";
import { didYouMean, Problem } from "./problem.ts";
import { listOf } from "./rule-file.ts";
import type { ClauseDefinition, LibraryUse, RuleDefinition, RuleDocument } from "./rule-file.ts";

export function adjusted(rule: RuleDefinition, { except, ...settings }: LibraryUse): RuleDefinition {
  const excepting = <Clause extends ClauseDefinition>(clause: Clause): Clause =>
    except && clause.match ? { ...clause, except: [...listOf(clause.except), ...listOf(except)] } : clause;
  const also = rule.also && { also: rule.also.map(excepting) };
  // An exception may well excuse what the library's examples say is refused.
  const examples = except && rule.examples && { examples: { allows: rule.examples.allows ?? [] } };
  return { ...excepting(rule), ...also, ...examples, ...settings, id: rule.id };
}

function notInLibrary(id: string): string {
  const hint = didYouMean(id, libraryIds(), "`hindcast rules list --library` shows what it has.");
  return `The library has no pack or rule \`${id}\`; ${hint}`;
}

/** What is said of one rule wins over what is said of its pack, and a rule written out wins over both. */
export function expandRules({ use, rules = [] }: RuleDocument): RuleDefinition[] {
  const expanded = new Map<string, RuleDefinition>();
  const entries = listOf(use).map((written, at) => {
    const entry = typeof written === "string" ? { id: written } : written;
    const found = libraryRules(entry.id);
    if (!found) throw new Problem(Array.isArray(use) ? ["use", at] : ["use"], notInLibrary(entry.id));
    for (const rule of found) expanded.set(rule.id, rule);
    return { entry, found, isOneRule: found[0]?.id === entry.id };
  });
  for (const { entry, found } of entries.sort(
    (one, other) => Number(one.isOneRule) - Number(other.isOneRule),
  )) {
    for (const rule of found) expanded.set(rule.id, adjusted(expanded.get(rule.id) ?? rule, entry));
  }
  for (const rule of rules) expanded.set(rule.id, rule);
  return [...expanded.values()].map(withSecretFiles);
}
