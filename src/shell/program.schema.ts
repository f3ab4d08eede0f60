import * as Schema from "effect/Schema";

/** What a program does with an argument or with an option's value: see docs/programs.md. */
const ROLES = [
  "text",
  "pattern",
  "read",
  "write",
  "edit",
  "touch",
  "delete",
  "prune",
  "execute",
  "task",
  "filter",
  "search",
  "into",
  "download",
  "download-folder",
  "upload",
  "data",
  "url",
  "remote",
  "host",
  "location",
  "revision-file",
  "revision-or-write",
  "cwd",
  "folder",
  "variable",
  "placeholder",
  "command",
  "shell",
  "code",
  "opaque",
] as const;
export type Role = (typeof ROLES)[number];

const described = <Type extends Schema.Top>(schema: Type, description: string): Type["Rebuild"] =>
  schema.annotate({ description });

const Role = Schema.Literals(ROLES);
const ArgumentRoles = Schema.Array(
  Schema.Literals([...ROLES, ...ROLES.map((role) => `${role}...` as const)]),
);
const Names = Schema.Array(Schema.String);

const behaviourFields = {
  args: Schema.optionalKey(
    described(ArgumentRoles, "The role of each positional argument. One may end in ... to repeat."),
  ),
  defaultArg: Schema.optionalKey(described(Schema.String, "The argument that it assumes when given none.")),
  afterDashes: Schema.optionalKey(described(Role, "The role of the arguments after --, and of no others.")),
  readOnly: Schema.optionalKey(described(Schema.Boolean, "It changes nothing.")),
  recursive: Schema.optionalKey(described(Schema.Boolean, "Its deletes take whole folders.")),
  sends: Schema.optionalKey(described(Schema.Boolean, "It gives data to the hosts that it contacts.")),
  mirrors: Schema.optionalKey(described(Schema.Boolean, "It deletes what its destination has extra.")),
  moves: Schema.optionalKey(described(Schema.Boolean, "It deletes the files that it has copied.")),
  joins: Schema.optionalKey(
    described(Schema.Boolean, "It joins the words of its command into a shell line."),
  ),
  saves: Schema.optionalKey(described(Schema.Boolean, "It saves each URL under the URL's own file name.")),
  prints: Schema.optionalKey(
    described(
      Schema.Literals(["contents", "lines", "names", "number", "nothing", "other"]),
      "Its output: text made from what it reads, whole lines of that, file names, a number or id, or nothing.",
    ),
  ),
  language: Schema.optionalKey(
    described(
      Schema.Literals(["shell", "other", "none"]),
      "It is an interpreter: given no code, it runs its input.",
    ),
  ),
  runs: Schema.optionalKey(
    described(
      Schema.Literals(["here", "elsewhere", "per-input", "never"]),
      "How it runs a command: here, on another machine or in a container, on its input, or not at all.",
    ),
  ),
};

const Variant = Schema.Struct({
  has: Schema.optionalKey(described(Names, "Any of these options, by long name: force, or method=POST.")),
  hasArgs: Schema.optionalKey(described(Schema.Boolean, "Whether it has positional arguments.")),
  roles: Schema.optionalKey(described(Schema.Record(Schema.String, Role), "Other roles, by option name.")),
  ...behaviourFields,
});
export type Variant = typeof Variant.Type;

const entryFields = {
  means: Schema.optionalKey(described(Schema.String, "The program and subcommands that this is a name for.")),
  flags: Schema.optionalKey(described(Names, "Options without a value, with all spellings: -f --force.")),
  values: Schema.optionalKey(described(Names, "Options that take a value.")),
  attached: Schema.optionalKey(described(Names, "Options whose value, if any, is in the same word.")),
  pairs: Schema.optionalKey(described(Names, "Options that take two values.")),
  options: Schema.optionalKey(
    described(Schema.Record(Schema.String, Role), "Options whose value has a role: -o --output: write."),
  ),
  implies: Schema.optionalKey(
    described(Schema.Record(Schema.String, Names), "Flags that stand for others: -D: [delete, force]."),
  ),
  style: Schema.optionalKey(
    described(
      Schema.Literals(["gnu", "single-dash", "key-value", "tar", "find", "plain"]),
      "How its options are spelled.",
    ),
  ),
  launches: Schema.optionalKey(described(Names, "Programs that it runs when its first argument names one.")),
  input: Schema.optionalKey(described(Schema.String, "The option that text on its input stands for.")),
  withPaths: Schema.optionalKey(
    described(Schema.String, "The option that it has when its arguments name files to write."),
  ),
  abbreviates: Schema.optionalKey(described(Schema.Boolean, "It accepts a long option's unique prefix.")),
  optionsFirst: Schema.optionalKey(described(Schema.Boolean, "Its options end at its first argument.")),
  when: Schema.optionalKey(
    described(Schema.Array(Variant), "What differs with certain options. Later wins."),
  ),
  ...behaviourFields,
};

export interface ProgramEntry extends Schema.Struct.Type<typeof entryFields> {
  readonly subcommands?: Readonly<Record<string, ProgramEntry>>;
}

/** What one program, or one of its subcommands, does with its words. */
export const ProgramEntry: Schema.Codec<ProgramEntry> = Schema.Struct({
  ...entryFields,
  subcommands: Schema.optionalKey(
    Schema.Record(
      Schema.String,
      Schema.suspend(() => ProgramEntry),
    ),
  ),
}).annotate({ identifier: "ProgramEntry" });
