import * as Schema from "effect/Schema";

/** What a program does with an argument or with an option's value: see docs/programs.md. */
const FILE_ROLES = [
  "read",
  "write",
  "edit",
  "touch",
  "delete",
  "prune",
  "execute",
  "task",
  "filter",
] as const;
const TRANSFER_ROLES = ["download", "upload", "data", "url", "location"] as const;
const GIT_ROLES = ["revision-file", "revision-or-write"] as const;
const PLACE_ROLES = ["into", "search", "download-folder", "remote", "host", "cwd", "folder"] as const;
const CODE_ROLES = ["variable", "placeholder", "command", "shell", "runs", "code", "opaque"] as const;
const TEXT_ROLES = ["text", "pattern", "content", "sql"] as const;
const ROLES = [...TEXT_ROLES, ...FILE_ROLES, ...TRANSFER_ROLES, ...GIT_ROLES, ...PLACE_ROLES, ...CODE_ROLES];
export type Role = (typeof ROLES)[number];
/** A word in any other role may be a file by itself, and `fileTarget` must say what happens to it. */
export type RoleWithoutFile = (typeof TEXT_ROLES | typeof PLACE_ROLES | typeof CODE_ROLES)[number];

function key<Type extends Schema.Top>(
  schema: Type,
  description: string,
): Schema.optionalKey<Type["Rebuild"]> {
  return Schema.optionalKey(schema.annotate({ description }));
}

const Role = Schema.Literals(ROLES);
const ArgumentRoles = Schema.Array(
  Schema.Literals([...ROLES, ...ROLES.map((role) => `${role}...` as const)]),
);
const Names = Schema.Array(Schema.String);

const behaviourFields = {
  args: key(ArgumentRoles, "The role of each positional argument. One may end in ... to repeat."),
  defaultArg: key(Schema.String, "The argument that it assumes when given none."),
  afterDashes: key(Role, "The role of the arguments after --, and of no others."),
  readOnly: key(Schema.Boolean, "It changes nothing."),
  recursive: key(Schema.Boolean, "Its deletes take whole folders."),
  replaces: key(
    Schema.Boolean,
    "Its writes replace all that a file held. By default only copies and downloads do.",
  ),
  sends: key(Schema.Boolean, "It gives data to the hosts that it contacts."),
  mirrors: key(Schema.Boolean, "It deletes what its destination has extra."),
  moves: key(Schema.Boolean, "It deletes the files that it has copied."),
  joins: key(Schema.Boolean, "It joins the words of its command into a shell line."),
  saves: key(Schema.Boolean, "It saves each URL under the URL's own file name."),
  prints: key(
    Schema.Literals(["contents", "lines", "names", "number", "nothing", "saves", "setup", "other"]),
    "Its output: text made from what it reads, whole lines of that, file names, a number or id, nothing, nothing as it saves its input to its files, or shell code that only sets variables.",
  ),
  language: key(
    Schema.Literals(["shell", "other", "none"]),
    "It is an interpreter: given no code, it runs its input.",
  ),
  dialect: key(
    Schema.Literals(["powershell", "cmd", "fish", "zsh"]),
    "The language of its shell scripts, if not POSIX.",
  ),
  script: key(
    Schema.Literals(["awk", "sed", "none"]),
    "Its pattern is a script that may write files and run commands.",
  ),
  sql: key(
    Schema.Literals(["standard", "mysql", "lines", "code"]),
    "It is a database client: its input and the files that it reads are statements, in this syntax.",
  ),
  runs: key(
    Schema.Literals(["here", "elsewhere", "per-input", "never"]),
    "How it runs a command: here, on another machine or in a container, on its input, or not at all.",
  ),
};

const Variant = Schema.Struct({
  has: key(Names, "Any of these options, by long name: force, or method=POST."),
  hasArgs: key(Schema.Boolean, "Whether it has positional arguments."),
  roles: key(Schema.Record(Schema.String, Role), "Other roles, by option name."),
  ...behaviourFields,
});
export type Variant = typeof Variant.Type;

const entryFields = {
  means: key(Schema.String, "The program and subcommands that this is a name for."),
  flags: key(Names, "Options without a value, with all spellings: -f --force."),
  values: key(Names, "Options that take a value."),
  attached: key(Names, "Options whose value, if any, is in the same word."),
  pairs: key(Names, "Options that take two values."),
  options: key(Schema.Record(Schema.String, Role), "Options whose value has a role: -o --output: write."),
  env: key(Schema.Record(Schema.String, Role), "Variables whose value has a role: PGHOST: host."),
  implies: key(Schema.Record(Schema.String, Names), "Flags that stand for others: -D: [delete, force]."),
  style: key(
    Schema.Literals(["gnu", "single-dash", "key-value", "tar", "find", "powershell", "slash", "plain"]),
    "How its options are spelled.",
  ),
  launches: key(Names, "Programs that it runs when its first argument names one."),
  input: key(Schema.String, "The option that text on its input stands for."),
  withPaths: key(Schema.String, "The option that it has when its arguments name files to write."),
  argsFromInput: key(Schema.Boolean, "Given no arguments, it takes the lines of its input for them."),
  abbreviates: key(Schema.Boolean, "It accepts a long option's unique prefix."),
  optionsFirst: key(Schema.Boolean, "Its options end at its first argument."),
  when: key(Schema.Array(Variant), "What differs with certain options. Later wins."),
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
