import { runInNewContext } from "node:vm";
import { asObject } from "./json.ts";

/**
 * Undefined if `work` had to be stopped. That skips its `finally` blocks, so it must hold no lock or file.
 * Each call starts a thread, which only large input is worth.
 */
export function withinDeadline<Result>(milliseconds: number, work: () => Result): Result | undefined {
  try {
    return runInNewContext("work()", { work }, { timeout: milliseconds }) as Result;
  } catch (error) {
    // It is an Error of the new context, not of this one.
    if (asObject(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}
