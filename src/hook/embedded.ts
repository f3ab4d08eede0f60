import type { JsonObject } from "../base/json.ts";
import type { Mode } from "../event/vocabulary.ts";
import { userHomeOf } from "../home/home.ts";
import { HookCaches } from "./caches.ts";
import { handleDelivery } from "./hook.ts";
import { servedAnswer } from "./replies.ts";
import type { ServedAnswer } from "./serve.schema.ts";
import type { Workspace } from "../home/workspace.ts";

export interface RecordOptions {
  /** By default the agent is told from each payload. */
  readonly agent?: string | undefined;
  /** In place of the project's and the user's mode. */
  readonly mode?: Mode | undefined;
}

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
