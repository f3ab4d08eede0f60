import type { PluginHooks } from "../agents/wiring.ts";
import { asText, parseJson } from "../base/json.ts";
import { flagsOf, formatCommand, type HookCommand } from "./command.ts";
import hookClient from "./hook-client.js?raw";
import runtime from "./plugin-runtime.js?raw";

/** The three sources as one module, without what is there only for this project's own tools. */
export function pluginText(hooks: PluginHooks, command: HookCommand): string {
  const entry = { launcher: command.launcher, flags: flagsOf(command) };
  const header = [
    "// Hands this agent's events to hindcast. `hindcast connect` writes it and `hindcast disconnect` removes it.",
    `// Same as: ${JSON.stringify(formatCommand(command))}`,
    `const ENTRY = ${JSON.stringify(entry)};\n`,
  ].join("\n");
  // OpenCode takes every export of a plugin's file for a plugin.
  const sources = [hookClient, runtime].map((source) => source.replace(/^export /gm, ""));
  return [header, ...sources, hooks.source].join("\n").replace(/^\/\* global.*\n/gm, "");
}

export function commandInPlugin(text: string): string | undefined {
  return asText(parseJson(/^\/\/ Same as: (.*)/m.exec(text)?.[1] ?? ""));
}
