import path from "node:path";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type { Environment } from "./event/vocabulary.ts";
import { printable } from "./base/printable.ts";
import { Home } from "./home/home.ts";
import * as operations from "./commands/operations.ts";
import { openRecorder, type LiveRecorder, type RecordOptions } from "./hook/embedded.ts";
import { HindcastError, CurrentWorkspace, type Operation } from "./commands/shared/operation.ts";

export { HindcastError, operations, CurrentWorkspace as Workspace };
export type { LiveRecorder, Operation, RecordOptions };
export type { Explanation } from "./commands/explain/result.schema.ts";
export type { LabelResult } from "./commands/label/result.schema.ts";
export type { ModeResult } from "./commands/mode/result.schema.ts";
export type { PermissionsResult } from "./permissions/permissions.schema.ts";
export type { ReplayResult } from "./replay/replay.schema.ts";
export type { ReportResult } from "./replay/report.schema.ts";
export type { ReviewResult } from "./commands/review/result.schema.ts";
export type { SuggestResult } from "./suggest/suggest.schema.ts";
export type { ConnectResult, DisconnectResult, StatusResult } from "./connect/connection.schema.ts";
export type { Event } from "./event/event.schema.ts";
export type { Answer, Mode } from "./event/vocabulary.ts";
export type { Selection } from "./replay/histories.ts";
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

type Promised<Make> = Make extends (...options: infer Options) => Operation<infer Result>
  ? (...options: Options) => Promise<Result>
  : never;

/** Each method gives what its command prints with `--json`, or rejects with a `HindcastError`. */
export type Hindcast = { readonly [Name in keyof typeof operations]: Promised<(typeof operations)[Name]> } & {
  openRecorder(options?: RecordOptions): LiveRecorder;
};

function workspaceOf({ dir, cwd = ".", env = process.env }: HindcastOptions): CurrentWorkspace["Service"] {
  const folder = path.resolve(cwd);
  return {
    home: Home.locate(dir, env, folder),
    cwd: folder,
    env,
    warn: (message) => console.warn(`hindcast: ${printable(message)}`),
  };
}

/** For programs written with Effect: what `operations` need. */
export function workspaceLayer(options: HindcastOptions = {}): Layer.Layer<CurrentWorkspace> {
  return Layer.sync(CurrentWorkspace, () => workspaceOf(options));
}

export function createHindcast(options: HindcastOptions = {}): Hindcast {
  const workspace = workspaceOf(options);
  const methods = Object.entries(operations).map(([name, make]) => {
    const operation = make as (options: unknown) => Operation<unknown>;
    return [
      name,
      (given: unknown) =>
        Effect.runPromise(Effect.provideService(operation(given), CurrentWorkspace, workspace)),
    ];
  });
  return {
    ...Object.fromEntries(methods),
    openRecorder: (given?: RecordOptions) => openRecorder(workspace, given),
  };
}
