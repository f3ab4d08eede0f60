#!/usr/bin/env node
const args = process.argv.slice(2);

if (args[0] === "hook" && !args.includes("--help") && !args.includes("-h")) {
  const { runHookCommand } = await import("./hook.ts");
  await runHookCommand(args.slice(1));
} else if (args[0] === "resident" && args[1] !== undefined) {
  const [{ runResident }, { Home }] = await Promise.all([
    import("../resident/server.ts"),
    import("../home/home.ts"),
  ]);
  runResident(new Home(args[1]));
} else {
  const { runCommandLine } = await import("../cli/main.ts");
  await runCommandLine(args);
}
