import { printableJson } from "../../base/printable.ts";
import { userHomeOf } from "../../home/home.ts";
import { HookCaches } from "../../hook/caches.ts";
import { handleDelivery } from "../../hook/hook.ts";
import { servedAnswer } from "../../hook/replies.ts";
import { deliveryFlags } from "../shared/hook-flags.ts";
import { defineCommand } from "../shared/command.ts";
import { print } from "../shared/output.ts";
import { batchesOf } from "./lines.ts";

export const command = defineCommand({
  name: "serve",
  description: "Record one payload a line from stdin, and answer each with a line of JSON",
  examples: {
    "hindcast serve --mode enforce < payloads.jsonl": "One process for many calls",
  },
  flags: deliveryFlags,
  async run(flags, { home, cwd, env }) {
    const caller = { ...flags, cwd, userHome: userHomeOf(env) };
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
