import { InputError } from "../../base/errors.ts";
import { paragraph } from "../../view/text.ts";
import { defineCommand } from "../shared/command.ts";
import { countFlag, json, switchFlag } from "../shared/flags.ts";
import { print } from "../shared/output.ts";

const HIGHEST_PORT = 65_535;

export const command = defineCommand({
  name: "ui",
  description: "Open the workbench: type a rule, and watch it play over your history",
  examples: {
    "hindcast ui": "Rules, history and live calls, in your browser",
    "hindcast ui --no-open --port 8000": "Only print the address",
  },
  flags: {
    port: countFlag("port", "Listen on this port of 127.0.0.1; 0 takes any free one"),
    noOpen: switchFlag("no-open", "Do not open a browser"),
    json,
  },
  async run({ port, noOpen, json: asJson }, workspace) {
    if (port !== undefined && port > HIGHEST_PORT) throw new InputError(`--port is at most ${HIGHEST_PORT}.`);
    const { openBrowser, startWorkbench } = await import("./start.ts");
    const url = await startWorkbench(port, workspace);
    const note = paragraph(
      "Whoever has this address can read your history and change your rules. Ctrl-C stops.",
    );
    print(asJson ? JSON.stringify({ url }) : `${url}\n\n${note}`);
    if (!noOpen) openBrowser(url, workspace);
  },
});
