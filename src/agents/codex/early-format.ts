// Until September 2025 a rollout was a header and then bare items, with no envelope and no times.
import { asText, type JsonObject } from "../../base/json.ts";
import { textOf } from "../shared/values.ts";

const FOLDER = /^\s*<environment_context>[^]*?(?:<cwd>|Current working directory: )([^<\n]+)/;
const ITEM_TYPE = /^(?:message|reasoning|\w+_call|\w+_call_output)$/;

/** Quotes within recorded text are escaped, so this only fits a record's own keys. */
export const EARLY_RECORD =
  /^\s*\{\s*(?:"record_type":\s*"state"|"id":\s*"[^"]+",\s*"timestamp":\s*"[^"]+",\s*"instructions":)/m;

/** The record as later versions would have written it. Undefined if it holds nothing. */
export function withEnvelope(record: JsonObject): JsonObject | undefined {
  if (record.payload !== undefined) return record;
  if (record.record_type === "state") return undefined;
  if (record.type === undefined && record.id !== undefined)
    return { type: "session_meta", timestamp: record.timestamp, payload: record };
  if (!ITEM_TYPE.test(asText(record.type) ?? "")) return record;
  if (record.role !== "user") return { type: "response_item", payload: record };
  const message = textOf(record.content);
  const cwd = FOLDER.exec(message)?.[1]?.trim();
  return cwd === undefined
    ? { type: "event_msg", payload: { type: "user_message", message } }
    : { type: "turn_context", payload: { cwd } };
}
