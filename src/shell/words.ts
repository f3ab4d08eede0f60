import type { Command, Option } from "../event/action.ts";
import { baseName, descend, type Invocation, type Located, locate, readInvocation } from "./invocation.ts";
import { findOption } from "./options.ts";
import type { ProgramEntry } from "./program.schema.ts";
import { withoutDashes } from "./program.ts";
import { plainWords } from "./stream.ts";
import type { ProgramTable } from "./table.ts";

export type ParsedWords = Pick<Command, "program" | "args" | "options">;

const MAX_WRAPPERS_SHOWN = 3;

/** Reads plain words as a command's are read, so that a `run:` pattern and a command compare equal. */
export function parseWords(words: readonly string[], table: ProgramTable): ParsedWords {
  return wordsOf(readInvocation(plainWords(words), table), table, false);
}

/** The words that rules test. A wrapper gets its command's too, so `npx prisma migrate` can be matched. */
export function wordsOf(invocation: Invocation, table: ProgramTable, guessesValues = true): ParsedWords {
  const args: string[] = [];
  const options: Option[] = [];
  for (let current = invocation, depth = 0; ; depth++) {
    for (const subcommand of current.subcommands) args.push(subcommand);
    for (const operand of current.operands) args.push(operand.text);
    for (const { name, value: given, followedBy, argAt } of current.options) {
      const value = given?.text ?? (guessesValues ? followedBy : undefined);
      const option = value === undefined ? { name } : { name, value };
      options.push(argAt === undefined || depth > 0 ? option : { ...option, argAt });
    }
    if (current.inner.length === 0 || depth === MAX_WRAPPERS_SHOWN) break;
    current = readInvocation(current.inner, table);
    args.push(current.name);
  }
  return { program: invocation.name, args, options };
}

function locateIn(program: string, args: readonly string[], table: ProgramTable): Located {
  const located = locate(program, table);
  for (const arg of args) if (!descend(located, arg, table)) break;
  return located;
}

/** Whether the table knows the last of these words, as a program or as a subcommand of those before it. */
export function isListed([program = "", ...args]: readonly string[], table: ProgramTable): boolean {
  const last = args.pop();
  if (last === undefined) return table.find(program) !== undefined;
  return descend(locateIn(program, args, table), last, table);
}

/** The programs that a command which starts with this name may turn out to be: `bun x` is `bunx`. */
export function programsMeantBy(name: string, table: ProgramTable): readonly string[] {
  const located = locate(baseName(name), table);
  return [located.name, ...located.program.othersMeant];
}

/** The name under which a command lists the option `spelled`, which may lack its dashes. */
export function optionName(
  program: string,
  args: readonly string[],
  spelled: string,
  table: ProgramTable,
): string {
  const bare = withoutDashes(spelled);
  for (const { program: entry } of [locateIn(program, args, table), locate(program, table)]) {
    const spec = findOption(`-${bare}`, entry) ?? findOption(`--${bare}`, entry);
    if (spec) return spec.implies?.at(-1) ?? spec.name;
  }
  return bare;
}

/** The leading arguments that name a subcommand. */
export function subcommandsOf(command: Pick<Command, "program" | "args">, table: ProgramTable): string[] {
  const { program, subcommands } = locateIn(command.program, command.args, table);
  const next = command.args[subcommands.length];
  const isUnlisted = program.subcommand && !program.entry.args && next && /^[a-z][\w:-]*$/.test(next);
  return isUnlisted ? [...subcommands, next] : subcommands;
}

/** Whether the program is a wrapper, a shell or an interpreter, so that allowing it allows anything. */
export function runsOtherCode(program: string, table: ProgramTable): boolean {
  const { entry } = locate(program, table).program;
  const roles = [...(entry.args ?? []), entry.afterDashes ?? "text"];
  return (
    entry.language !== undefined || roles.some((role) => /^(command|shell|code|opaque|execute)/.test(role))
  );
}

/** Whether any of the program's commands may give a database statements, itself or through inline code. */
export function mayGiveSql(program: string, table: ProgramTable): boolean {
  return takesSql(locate(program, table).program.entry);
}

function takesSql({ sql, language, args = [], options = {}, subcommands = {} }: ProgramEntry): boolean {
  if (sql || language === "other") return true;
  const roles = [...args, ...Object.values(options)];
  return roles.some((role) => /^(sql|code)/.test(role)) || Object.values(subcommands).some(takesSql);
}
