import type { ProgramEntry, Role } from "./program.schema.ts";

export interface OptionSpec {
  readonly name: string;
  readonly takes: "nothing" | "attached" | "value" | "pair";
  readonly role?: Role | undefined;
  readonly implies?: readonly string[] | undefined;
}

/** A key may list several names: `"cat, tac"`. */
export type Entries = Readonly<Record<string, ProgramEntry>>;
type Lookup = (name: string) => Program | undefined;

/** An entry of the table. Its parts are indexed when first asked for, since a hook's run needs few of them. */
export class Program {
  readonly entry: ProgramEntry;
  readonly style: NonNullable<ProgramEntry["style"]>;
  readonly subcommand: Lookup | undefined;
  readonly #parent: Program | undefined;
  #othersMeant: string[] | undefined;
  #options: Map<string, OptionSpec> | undefined;

  constructor(entry: ProgramEntry, parent?: Program) {
    this.entry = entry;
    this.style = entry.style ?? parent?.style ?? "gnu";
    this.subcommand = entry.subcommands && lookupIn([entry.subcommands], this);
    this.#parent = parent;
  }

  /** The programs that its subcommands are other names for. */
  get othersMeant(): readonly string[] {
    return (this.#othersMeant ??= [...new Set(meantWithin(this.entry))]);
  }

  /** By spelling, dashes included. */
  get options(): ReadonlyMap<string, OptionSpec> {
    if (this.#options) return this.#options;
    const inherited = this.#parent?.entry.optionsFirst ? undefined : this.#parent?.options;
    return (this.#options = withOptionsOf(this.entry, new Map(inherited)));
  }
}

function meantWithin({ subcommands = {} }: ProgramEntry): string[] {
  return Object.values(subcommands).flatMap((entry) => entry.means?.split(" ", 1) ?? meantWithin(entry));
}

export function lookupIn(groups: readonly Entries[], parent?: Program): Lookup {
  const programs = new Map<string, Program>();
  let entries: Map<string, ProgramEntry> | undefined;
  return (name) => {
    const known = programs.get(name);
    if (known) return known;
    const entry = (entries ??= entriesByName(groups)).get(name);
    return entry && programs.set(name, new Program(entry, parent)).get(name);
  };
}

export function entriesByName(groups: readonly Entries[]): Map<string, ProgramEntry> {
  const entries = new Map<string, ProgramEntry>();
  for (const [key, entry] of groups.flatMap((group) => Object.entries(group))) {
    for (const name of key.split(",")) entries.set(name.trim(), entry);
  }
  return entries;
}

/** Every cmdlet has these. */
const COMMON_PARAMETERS = [
  "-ErrorAction -ea",
  "-ErrorVariable -ev",
  "-WarningAction -wa",
  "-OutVariable -ov",
  "-Encoding",
];

function withOptionsOf(entry: ProgramEntry, options: Map<string, OptionSpec>): Map<string, OptionSpec> {
  function add(group: string, takes: OptionSpec["takes"], role?: Role, implies?: readonly string[]): void {
    const spellings = group.replaceAll(",", " ").split(" ").filter(Boolean);
    const main = spellings.find((spelling) => spelling.startsWith("--")) ?? spellings[0] ?? "";
    const spec = { name: withoutDashes(main), takes, role, implies };
    spellings.forEach((spelling) => options.set(spelling, spec));
  }
  entry.flags?.forEach((group) => add(group, "nothing"));
  entry.values?.forEach((group) => add(group, "value"));
  entry.attached?.forEach((group) => add(group, "attached"));
  entry.pairs?.forEach((group) => add(group, "pair"));
  for (const [group, role] of Object.entries(entry.options ?? {})) add(group, "value", role);
  for (const [group, names] of Object.entries(entry.implies ?? {})) add(group, "nothing", undefined, names);
  if (entry.style === "powershell") COMMON_PARAMETERS.forEach((group) => add(group, "value"));
  return options;
}

export function withoutDashes(spelling: string): string {
  return spelling.slice(spelling.startsWith("--") ? 2 : spelling.startsWith("-") ? 1 : 0);
}
