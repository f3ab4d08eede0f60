// Runs the workbench's methods off the server's thread, so that a long one delays neither a keystroke nor an approval.
import { Worker } from "node:worker_threads";
import { entryOf } from "../../base/collections.ts";
import { messageOf } from "../../base/errors.ts";
import type { Workspace } from "../../home/workspace.ts";
import type { Answerer } from "../../page/server.ts";
import type { MethodName } from "./methods.ts";

export interface ThreadData extends Pick<Workspace, "cwd" | "env"> {
  readonly dir: string;
}

export interface ThreadRequest {
  readonly method: MethodName;
  readonly options: object;
  /** Shared between the threads. It turns 1 once nobody waits for the reply. */
  readonly isStale: Int32Array;
}

type Lane = "typing" | "quick" | "reading" | "mining";

/** The methods of one lane share a thread, and take turns. */
const LANES: Record<MethodName, Lane> = {
  tryDraft: "typing",
  overview: "quick",
  vocabulary: "quick",
  readRuleFile: "quick",
  saveRuleFile: "quick",
  editDraft: "quick",
  live: "quick",
  approve: "quick",
  pause: "quick",
  doubts: "reading",
  call: "reading",
  label: "reading",
  find: "reading",
  sessions: "reading",
  session: "reading",
  audit: "mining",
  suggest: "mining",
};

class Thread {
  readonly #worker: Worker;
  /** Replies come in the order of their requests. */
  readonly #waiting: ((reply: string) => void)[] = [];

  constructor(workerData: ThreadData, onEnd: () => void) {
    this.#worker = new Worker(new URL("ui-thread.js", import.meta.url), { workerData, execArgv: [] });
    this.#worker.on("message", (reply: string) => this.#waiting.shift()?.(reply));
    this.#worker.on("error", (error) => {
      onEnd();
      const reply = JSON.stringify({ error: `Internal error: ${messageOf(error)}` });
      for (const resolve of this.#waiting.splice(0)) resolve(reply);
    });
    this.#worker.unref();
  }

  ask(method: MethodName, options: object, signal: AbortSignal): Promise<string> {
    const isStale = new Int32Array(new SharedArrayBuffer(4));
    signal.addEventListener("abort", () => Atomics.store(isStale, 0, 1));
    this.#worker.postMessage({ method, options, isStale } satisfies ThreadRequest);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
}

function isMethod(name: string): name is MethodName {
  return Object.hasOwn(LANES, name);
}

/** A thread starts when it is first needed, and again if it has failed. */
export function inThreads({ home, cwd, env }: Workspace): Answerer {
  const threads = new Map<Lane, Thread>();
  const data = { dir: home.folder, cwd, env: { ...env } };
  const threadOf = (lane: Lane): Thread =>
    entryOf(threads, lane, () => new Thread(data, () => threads.delete(lane)));
  return (method, options, signal) =>
    isMethod(method) ? threadOf(LANES[method]).ask(method, options, signal) : undefined;
}
