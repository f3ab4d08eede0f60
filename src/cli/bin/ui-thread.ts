// The program of the workbench's threads. See commands/ui/threads.ts.
import { parentPort, workerData } from "node:worker_threads";
import { InputError, messageOf } from "../../base/errors.ts";
import { isActionable } from "../../commands/shared/operation.ts";
import { METHODS } from "../../commands/ui/methods.ts";
import type { ThreadData, ThreadRequest } from "../../commands/ui/threads.ts";
import { workspaceAt } from "../../home/workspace.ts";

const { dir, cwd, env } = workerData as ThreadData;

async function replyTo({ method, options, isStale }: ThreadRequest): Promise<string> {
  function checkpoint(): void {
    if (Atomics.load(isStale, 0) === 1) throw new InputError("Nobody waits for this any more.");
  }
  try {
    checkpoint();
    // Warnings reach the browser in the result.
    const workspace = { ...workspaceAt(dir, cwd, env, () => {}), checkpoint };
    return JSON.stringify({ result: await METHODS[method](options as never, workspace) });
  } catch (error) {
    return JSON.stringify({ error: `${isActionable(error) ? "" : "Internal error: "}${messageOf(error)}` });
  }
}

let turn = Promise.resolve();
parentPort?.on("message", (request: ThreadRequest) => {
  turn = turn.then(async () => parentPort?.postMessage(await replyTo(request)));
});
