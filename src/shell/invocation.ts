import { ANY_TEXT } from "../event/partial-text.ts";
import { type FindExpression, readFind } from "./find.ts";
import { type Cursor, type GivenOption, isOption, readOption, withoutCancelled } from "./options.ts";
import type { Role, Variant } from "./program.schema.ts";
import { Program } from "./program.ts";
import type { Word } from "./stream.ts";
import type { ProgramTable } from "./table.ts";
import { operandsOfScript } from "./text-scripts.ts";

/** A command's words, sorted out by the program table. */
export interface Invocation extends Readonly<Located> {
  readonly operands: readonly Word[];
  /** How many operands came before `--`; undefined without one. */
  readonly dashesAt?: number;
  readonly options: readonly GivenOption[];
  /** The entry's behaviour with these options. */
  readonly behaviour: Variant;
  /** The words of the command that it wraps. */
  readonly inner: readonly Word[];
  /** Those words if an option that the table does not list takes a value, as in `npx -w api prisma`. */
  readonly otherInner?: readonly Word[];
  readonly find?: FindExpression;
}

export interface Located {
  name: string;
  /** The entry of the deepest subcommand. */
  program: Program;
  subcommands: string[];
}

const UNLISTED = new Program({});
/** No program has subcommands deeper than this, counted past those that the table lists. */
const MAX_SUBCOMMANDS = 5;

export function baseName(path: string): string {
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  // zsh's `=git` is the path of git.
  return name.replace(/^=(?=\w)|\.(exe|cmd|bat)$/gi, "");
}

export function locate(name: string, table: ProgramTable): Located {
  // python3.12 and php8.2 behave as python and php do.
  const program = table.find(name) ?? table.find(name.replace(/\d{1,2}(\.\d{1,3}){1,2}$/, "")) ?? UNLISTED;
  const located = { name, program, subcommands: [] };
  followAlias(located, table);
  return located;
}

/** Steps into a subcommand, if `text` names one. */
export function descend(located: Located, text: string, table: ProgramTable): boolean {
  const program = located.program.subcommand?.(text);
  if (!program) return false;
  located.program = program;
  located.subcommands.push(text);
  followAlias(located, table);
  return true;
}

function followAlias(located: Located, table: ProgramTable): void {
  const { means } = located.program.entry;
  if (means === undefined) return;
  const [name = "", ...subcommands] = means.split(" ");
  let program = table.find(name);
  for (const subcommand of subcommands) program = program?.subcommand?.(subcommand);
  Object.assign(located, { name, subcommands, program: program ?? UNLISTED });
}

/**
 * An option that the table does not list may or may not take the next word, so both readings are tried.
 * In `kubectl --as admin delete`, only the second finds a subcommand.
 */
export function readInvocation(words: readonly Word[], table: ProgramTable): Invocation {
  const asFlags = readAs("flag", words, table);
  const { program, subcommands, options, inner } = asFlags;
  const mayHideWords = program.subcommand || program === UNLISTED || inner.length > 0;
  if (!mayHideWords || !options.some(({ followedBy }) => followedBy !== undefined)) return asFlags;
  const asValues = readAs("value", words, table);
  if (asValues.subcommands.length > subcommands.length) return asValues;
  if (!isProgram(asValues.inner[0], table) || isProgram(inner[0], table)) return asFlags;
  return inner.length === 0 ? asValues : { ...asFlags, otherInner: asValues.inner };
}

function isProgram(word: Word | undefined, table: ProgramTable): boolean {
  return (
    word !== undefined && locate(baseName(word.text).replace(/(?<=.)@.*/, ""), table).program !== UNLISTED
  );
}

/** How an option that the table does not list is taken. */
type Unlisted = "flag" | "value";

