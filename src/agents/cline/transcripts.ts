// Each session has a folder: a manifest named after it, and a file of messages for it and for each subagent.
import path from "node:path";
import { asList, asObject, asText, type JsonObject } from "../../base/json.ts";
import { settleTurnEnds, timeOf, type Origin } from "../shared/entries.ts";
import { readDocument, readObject } from "../shared/files.ts";
import { decodeArguments } from "../shared/tools.ts";
import type { Entry, Transcripts } from "../transcripts.ts";
import { endingOf, readUserMessage, tokensOf } from "./records.ts";

function originOf(file: string, document: JsonObject): Origin {
  const { parentThreadId, subagent } = asObject(document.origin);
  const session = asText(parentThreadId) ?? asText(document.sessionId) ?? path.basename(path.dirname(file));
  const manifest = readObject(path.join(path.dirname(file), `${path.basename(session)}.json`)) ?? {};
  const git = asObject(asObject(manifest.metadata).git);
  return {
    session,
    subagent: parentThreadId ? asText(subagent ?? document.sessionId) : undefined,
    cwd: asText(manifest.cwd),
    branch: asText(git.branch),
    remote: asText(git.url),
  };
}

function* entriesOf(message: JsonObject, origin: Origin): Iterable<Entry> {
  const at = { ...origin, time: timeOf(message.ts) };
  const recordId = asText(message.id);
  const blocks = asList(message.content).map(asObject);
  const tokens = tokensOf(message.metrics);
  if (tokens)
    yield { ...at, kind: "tokens", tokens, model: asText(asObject(message.modelInfo).id), recordId };
  for (const { type, id, name, input, tool_use_id: answered, content = null, is_error: isError } of blocks) {
    if (type === "tool_use")
      yield { ...at, kind: "call", callId: asText(id), tool: asText(name), input: input ?? {} };
    if (type !== "tool_result") continue;
    const ending = endingOf(decodeArguments(content), isError === true);
    yield { ...at, kind: "result", callId: asText(answered), output: content, ending };
  }
  if (message.role === "assistant") {
    // Without `--act`, a run ends with this call and no last reply.
    const endsTurn = blocks.every((block) => block.type !== "tool_use" || block.name === "submit_and_exit");
    if (endsTurn) yield { ...at, kind: "turn-end", recordId };
  } else if (origin.subagent === undefined) {
    const reading = readUserMessage(message.content);
    if (reading.kind === "prompt") yield { ...at, ...reading, recordId };
  }
}

function read(file: string): Iterable<Entry> {
  const document = readDocument(file);
  const origin = originOf(file, document);
  return settleTurnEnds(
    asList(document.messages).flatMap((message) => [...entriesOf(asObject(message), origin)]),
  );
}

export const transcripts: Transcripts = {
  locations: (env, home) => [
    `${env.CLINE_DATA_DIR || `${env.CLINE_DIR || `${home}/.cline`}/data`}/sessions/*/*.messages.json`,
  ],
  recognises: (file, head) =>
    /"messages"\s*:\s*\[/.test(head) &&
    (file.endsWith(".messages.json") || /"agent"\s*:\s*"(?:lead|subagent|teammate)"/.test(head)),
  read,
};
