// The program of import's second thread. See import/write-thread.ts.
import { workerData } from "node:worker_threads";
import { entryOf } from "../../base/collections.ts";
import { codeOf, InputError, messageOf } from "../../base/errors.ts";
import { writeBatch, type Receipt } from "../../import/batch.ts";
import type { WriteReply, WriteRequest, WriteThreadData } from "../../import/write-thread.ts";
import { COMMAND_PATIENCE_MS, Log } from "../../log/log.ts";
import { IN_MEMORY } from "../../log/sqlite.ts";

const { port, replies } = workerData as WriteThreadData;
const logs = new Map<string, Log>();

function serve({ file, batch }: WriteRequest): Receipt | undefined {
  if (batch)
    return writeBatch(
      entryOf(logs, file, () => new Log(file, COMMAND_PATIENCE_MS)),
      batch,
    );
  logs.get(file)?.close();
  logs.delete(file);
  return undefined;
}

function replyTo(request: WriteRequest): WriteReply {
  try {
    return { receipt: serve(request) };
  } catch (error) {
    return {
      failure: { message: messageOf(error), code: codeOf(error), isInputError: error instanceof InputError },
    };
  }
}

function tell(count: number): void {
  Atomics.store(replies, 0, count);
  Atomics.notify(replies, 0);
}

port.on("message", (request: WriteRequest) => {
  port.postMessage(replyTo(request));
  tell(Atomics.load(replies, 0) + 1);
});
process.on("exit", () => tell(-1));
// It is ready only once SQLite has loaded.
new Log(IN_MEMORY, 0).close();
tell(0);
