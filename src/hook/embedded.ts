import type { JsonObject } from "../base/json.ts";
import { userHomeOf } from "../home/home.ts";
import { HookCaches } from "./caches.ts";
import { handleDelivery } from "./hook.ts";
import type { Delivery } from "./payload.ts";
import { servedAnswer } from "./replies.ts";
import type { ServedAnswer } from "./serve.schema.ts";
import type { Workspace } from "../home/workspace.ts";

/** By default the agent is told from each payload, and the mode is the project's or the user's. */
export type RecordOptions = Pick<Delivery, "agent" | "mode">;

/** `serve` within the caller's own process. It keeps logs open until it is closed. */
export interface LiveRecorder {
  /** Never rejects. The event is committed before the answer comes. */
  record(payload: JsonObject | string): Promise<ServedAnswer>;
  close(): void;
}

export function openRecorder(
  { home, cwd, env }: Omit<Workspace, "warn">,
  options: RecordOptions = {},
): LiveRecorder {
  const caches = new HookCaches(home);
  const caller = { agent: options.agent, mode: options.mode, cwd, userHome: userHomeOf(env) };
  return {
    async record(payload) {
      const text = typeof payload === "string" ? payload : JSON.stringify(payload);
      const handled = await handleDelivery(caches, { ...caller, text });
      caches.tidy();
      return servedAnswer(handled);
    },
    close: () => caches.close(),
  };
}
