import { printableJson, printableLines } from "../../base/printable.ts";

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Prints a result, as JSON or through its view. The view is given the flags too. */
export function show<Result, Flags extends { readonly json: boolean }>(
  result: Result,
  flags: Flags,
  view: (result: Result, flags: Flags) => string,
): void {
  print(flags.json ? printableJson(result, 2) : view(result, flags));
}

export function printProblem(message: string): void {
  console.error(`hindcast: ${printableLines(message)}`);
}

/** Exit code 1: the command ran, and a check or a budget failed. */
export function failCheck(): void {
  process.exitCode = 1;
}
