import type { ProgramEntry, Role } from "./program.schema.ts";

export interface OptionSpec {
  readonly name: string;
  readonly takes: "nothing" | "attached" | "value" | "pair";
  readonly role?: Role;
  readonly implies?: readonly string[];
}

/** An entry of the table, indexed for look-up. */
export interface Program {
  readonly entry: ProgramEntry;
  /** By spelling, dashes included. */
  readonly options: ReadonlyMap<string, OptionSpec>;
  readonly style: NonNullable<ProgramEntry["style"]>;
  readonly subcommand: Lookup | undefined;
}

type Lookup = (name: string) => Program | undefined;

/** Keys may list several names (`"cat, tac"`). An entry is indexed when it is first asked for. */
export function lookupIn(
  groups: readonly Readonly<Record<string, ProgramEntry>>[],
  parent?: Program,
): Lookup {
  let slots: Map<string, { entry: ProgramEntry; program?: Program }> | undefined;
  return (name) => {
    slots ??= new Map(
      groups.flatMap(Object.entries<ProgramEntry>).flatMap(([key, entry]) => {
        const names = key.split(",").map((each) => each.trim());
        return names.map((each) => [each, { entry }] as const);
      }),
    );
    const slot = slots.get(name);
    return slot && (slot.program ??= programOf(slot.entry, parent));
  };
}

export function programOf(entry: ProgramEntry, parent?: Program): Program {
  const inherited = parent?.entry.optionsFirst ? undefined : parent?.options;
  const program = {
    entry,
    options: new Map([...(inherited ?? []), ...optionsOf(entry)]),
    style: entry.style ?? parent?.style ?? "gnu",
    subcommand: undefined as Lookup | undefined,
  };
  if (entry.subcommands) program.subcommand = lookupIn([entry.subcommands], program);
  return program;
}

function optionsOf(entry: ProgramEntry): Map<string, OptionSpec> {
  const options = new Map<string, OptionSpec>();
  function add(group: string, spec: Omit<OptionSpec, "name">): void {
    const spellings = group.trim().split(/[\s,]+/);
    const main = spellings.find((spelling) => spelling.startsWith("--")) ?? spellings[0] ?? "";
    for (const spelling of spellings) options.set(spelling, { name: withoutDashes(main), ...spec });
  }
  for (const group of entry.flags ?? []) add(group, { takes: "nothing" });
  for (const group of entry.values ?? []) add(group, { takes: "value" });
  for (const group of entry.attached ?? []) add(group, { takes: "attached" });
  for (const group of entry.pairs ?? []) add(group, { takes: "pair" });
  for (const [group, role] of Object.entries(entry.options ?? {})) add(group, { takes: "value", role });
  for (const [group, implies] of Object.entries(entry.implies ?? {}))
    add(group, { takes: "nothing", implies });
  return options;
}

export function withoutDashes(spelling: string): string {
  return spelling.replace(/^--?/, "");
}
