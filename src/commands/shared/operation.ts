// An operation is all that a command does but print. The command line, the library and other operations call it.
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { codeOf, InputError } from "../../base/errors.ts";
import { isObject } from "../../base/json.ts";
import type { Workspace } from "../../home/workspace.ts";
import { didYouMean } from "../../rules/problem.ts";

interface Warned {
  /** What the person should know, though the operation went on. Absent if there is nothing. */
  readonly warnings?: readonly string[];
}

export type Operation<Options, Outcome> = (
  options: Options,
  workspace: Workspace,
) => Promise<Outcome & Warned>;

type OptionsSchema = Schema.Decoder<object> & { readonly fields: object };

/** Flags that only say how a terminal shows a result or asks. Every operation takes them, to no effect. */
const TERMINAL_FLAGS = ["json", "csv", "format", "watch", "follow", "yes"];

/** An unknown option is refused, since a misspelt `dryRun` must not erase anything. */
function refuseUnknown(names: readonly string[], known: readonly string[]): void {
  const unknown = names.find((name) => !known.includes(name) && !TERMINAL_FLAGS.includes(name));
  if (unknown === undefined) return;
  const hint = didYouMean(unknown, known, `the options are ${known.join(", ")}.`);
  throw new InputError(`There is no option \`${unknown}\`; ${hint}`);
}

/** Turns Schema's `Expected boolean | undefined at ["all"]` into a sentence. */
function sentenceOf({ message }: Schema.SchemaError): string {
  const [, expected, name] = /^(?:Expected (.*)|.*)\n\s*at \["(\w+)"/.exec(message) ?? [];
  if (expected === undefined) return `The option \`${name}\` is missing.`;
  return `Invalid value for the option \`${name}\`: expected ${expected.replace(" | undefined", "").replaceAll(" | ", " or ")}.`;
}

export function decodeOptions<Options extends OptionsSchema>(
  schema: Options,
  given: unknown,
): Options["Type"] {
  if (!isObject(given)) throw new InputError("The options must be an object.");
  const entries = Object.entries(given).filter(([, value]) => value !== undefined && value !== null);
  refuseUnknown(
    entries.filter(([, value]) => value !== false).map(([name]) => name),
    Object.keys(schema.fields),
  );
  const decoded = Schema.decodeUnknownResult(schema)(Object.fromEntries(entries));
  if (Result.isFailure(decoded)) throw new InputError(sentenceOf(decoded.failure));
  return decoded.success;
}

/**
 * `run` starts only once the options fit their schema. What it passes to `workspace.warn` is added to its
 * result as `warnings`, and passed on to the caller's workspace.
 */
export function operation<Options extends OptionsSchema, Outcome extends object>(
  schema: Options,
  run: (options: Options["Type"], workspace: Workspace) => Outcome | Promise<Outcome>,
): Operation<Options["Encoded"], Outcome> {
  return async (given, workspace) => {
    const warnings: string[] = [];
    const warn = (message: string): void => {
      if (warnings.includes(message)) return;
      warnings.push(message);
      workspace.warn(message);
    };
    const outcome = await run(decodeOptions(schema, given), { ...workspace, warn });
    return warnings.length > 0 ? { ...outcome, warnings } : outcome;
  };
}

/** Whether the person can act on an error: it is bad input, or a refusal by the system or by SQLite. */
export function isActionable(error: unknown): error is Error {
  return error instanceof InputError || /^(E[A-Z]+$|SQLITE_)/.test(codeOf(error));
}

/** The message of an error that the person can act on. Any other error is thrown again. */
export function actionableMessage(error: unknown): string {
  if (!isActionable(error)) throw error;
  return error.message;
}
