import * as Schema from "effect/Schema";

export const PauseResult = Schema.Struct({
  /** When rules block again in the current folder, in milliseconds since 1970. Null if they are not paused. */
  until: Schema.NullOr(Schema.Int),
  /** Whose pause that is: this project's, or the user's, which covers all projects. */
  scope: Schema.optional(Schema.Literals(["project", "user"])),
});
export type PauseResult = typeof PauseResult.Type;

export const published = { pause: PauseResult };
