// The bundle behind `hook` and the resident. It leaves out the command-line framework, which would double their start.
import { Home } from "../../home/home.ts";
import { readHookFlags } from "../../hook/hook-flags.ts";
import { complain, runHook } from "../../hook/one-shot.ts";

async function main([command, ...args]: readonly string[]): Promise<void> {
  if (command === "resident")
    return (await import("../../hook/resident/server.ts")).runResident(new Home(args[0] ?? ""));
  const { flags, problem } = readHookFlags(args);
  if (problem) complain(problem);
  const home = await runHook(flags);
  if (flags.startResident && !flags.probe) (await import("../../hook/resident/start.ts")).startResident(home);
}

void main(process.argv.slice(2));
