import { asText, type Json, type JsonObject } from "../../base/json.ts";
import type { Tokens } from "../../event/event.schema.ts";
import type { Spending } from "../agent.ts";
import { objectsIn } from "./lines.ts";

/** What the records that have the key `usageKey` spent. Of a response that is written twice, the last counts. */
export function spendingInLines(
  text: string,
  usageKey: string,
  read: (record: JsonObject) => { id: Json | undefined; tokens: Tokens | undefined },
): Spending[] {
  const responses = new Map<string, Spending>();
  for (const record of objectsIn(
    text
      .split("\n")
      .filter((line) => line.includes(`"${usageKey}"`))
      .join("\n"),
  )) {
    const { id, tokens } = read(record);
    const time = Date.parse(asText(record.timestamp) ?? "") || undefined;
    if (typeof id === "string" && tokens) responses.set(id, { id, time, tokens });
  }
  return [...responses.values()];
}
