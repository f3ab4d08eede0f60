// The statements that a command gives a database: as arguments, on its input, in a file or from inline code.
import { ANY_TEXT } from "../event/partial-text.ts";
import type { Running } from "./command.ts";
import { statementsOfCode } from "./inline-code.ts";
import type { Operand } from "./invocation.ts";
import { NONE } from "./line.ts";
import { lasting, statementsOf } from "./sql.ts";
import { readsBehind } from "./stream.ts";

export function statementsGiven(operands: readonly Operand[], running: Running): readonly string[] {
  const { sql, joins } = running.invocation.behaviour;
  if (!sql && !operands.some(({ role }) => role === "sql" || role === "code")) return NONE;
  const textsAs = (wanted: string): string[] =>
    operands.filter(({ role }) => role === wanted).map(({ word }) => word.text);
  const given = joins ? [textsAs("sql").join(" ")] : textsAs("sql");
  const texts = sql && sql !== "code" ? [...given, ...scriptsRead(running)] : given;
  const statements = [
    ...texts.flatMap((text) => statementsOf(text, sql === "code" ? undefined : sql)),
    ...textsAs("code").flatMap(statementsOfCode),
  ];
  return lasting(statements);
}

/** The client's input, and the files that it reads. A file's text is known only if this line wrote it. */
function scriptsRead({ actions, context: { stdin, line } }: Running): string[] {
  const reads = [...actions.filter(({ effect }) => effect === "read"), ...(stdin ? readsBehind(stdin) : [])];
  const texts = [stdin?.text ?? "", ...reads.map(({ target }) => line.written.get(target) ?? ANY_TEXT)];
  return texts.map((text) => (line.spend(text.length) ? text : ANY_TEXT));
}
