import { asNumber, asObject, type JsonObject } from "../../base/json.ts";
import type { Ending } from "../agent.ts";
import { exitedWith } from "../shared/values.ts";

/** The ending in one of a rollout's own records of a finished command, patch or MCP call. */
export function endingOfItem(item: JsonObject): Ending {
  if (item.status === "declined") return { outcome: "rejected" };
  const exitCode = asNumber(item.exit_code);
  if (exitCode !== undefined) return exitedWith(exitCode);
  const result = asObject(item.result);
  const failed =
    item.status === "failed" ||
    item.success === false ||
    "Err" in result ||
    asObject(result.Ok ?? result).isError === true;
  return { outcome: failed ? "failed" : "ok" };
}
