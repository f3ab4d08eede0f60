import { on } from "node:events";
import readline from "node:readline";
import * as Effect from "effect/Effect";

export function hasKeyboard(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** Takes the terminal's keys one by one, by name, while `use` runs. Ctrl-C and Ctrl-D are `q`. */
export function withKeyboard<Result, Failure, Services>(
  use: (nextKey: Effect.Effect<string>) => Effect.Effect<Result, Failure, Services>,
): Effect.Effect<Result, Failure, Services> {
  const { stdin } = process;
  const open = Effect.sync(() => {
    readline.emitKeypressEvents(stdin);
    stdin.setRawMode(true);
    // This queues the keys, so none that is typed ahead gets lost.
    return on(stdin, "keypress", { close: ["end"] });
  });
  const nextOf = (keys: AsyncIterator<unknown[]>): Effect.Effect<string> =>
    Effect.promise(async () => {
      const { done, value } = await keys.next();
      const { name = "", ctrl } = done ? { name: "q", ctrl: false } : (value[1] as readline.Key);
      if (!ctrl) return name;
      return name === "c" || name === "d" ? "q" : "";
    });
  return Effect.acquireUseRelease(
    open,
    (keys) => use(nextOf(keys)),
    (keys) =>
      Effect.promise(async () => {
        await keys.return?.();
        stdin.setRawMode(false).pause();
      }),
  );
}
