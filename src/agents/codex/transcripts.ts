import path from "node:path";
import { readJsonLines } from "../shared/lines.ts";
import type { Transcripts } from "../transcripts.ts";
import { EARLY_RECORD, withEnvelope } from "./early-format.ts";
import { RolloutReader } from "./reader.ts";

/** Quotes within recorded text are escaped, so this only fits a record's own keys. */
const OWN_RECORD = /"type":\s*"(?:session_meta|response_item|event_msg|turn_context)"/;

export const transcripts: Transcripts = {
  locations(env, home) {
    const folder = env.CODEX_HOME || `${home}/.codex`;
    return ["sessions", "archived_sessions"].map((name) => `${folder}/${name}/**/rollout-*.jsonl{,.zst}`);
  },

  recognises: (_file, head) =>
    (OWN_RECORD.test(head) && head.includes('"payload"')) || EARLY_RECORD.test(head),

  *read(file, skipped) {
    const reader = new RolloutReader(path.basename(file).replace(/\.jsonl(?:\.zst)?$/, ""), skipped);
    for (const line of readJsonLines(file, skipped)) {
      const record = withEnvelope(line);
      if (record) yield* reader.read(record);
    }
    yield* reader.finish();
  },
};
