import { createHash } from "node:crypto";
import path from "node:path";
import { asList, asObject, asText, type Json, type JsonObject } from "../../base/json.ts";
import { findFolder } from "../shared/entries.ts";
import { readText } from "../shared/files.ts";
import { textOf } from "../shared/values.ts";

/** The folders that the opening message lists, and the arguments of calls. */
function* placesIn(header: JsonObject, messages: Iterable<JsonObject>): Iterable<Json | undefined> {
  yield [header.directories ?? null, process.cwd()];
  for (const message of messages) {
    if (message.type === "user") yield textOf(message.content).match(/(?<=^ {0,8}- ).+/gm);
    for (const call of asList(message.toolCalls)) yield asObject(call).args;
  }
}

/** A chat names its project by the SHA-256 of its path. Recent versions also write the path beside the chats. */
export function projectOf(
  chats: string,
  header: JsonObject,
  messages: Iterable<JsonObject>,
): string | undefined {
  const written = asText(readText(path.join(chats, "..", ".project_root")));
  const fits = (folder: string): boolean =>
    createHash("sha256").update(folder).digest("hex") === header.projectHash;
  return written ?? findFolder(placesIn(header, messages), fits);
}
