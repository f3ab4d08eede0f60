// plugin.ts joins three sources into one file. These are the names that each finds there from the others.

interface PluginReply {
  readonly answer: "pass" | "ask" | "deny";
  readonly reason?: string;
  readonly context?: string;
}

declare const ENTRY: { readonly launcher: string; readonly flags: string[] };
declare const callHook: typeof import("./hook-client.js").callHook;
declare const ask: typeof import("./plugin-runtime.js").ask;
