import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { codeOf, InputError, messageOf } from "../base/errors.ts";
import type { Environment } from "../event/vocabulary.ts";
import type { Home } from "./home.ts";

/** Where an operation runs. Nothing in operations/ reads the process's own folder or variables. */
export class Workspace extends Context.Service<
  Workspace,
  { readonly home: Home; readonly cwd: string; readonly env: Environment }
>()("hindcast/Workspace") {}

/** An operation could not be done, for a reason that the person can act on. */
export class HindcastError extends Schema.TaggedError<HindcastError>()("HindcastError", {
  message: Schema.String,
}) {}

export type Operation<Result> = Effect.Effect<Result, HindcastError, Workspace>;

/** Bad input and refusals by the system are failures. Anything else is a defect of hindcast's. */
function failOrDie(error: unknown): Effect.Effect<never, HindcastError> {
  const isExpected = error instanceof InputError || /^(E[A-Z]+$|SQLITE_)/.test(codeOf(error));
  return isExpected ? Effect.fail(new HindcastError({ message: messageOf(error) })) : Effect.die(error);
}

/** Runs the plain functions of the core, which throw, as an effect. */
export function attempt<Result>(run: () => Result | Promise<Result>): Effect.Effect<Result, HindcastError> {
  return Effect.tryPromise({ try: async () => run(), catch: (error) => error }).pipe(Effect.catch(failOrDie));
}