function readAs(unlisted: Unlisted, words: readonly Word[], table: ProgramTable): Invocation {
  const written = baseName(words[0]?.text ?? "");
  const located = locate(written.includes(ANY_TEXT) ? ANY_TEXT : written, table);
  if (located.program.style === "find") {
    const find = readFind(words);
    const behaviour = located.program.entry;
    return { ...located, operands: find.roots, options: find.options, behaviour, inner: [], find };
  }

  const cursor: Cursor = { words, next: 1, options: [] };
  const letters = words[1]?.text ?? "";
  if (located.program.style === "tar" && /^[a-z]+$/i.test(letters)) {
    cursor.next++;
    // In `tar czf out.tgz`, the letters have no dash and their values follow in the same order.
    for (const letter of new Set(letters)) readOption({ text: `-${letter}` }, located.program, cursor);
  }
  const { operands, dashesAt, inner } = readWords(unlisted, cursor, located, table);
  const options = withoutCancelled(cursor.options);
  const behaviour = behaviourOf(located.program, options, operands.length > 0 || inner.length > 0);
  // V8 is slow to add fields after a leading spread, and this runs for every command.
  const { name, program, subcommands } = located;
  return { name, program, subcommands, operands, dashesAt, options, behaviour, inner };
}

function readWords(
  unlisted: Unlisted,
  cursor: Cursor,
  located: Located,
  table: ProgramTable,
): Pick<Invocation, "operands" | "dashesAt" | "inner"> {
  const { words } = cursor;
  const operands: Word[] = [];
  let dashesAt: number | undefined;
  let optionsEnded = false;
  for (let word = words[cursor.next++]; word; word = words[cursor.next++]) {
    const { program } = located;
    if (word.text === "--" && dashesAt === undefined && program.style !== "plain") {
      if (program.entry.afterDashes === "command")
        return { operands, dashesAt, inner: words.slice(cursor.next) };
      dashesAt = operands.length;
      optionsEnded = true;
    } else if (!optionsEnded && isOption(word.text, program)) {
      readOption(word, program, cursor);
      const last = cursor.options.at(-1);
      if (last?.role === "command" && last.value) {
        return { operands, dashesAt, inner: [last.value, ...words.slice(cursor.next)] };
      }
    } else if (operands.length > 0 || !descend(located, word.text, table)) {
      const startsInner = startsInnerCommand(word.text, program, operands.length);
      const option = cursor.afterUnlisted === cursor.next - 1 ? cursor.options.at(-1) : undefined;
      if (
        option &&
        unlisted === "value" &&
        operands.length === 0 &&
        !(startsInner && isProgram(word, table))
      ) {
        cursor.options.splice(-1, 1, { name: option.name, value: word });
        continue;
      }
      if (startsInner) return { operands, dashesAt, inner: words.slice(cursor.next - 1) };
      if (option && mayHaveSubcommands(located) && operands.length < MAX_SUBCOMMANDS)
        option.argAt = located.subcommands.length + operands.length;
      operands.push(word);
      if (word.mayBeOptions && !optionsEnded && program.style !== "plain")
        cursor.options.push({ name: ANY_TEXT });
      optionsEnded ||= program.entry.optionsFirst === true && !program.subcommand;
      if (program.entry.optionsFirst && program.subcommand) located.program = UNLISTED;
    }
  }
  return { operands, dashesAt, inner: [] };
}

function mayHaveSubcommands({ program, subcommands }: Located): boolean {
  return !program.entry.args && (program === UNLISTED || !!program.subcommand || subcommands.length > 0);
}

function startsInnerCommand(text: string, program: Program, position: number): boolean {
  const { args: roles, launches } = program.entry;
  if (position === 0 && launches?.includes(text)) return true;
  if (roles?.at(-1) !== "command") return false;
  return roles[0] === "variable..." ? !/^(\w+=|-$)/.test(text) : position >= roles.length - 1;
}

