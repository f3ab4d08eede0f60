import type { Reply } from "../agents/agent.ts";
import { Store } from "../store/store.ts";
import type { HookFlags } from "./hook-flags.ts";
import type { PayloadBytes } from "./payload.ts";
import type { Delivery, Recorder } from "./recorder.ts";
import { hookReply } from "./replies.ts";

export type Caller = Pick<Delivery, "cwd" | "userHome">;

/** Proves that the program starts and that SQLite loads, and stores nothing. */
function probe(): Reply {
  Store.inMemory().close();
  return { stdout: `${JSON.stringify({ hindcast: BUILD_VERSION })}\n`, stderr: "", exitCode: 0 };
}

/** One run of the hook, in a process of its own or in the resident. */
export async function answerHook(
  recorder: Recorder,
  flags: HookFlags,
  bytes: PayloadBytes,
  caller: Caller,
): Promise<Reply> {
  if (flags.probe) return probe();
  const { agent, mode, entry, delivery: id } = flags;
  return hookReply(
    await recorder.handle({
      ...caller,
      text: bytes.text(),
      isTooLarge: bytes.isTooLarge,
      agent,
      mode,
      entry,
      id,
    }),
  );
}
