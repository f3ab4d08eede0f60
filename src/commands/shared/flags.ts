// Flags that `replay`, `report`, `review`, `explain` and `label` share.
import * as Argument from "effect/cli/Argument";
import * as Flag from "effect/cli/Flag";
import { optionalFlag } from "./output.ts";

export function countFlag(name: string, description: string): Flag.Flag<number | undefined> {
  const flag = Flag.Int(name).pipe(
    Flag.withMetavar("N"),
    Flag.filter(
      (value) => value >= 0,
      () => "0 or more",
    ),
  );
  return optionalFlag(flag, description);
}

export function fileFlag(name: string, description: string): Flag.Flag<string | undefined> {
  return optionalFlag(Flag.String(name).pipe(Flag.withMetavar("FILE")), description);
}

export const rulesFlag = fileFlag("rules", "Use this rule file in place of the project's");

export const examplesFlag = countFlag("examples", "Examples in each list (default: 3; on a page, 200)");

/** Views print a `seq` as `#412`, so that spelling is taken too. */
export const seqArgument = Argument.String("seq").pipe(
  Argument.withDescription("A call's number, as replay and review show it"),
  Argument.filter(
    (text) => /^#?\d{1,15}$/.test(text),
    () => "a call's number, such as 412",
  ),
  Argument.map((text) => Number(text.replace("#", ""))),
);
