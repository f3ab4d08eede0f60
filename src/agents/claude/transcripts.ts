import path from "node:path";
import { asObject } from "../../base/json.ts";
import type { Transcripts } from "../transcripts.ts";
import { objectsIn, readJsonLines } from "../shared/lines.ts";
import { BOOKKEEPING, TranscriptReader } from "./reader.ts";

/** Recognises a file whose first line is longer than its head. */
const OPENING = /^\s*\{\s*"parentUuid"\s*:/m;

export const transcripts: Transcripts = {
  locations(env, home) {
    const folders = env.CLAUDE_CONFIG_DIR
      ? [env.CLAUDE_CONFIG_DIR]
      : [`${home}/.claude`, `${home}/.config/claude`];
    return folders.map((folder) => `${folder}/projects/**/*.jsonl`);
  },

  recognises(_file, head) {
    for (const record of objectsIn(head)) {
      if (isOwnNote(record.type)) return true;
      if ((record.type !== "user" && record.type !== "assistant") || !("message" in record)) continue;
      // Qwen Code writes the same envelope around another kind of message.
      if ("parts" in asObject(record.message)) return false;
      if ("sessionId" in record || "uuid" in record) return true;
    }
    return OPENING.test(head);
  },

  /** A workflow's journal only repeats what its subagents' own transcripts hold. */
  isCompanion: (file) => /[\\/]workflows[\\/][^\\/]+[\\/]journal\.jsonl$/.test(file),

  *read(file, skipped) {
    const reader = new TranscriptReader(path.basename(file, ".jsonl"), skipped);
    for (const record of readJsonLines(file, skipped)) yield* reader.read(record);
    yield* reader.finish();
  },
};

/** A record type that only Claude Code writes. Plain words such as `mode` could be any program's. */
function isOwnNote(type: unknown): boolean {
  return typeof type === "string" && BOOKKEEPING.has(type) && (type.includes("-") || type === "summary");
}