function behaviourOf(program: Program, options: readonly GivenOption[], hasArgs: boolean): Variant {
  let behaviour: Variant = program.entry;
  for (const variant of program.entry.when ?? []) {
    if (variant.hasArgs !== undefined && variant.hasArgs !== hasArgs) continue;
    if (variant.has && !variant.has.some((wanted) => options.some((option) => isGiven(wanted, option))))
      continue;
    behaviour = { ...behaviour, ...variant };
  }
  return behaviour;
}

function isGiven(wanted: string, { name, value }: GivenOption): boolean {
  if (!wanted.startsWith(name)) return false;
  if (wanted === name) return value?.text !== "false";
  return value !== undefined && wanted === `${name}=${value.text.toUpperCase()}`;
}

export interface Operand {
  readonly role: Role;
  readonly word: Word;
  readonly isArgument?: boolean;
}

export function hasOption({ options }: Pick<Invocation, "options">, name: string): boolean {
  return options.some((option) => option.name === name);
}

/** The first word that has one of `roles`. */
export function wordAs(operands: readonly Operand[], ...roles: Role[]): Word | undefined {
  return operands.find(({ role }) => roles.includes(role))?.word;
}

/** Each variable, option value and argument that has a role, in that order, and then what its script names. */
export function rolesOf(invocation: Invocation, env: Readonly<Record<string, string>>): Operand[] {
  const found = wordsWithRoles(invocation, env);
  const { script = "none" } = invocation.behaviour;
  if (script !== "none") return [...found, ...found.flatMap((operand) => operandsOfScript(script, operand))];
  const { style } = invocation.program;
  return style === "powershell" || style === "slash" ? found.flatMap(windowsItems) : found;
}

/** A cmdlet's list of paths has one on each line. */
function windowsItems(operand: Operand): Operand[] {
  const { role, word } = operand;
  if (["shell", "sql", "text", "pattern", "content", "data"].includes(role)) return [operand];
  return word.text
    .split("\n")
    .map((text) => ({ ...operand, word: { ...word, text: text.replaceAll("\\", "/") } }));
}

function wordsWithRoles(invocation: Invocation, env: Readonly<Record<string, string>>): Operand[] {
  const { program, options, operands, behaviour, dashesAt } = invocation;
  const found: Operand[] = [];
  for (const [name, role] of Object.entries(program.entry.env ?? {})) {
    const text = env[name];
    if (text && !options.some((option) => option.role === role)) found.push({ role, word: { text } });
  }
  for (const { name, value, role: usual } of options) {
    const role = behaviour.roles && Object.hasOwn(behaviour.roles, name) ? behaviour.roles[name] : usual;
    if (role && value) found.push({ role, word: value });
  }
  if (behaviour.afterDashes && dashesAt !== undefined && (dashesAt === 0 || !behaviour.language)) {
    for (const word of operands.slice(dashesAt)) found.push({ role: behaviour.afterDashes, word });
    return found;
  }
  if (!behaviour.args) return found;
  // `grep -e x` and `cp -t x` have no argument in the role that the option filled.
  const roles = behaviour.args.filter(
    (role) => !(["pattern", "into", "content"].includes(role) && wordAs(found, role as Role)),
  );
  // An empty word is the backup suffix of macOS's `sed -i ''`, and never a path.
  const given = operands.filter(({ text }, position) => text !== "" || position > 0 || !behaviour.has);
  if (given.length === 0 && behaviour.defaultArg) given.push({ text: behaviour.defaultArg });
  given.forEach((word, position) => {
    const role = roleAt(roles, position, given.length);
    if (role) found.push({ role, word, isArgument: true });
  });
  return found;
}

function roleAt(roles: readonly string[], position: number, count: number): Role | undefined {
  const repeated = roles.findIndex((role) => role.endsWith("..."));
  if (repeated < 0 || position < repeated) return roles[position] as Role | undefined;
  const fromEnd = roles.length - (count - position);
  const isTrailing = fromEnd > repeated && position > 0 && roles[fromEnd] !== "command";
  return (isTrailing ? roles[fromEnd] : roles[repeated]?.slice(0, -3)) as Role;
}
