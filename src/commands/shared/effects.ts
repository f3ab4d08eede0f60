// Where plain operations meet Effect, which runs the command line and is offered by the library.
import { existsSync, statSync } from "node:fs";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { InputError, messageOf } from "../../base/errors.ts";
import type { Workspace } from "../../home/workspace.ts";
import { isActionable } from "./operation.ts";

/** The workspace, as a service of Effect's. */
export class CurrentWorkspace extends Context.Service<CurrentWorkspace, Workspace>()("hindcast/Workspace") {}

/** An operation could not be done, for a reason that the person can act on. */
export class HindcastError extends Schema.TaggedError<HindcastError>()("HindcastError", {
  message: Schema.String,
}) {}

export type WorkspaceEffect<Result> = Effect.Effect<Result, HindcastError, CurrentWorkspace>;

/** An error that the person cannot act on is a defect of hindcast's. */
function failOrDie(error: unknown): Effect.Effect<never, HindcastError> {
  if (error instanceof HindcastError) return Effect.fail(error);
  return isActionable(error)
    ? Effect.fail(new HindcastError({ message: messageOf(error) }))
    : Effect.die(error);
}

export function asEffect<Result>(run: (workspace: Workspace) => Promise<Result>): WorkspaceEffect<Result> {
  async function runIn(workspace: Workspace): Promise<Result> {
    const { folder } = workspace.home;
    if (existsSync(folder) && !statSync(folder).isDirectory())
      throw new InputError(`hindcast's home must be a folder, and ${folder} is a file.`);
    return run(workspace);
  }
  return CurrentWorkspace.use((workspace) =>
    Effect.tryPromise({ try: () => runIn(workspace), catch: (error) => error }).pipe(Effect.catch(failOrDie)),
  );
}
