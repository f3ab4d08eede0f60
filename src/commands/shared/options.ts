// The kinds of option that operations take, and the options that several share.
import * as Schema from "effect/Schema";
import { MODES } from "../../event/vocabulary.ts";

const isCount = (value: number): boolean => value === Infinity || (Number.isInteger(value) && value >= 0);

export const Text = Schema.optional(Schema.String);
/** A list, or its only entry. */
export const Texts = Schema.optional(Schema.ArrayEnsure(Schema.String));
export const Switch = Schema.optional(Schema.Boolean);
export const Count = Schema.optional(
  Schema.Number.check(Schema.makeFilter(isCount, { expected: "a whole number, 0 or more" })),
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
