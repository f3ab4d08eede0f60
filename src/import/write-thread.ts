// Hashes, compresses and commits an import's events on a second thread, while the first reads on.
import { availableParallelism } from "node:os";
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from "node:worker_threads";
import { InputError } from "../base/errors.ts";
import type { FlatBatch, Receipt } from "./batch.ts";

/** Without a batch, it asks for the log to be closed. */
export interface WriteRequest {
  readonly file: string;
  readonly batch?: FlatBatch;
}

export interface WriteReply {
  readonly receipt?: Receipt | undefined;
  readonly failure?: { readonly message: string; readonly code: string; readonly isInputError: boolean };
}

export interface WriteThreadData {
  readonly port: MessagePort;
  /** How many replies there have been. It is -1 before the thread is ready, and after it has ended. */
  readonly replies: Int32Array;
}

/** For less than this, starting the thread costs more than it saves. */
const WORTHWHILE_BYTES = 16 << 20;

export class WriteThread {
  readonly #worker: Worker;
  readonly #port: MessagePort;
  readonly #replies = new Int32Array(new SharedArrayBuffer(4)).fill(-1);
  /** The replies that have come and have not been asked for, by the number of their request. */
  readonly #unread = new Map<number, WriteReply>();
  #requested = 0;
  #received = 0;

  /** Undefined where a second thread would gain nothing. */
  static startFor(bytes: number): WriteThread | undefined {
    return bytes >= WORTHWHILE_BYTES && availableParallelism() > 1 ? new WriteThread() : undefined;
  }

  private constructor() {
    const { port1, port2 } = new MessageChannel();
    const workerData: WriteThreadData = { port: port2, replies: this.#replies };
    const program = new URL("write-thread.js", import.meta.url);
    this.#port = port1;
    this.#worker = new Worker(program, { workerData, transferList: [port2], execArgv: [] });
    // A thread that cannot start is never ready, and the import does its own writing.
    this.#worker.on("error", () => {});
  }

  get isReady(): boolean {
    return Atomics.load(this.#replies, 0) >= 0;
  }

  #request(request: WriteRequest): number {
    this.#port.postMessage(request);
    return ++this.#requested;
  }

  /** Replies come in the order of their requests. */
  #waitFor(number: number): void {
    while (this.#received < number) {
      const reply = receiveMessageOnPort(this.#port);
      if (reply) this.#unread.set(++this.#received, reply.message as WriteReply);
      else if (this.isReady) Atomics.wait(this.#replies, 0, this.#received);
      else throw new Error("The thread that writes the log has ended.");
    }
  }

  /** What it returns waits for the commit. It throws what writing threw. */
  write(file: string, batch: FlatBatch): () => Receipt {
    const number = this.#request({ file, batch });
    return () => {
      this.#waitFor(number);
      const { receipt, failure } = this.#unread.get(number) ?? {};
      this.#unread.delete(number);
      if (receipt) return receipt;
      if (failure?.isInputError) throw new InputError(failure.message);
      throw Object.assign(new Error(failure?.message), { code: failure?.code });
    };
  }

  closeLog(file: string): void {
    if (this.isReady) this.#request({ file });
  }

  /** Waits for all that was asked of it. */
  stop(): void {
    if (this.isReady) this.#waitFor(this.#requested);
    this.#port.close();
    void this.#worker.terminate();
  }
}
