import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as plainOperations from "./commands/operations.ts";
import { openCheckedRecorder } from "./commands/serve/operation.ts";
import {
  asEffect,
  CurrentWorkspace,
  HindcastError,
  type WorkspaceEffect,
} from "./commands/shared/effects.ts";
import type { Environment } from "./event/vocabulary.ts";
import { workspaceAt, type Workspace } from "./home/workspace.ts";
import type { LiveRecorder, RecordOptions } from "./hook/embedded.ts";

export { HindcastError, CurrentWorkspace as Workspace };
export type { LiveRecorder, WorkspaceEffect as Operation, RecordOptions };
export type { Explanation } from "./commands/explain/result.schema.ts";
export type { LabelResult } from "./commands/label/result.schema.ts";
export type { ModeResult } from "./commands/mode/result.schema.ts";
export type { PermissionsResult } from "./permissions/suggest.schema.ts";
export type { ReplayResult } from "./replay/replay.schema.ts";
export type { ReportResult } from "./replay/report.schema.ts";
export type { ReviewResult } from "./commands/review/result.schema.ts";
export type { SuggestResult } from "./suggest/suggest.schema.ts";
export type { ConnectResult, DisconnectResult, StatusResult } from "./connect/connection.schema.ts";
export type { Event } from "./event/event.schema.ts";
export type { Answer, Mode } from "./event/vocabulary.ts";
export type { Selection } from "./replay/filter.ts";
export type { Erasure } from "./commands/erase/result.schema.ts";
export type { ImportResult } from "./import/result.schema.ts";
export type { ServedAnswer } from "./hook/serve.schema.ts";
export type { Verification } from "./store/verify.schema.ts";
export type { RuleDefinition, RuleDocument } from "./rules/rule-file.ts";

export interface HindcastOptions {
  /** hindcast's home. By default `$HINDCAST_HOME`, else `~/.hindcast`. */
  readonly dir?: string | undefined;
  /** The folder whose project is meant, and from which relative paths start. */
  readonly cwd?: string | undefined;
  readonly env?: Environment | undefined;
}

type Operations = typeof plainOperations;

/** The options of any method, such as `OptionsOf<"replay">`. */
export type OptionsOf<Name extends keyof Operations> = Parameters<Operations[Name]>[0];
/** The result of any method, such as `ResultOf<"replay">`. */
export type ResultOf<Name extends keyof Operations> = Awaited<ReturnType<Operations[Name]>>;

/** The options may be left out where none is required. */
type Method<Options, Outcome> = object extends Options
  ? (options?: Options) => Outcome
  : (options: Options) => Outcome;

/** Each method gives what its command prints with `--json`, or rejects with a `HindcastError`. */
export type Hindcast = {
  readonly [Name in keyof Operations]: Method<OptionsOf<Name>, Promise<ResultOf<Name>>>;
} & {
  openRecorder(options?: RecordOptions): LiveRecorder;
};

type Effects = {
  readonly [Name in keyof Operations]: Method<OptionsOf<Name>, WorkspaceEffect<ResultOf<Name>>>;
};

/** Has one function for each operation, which returns what `finish` makes of the operation's effect. */
function methodsOf(finish: (effect: WorkspaceEffect<object>) => unknown): unknown {
  const methods = Object.entries(plainOperations).map(([name, run]) => [
    name,
    (options = {}) => finish(asEffect<object>((workspace) => run(options as never, workspace))),
  ]);
  return Object.fromEntries(methods);
}

/** For programs written with Effect: the same methods, as effects. */
export const operations = methodsOf((effect) => effect) as Effects;

/** The library prints nothing: its warnings are in the results. */
function workspaceOf({ dir, cwd = ".", env = process.env }: HindcastOptions): Workspace {
  return workspaceAt(dir, cwd, env, () => {});
}

/** For programs written with Effect: what `operations` need. */
export function workspaceLayer(options: HindcastOptions = {}): Layer.Layer<CurrentWorkspace> {
  return Layer.sync(CurrentWorkspace, () => workspaceOf(options));
}

export function createHindcast(options: HindcastOptions = {}): Hindcast {
  const workspace = workspaceOf(options);
  const methods = methodsOf((effect) =>
    Effect.runPromise(Effect.provideService(effect, CurrentWorkspace, workspace)),
  );
  return { ...(methods as Hindcast), openRecorder: (given = {}) => openCheckedRecorder(given, workspace) };
}
