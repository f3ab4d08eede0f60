import { printableJson } from "../../base/printable.ts";
import { userHomeOf } from "../../home/home.ts";
import { HookCaches } from "../../hook/caches.ts";
import { deliveryFlags } from "../shared/hook-flags.ts";
import { defineCommand } from "../shared/command.ts";
import { print } from "../shared/output.ts";
import { serveLines } from "./lines.ts";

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
      await serveLines(caches, caller, process.stdin, (answer) => print(printableJson(answer)));
    } finally {
      caches.close();
    }
  },
});
