import * as Effect from "effect/Effect";
import * as Flag from "effect/cli/Flag";
import { printableJson } from "../../base/printable.ts";

export function switchFlag(name: string, description: string): Flag.Flag<boolean> {
  return Flag.Boolean(name).pipe(
    Flag.withoutNegation,
    Flag.withDescription(description),
    Flag.withDefault(false),
  );
}

export function optionalFlag<Value>(
  flag: Flag.Flag<Value>,
  description: string,
): Flag.Flag<Value | undefined> {
  return flag.pipe(Flag.withDescription(description), Flag.withDefault(undefined));
}

export const json = switchFlag("json", "Print the result as JSON");

/** Prints a result, as JSON or through its view. */
export function show<Result>(
  result: Result,
  asJson: boolean,
  view: (result: Result) => string,
): Effect.Effect<void> {
  return Effect.sync(() => {
    process.stdout.write(`${asJson ? printableJson(result, 2) : view(result)}\n`);
  });
}

/** Exit code 1: the command ran, and a check or a budget failed. */
export const failCheck: Effect.Effect<void> = Effect.sync(() => {
  process.exitCode = 1;
});
