import type { ProgramEntry } from "./program.schema.ts";
import { type Entries, entriesByName, lookupIn, type Program } from "./program.ts";
import cloud from "./programs/cloud.yaml";
import databases from "./programs/databases.yaml";
import development from "./programs/development.yaml";
import files from "./programs/files.yaml";
import git from "./programs/git.yaml";
import interpreters from "./programs/interpreters.yaml";
import network from "./programs/network.yaml";
import text from "./programs/text.yaml";
import windows from "./programs/windows.yaml";
import wrappers from "./programs/wrappers.yaml";

/** What programs do with their words. */
export interface ProgramTable {
  find(name: string): Program | undefined;
}

const GROUPS = [cloud, databases, development, files, git, interpreters, network, text, windows, wrappers];

export const builtInTable: ProgramTable = { find: lookupIn(GROUPS as Entries[]) };

/** An entry for a program that `base` knows adds to what is known of it. */
export function extendTable(base: ProgramTable, entries: Entries): ProgramTable {
  const find = lookupIn([mergeEntries(entries, (name) => base.find(name)?.entry)]);
  return { find: (name) => find(name) ?? base.find(name) };
}

function mergeEntries(added: Entries, known: (name: string) => ProgramEntry | undefined): Entries {
  const entries = [...entriesByName([added])];
  return Object.fromEntries(entries.map(([name, entry]) => [name, mergeEntry(known(name) ?? {}, entry)]));
}

function mergeEntry(base: ProgramEntry, added: ProgramEntry): ProgramEntry {
  const merged = { ...base, ...added, when: [...(base.when ?? []), ...(added.when ?? [])] };
  for (const key of ["flags", "values", "attached", "pairs"] as const)
    merged[key] = [...(base[key] ?? []), ...(added[key] ?? [])];
  merged.options = { ...base.options, ...added.options };
  merged.implies = { ...base.implies, ...added.implies };
  if (!base.subcommands || !added.subcommands) return merged;
  const known = lookupIn([base.subcommands]);
  const subcommands = mergeEntries(added.subcommands, (name) => known(name)?.entry);
  return { ...merged, subcommands: { ...base.subcommands, ...subcommands } };
}
