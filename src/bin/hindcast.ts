#!/usr/bin/env node
const { runCommandLine } = await import("../cli/main.ts");
await runCommandLine(process.argv.slice(2));
