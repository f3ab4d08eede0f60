// Version 2 keeps each session in a folder: `meta.json`, `messages.jsonl`, and its subagents under `agents`.
import path from "node:path";
import { asObject, asText, type Json, type JsonObject } from "../../base/json.ts";
import type { Ending } from "../agent.ts";
import { readChat } from "../shared/chat-messages.ts";
import { timeOf } from "../shared/entries.ts";
import { readObject } from "../shared/files.ts";
import { readJsonLines } from "../shared/lines.ts";
import { exitedWith, spentWithCache, textOf } from "../shared/values.ts";
import type { Entry, Skipped, Transcripts } from "../transcripts.ts";

function metadataIn(folder: string): JsonObject {
  return readObject(path.join(folder, "meta.json")) ?? {};
}

function endingOf(_tool: string | undefined, content: Json | undefined): Ending {
  const text = textOf(content);
  if (text.startsWith("<user_cancellation>")) {
    return {
      outcome: text.startsWith("<user_cancellation>Tool execution interrupted") ? "failed" : "rejected",
    };
  }
  if (!text.startsWith("<tool_error>")) return { outcome: "ok" };
  const exitCode = /\nReturn code: (-?\d+)/.exec(text)?.[1];
  return exitCode === undefined ? { outcome: "failed" } : exitedWith(Number(exitCode));
}

function* read(file: string, skipped: Skipped): Iterable<Entry> {
  const folder = path.dirname(file);
  const metadata = metadataIn(folder);
  const id = asText(metadata.session_id) ?? path.basename(folder);
  const isNested = path.basename(path.dirname(folder)) === "agents";
  const parent = isNested ? asText(metadataIn(path.join(folder, "../..")).session_id) : undefined;
  const origin = {
    session: parent ?? id,
    subagent: parent && id,
    cwd: asText(asObject(metadata.environment).working_directory),
    branch: asText(metadata.git_branch),
  };
  // Messages have no times of their own.
  const time = timeOf(metadata.start_time);
  const dialect = {
    timeOf: () => time,
    isInjected: (message: JsonObject) => message.injected === true,
    endingOf,
  };
  yield* readChat(readJsonLines(file, skipped), origin, dialect);
  const { session_prompt_tokens: input, session_completion_tokens: output } = asObject(metadata.stats);
  const tokens = spentWithCache({ input, output });
  if (tokens) yield { ...origin, kind: "tokens", time: timeOf(metadata.end_time), tokens, recordId: id };
}

export const transcripts: Transcripts = {
  locations: (env, home) => [`${env.VIBE_HOME || `${home}/.vibe`}/logs/session/**/messages.jsonl`],
  recognises: (file) =>
    path.basename(file) === "messages.jsonl" && "session_id" in metadataIn(path.dirname(file)),
  read,
};
