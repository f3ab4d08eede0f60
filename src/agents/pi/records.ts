// What pi's extension and its sessions word alike.
import type { Tokens } from "../../event/event.schema.ts";
import { asObject, type Json } from "../../base/json.ts";
import type { Ending } from "../agent.ts";
import { countOf, exitedWith, spent, textOf } from "../shared/values.ts";

export function endingOf(tool: string | undefined, content: Json | undefined, isError: boolean): Ending {
  if (!isError) return tool === "bash" ? exitedWith(0) : { outcome: "ok" };
  const exitCode = /Command exited with code (\d+)\s*$/.exec(textOf(content).slice(-100))?.[1];
  return exitCode === undefined ? { outcome: "failed" } : exitedWith(Number(exitCode));
}

export function tokensOf(usage: Json | undefined): Tokens | undefined {
  const { input, output, cacheRead, cacheWrite } = asObject(usage);
  return spent({
    input: countOf(input),
    output: countOf(output),
    cacheRead: countOf(cacheRead),
    cacheWrite: countOf(cacheWrite),
  });
}
