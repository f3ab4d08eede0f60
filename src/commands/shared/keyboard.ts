import { on } from "node:events";
import readline from "node:readline";

export type NextKey = () => Promise<string>;

export function hasKeyboard(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** Takes the terminal's keys one by one, by name, while `use` runs. Ctrl-C and Ctrl-D are `q`. */
export async function withKeyboard<Result>(use: (nextKey: NextKey) => Promise<Result>): Promise<Result> {
  const { stdin } = process;
  readline.emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  // `on` queues the keys, so none that is typed ahead gets lost.
  const keys = on(stdin, "keypress", { close: ["end"] });
  try {
    return await use(async () => {
      const { done, value } = await keys.next();
      const { name = "", ctrl } = done ? { name: "q", ctrl: false } : (value[1] as readline.Key);
      if (!ctrl) return name;
      return name === "c" || name === "d" ? "q" : "";
    });
  } finally {
    await keys.return?.();
    stdin.setRawMode(false).pause();
  }
}

/** Asks a question that one key answers. Any key but `y` means no. */
export function confirm(question: string): Promise<boolean> {
  return withKeyboard(async (nextKey) => {
    process.stdout.write(`${question} [y/N] `);
    const agrees = (await nextKey()) === "y";
    process.stdout.write(agrees ? "yes\n\n" : "no\n\n");
    return agrees;
  });
}
