import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { codeOf, InputError, messageOf } from "../../base/errors.ts";
import type { Workspace } from "../../home/workspace.ts";

/** The workspace, as a service of Effect's. */
export class CurrentWorkspace extends Context.Service<CurrentWorkspace, Workspace>()("hindcast/Workspace") {}

/** An operation could not be done, for a reason that the person can act on. */
export class HindcastError extends Schema.TaggedError<HindcastError>()("HindcastError", {
  message: Schema.String,
}) {}

export type Operation<Result> = Effect.Effect<Result, HindcastError, CurrentWorkspace>;

/** Bad input and refusals by the system are failures. Anything else is a defect of hindcast's. */
function failOrDie(error: unknown): Effect.Effect<never, HindcastError> {
  const isExpected = error instanceof InputError || /^(E[A-Z]+$|SQLITE_)/.test(codeOf(error));
  return isExpected ? Effect.fail(new HindcastError({ message: messageOf(error) })) : Effect.die(error);
}

/** Runs the plain functions of the core, which throw, as an effect. */
export function attempt<Result>(run: () => Result | Promise<Result>): Effect.Effect<Result, HindcastError> {
  return Effect.tryPromise({ try: async () => run(), catch: (error) => error }).pipe(Effect.catch(failOrDie));
}

export function inWorkspace<Result>(
  run: (workspace: Workspace) => Result | Promise<Result>,
): Operation<Result> {
  return CurrentWorkspace.use((workspace) => attempt(() => run(workspace)));
}
