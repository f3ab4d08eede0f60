// The kinds of option that operations take, and the options that several share.
import * as Schema from "effect/Schema";
import { parseDuration } from "../../base/duration.ts";
import { InputError } from "../../base/errors.ts";
import { MODES } from "../../event/vocabulary.ts";

const isCount = (value: number): boolean => value === Infinity || (Number.isInteger(value) && value >= 0);

export const Text = Schema.optional(Schema.String);
/** A list, or its only entry. */
export const Texts = Schema.optional(Schema.ArrayEnsure(Schema.String));
export const Switch = Schema.optional(Schema.Boolean);
export const Count = Schema.optional(
  Schema.Number.check(Schema.makeFilter(isCount, { expected: "a whole number, 0 or more" })),
);
export const OnProgress = Schema.optional(
  Schema.declare((value): value is (done: number, total: number) => void => typeof value === "function", {
    expected: "a function",
  }),
);
export const AnyMode = Schema.optional(Schema.Literals(MODES));

/** The options behind `ProjectChoice`. */
export const projectOptions = { project: Text, allProjects: Switch };
/** The options behind `Selection`, but for `from`. */
export const storedSelectionOptions = {
  ...projectOptions,
  since: Text,
  until: Text,
  agent: Text,
  session: Text,
};
export const selectionOptions = { ...storedSelectionOptions, from: Texts };

const LONGEST_DURATION_MS = 366 * 86_400_000;

/** The time at which a duration that starts now, such as `30m`, ends. */
export function timeAfter(duration: string): number {
  const length = parseDuration(duration.trim());
  if (!length || length > LONGEST_DURATION_MS)
    throw new InputError(`"${duration}" is not a duration of up to a year, such as 90s, 30m, 2h or 1d.`);
  return Date.now() + Math.ceil(length);
}
