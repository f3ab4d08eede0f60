import { InputError } from "../../base/errors.ts";
import { printableJson } from "../../base/printable.ts";
import { MODES } from "../../event/vocabulary.ts";
import { userHomeOf } from "../../home/home.ts";
import { HookCaches } from "../../hook/caches.ts";
import { handleDelivery } from "../../hook/hook.ts";
import { servedAnswer } from "../../hook/replies.ts";
import { deliveryFlags } from "../shared/hook-flags.ts";
import { defineCommand } from "../shared/command.ts";
import { print } from "../shared/output.ts";
import { PayloadBytes } from "../../hook/payload.ts";

const NEWLINE = 0x0a;

/** The most lines in one commit. A small batch keeps the write lock short, for the hooks that wait on it. */
const MAX_BATCH = 64;

/** The lines that have arrived together. Unlike node:readline, it holds no more of an endless one than a payload may be. */
async function* batchesOf(input: AsyncIterable<Buffer>): AsyncGenerator<PayloadBytes[], undefined> {
  let line = new PayloadBytes();
  for await (const chunk of input) {
    const batch: PayloadBytes[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      line.add(chunk.subarray(start, end));
      if (batch.push(line) === MAX_BATCH) yield batch.splice(0);
      line = new PayloadBytes();
      start = end + 1;
    }
    line.add(chunk.subarray(start));
    yield batch;
  }
  yield [line];
}

export const command = defineCommand({
  name: "serve",
  description: "Record one payload a line from stdin, and answer each with a line of JSON",
  examples: {
    "hindcast serve --mode enforce < payloads.jsonl": "One process for many calls",
  },
  flags: deliveryFlags,
  async run(flags, { home, cwd, env }) {
    const modes = MODES.filter((mode) => flags[mode] || flags.mode === mode);
    if (modes.length > 1) throw new InputError(`Give one mode, not ${modes.join(" and ")}.`);
    const caller = { agent: flags.agent, mode: modes[0], cwd, userHome: userHomeOf(env) };
    const caches = new HookCaches(home);
    try {
      for await (const batch of batchesOf(process.stdin)) {
        const deliveries = batch
          .map((line) => ({ ...caller, ...line.decode() }))
          .filter(({ text, isTooLarge }) => isTooLarge || text.trim() !== "");
        const handled = await Promise.all(deliveries.map((delivery) => handleDelivery(caches, delivery)));
        for (const each of handled) print(printableJson(servedAnswer(each)));
        caches.tidy();
      }
    } finally {
      caches.close();
    }
  },
});
