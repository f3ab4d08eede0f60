import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { asList, asObject, asText, type JsonObject } from "../../base/json.ts";
import { databaseHas, isDatabase, readDatabase } from "../shared/database.ts";
import { readDocument, readObject } from "../shared/files.ts";
import { readHead } from "../shared/lines.ts";
import type { Entry, Skipped, Transcripts } from "../transcripts.ts";
import { LAYOUTS, readSessions } from "./database.ts";
import { readMessages } from "./messages.ts";

/** Ids rise with time, so the files' names give their order. */
function* objectsInFolder(folder: string, skipped: Skipped): Iterable<JsonObject> {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
  for (const name of names.sort()) {
    const object = readObject(path.join(folder, name));
    if (object) yield object;
    else skipped.badLines += 1;
  }
}

/** Before SQLite, each session, message and part was a file. The earliest layout has them under `session`. */
function* storedMessages(file: string, skipped: Skipped): Iterable<JsonObject> {
  const { dir, name: session } = path.parse(file);
  const isEarliest = path.basename(dir) === "info";
  const storage = path.join(dir, isEarliest ? ".." : "../..");
  for (const info of objectsInFolder(path.join(storage, "message", session), skipped)) {
    const parts = path.join(storage, "part", isEarliest ? session : "", path.basename(String(info.id)));
    yield { info, parts: [...objectsInFolder(parts, skipped)] };
  }
}

/** The file is what `opencode export` prints, or a session in the store of JSON files. */
function readSessionFile(file: string, skipped: Skipped): Iterable<Entry> {
  const document = readDocument(file);
  const info = asObject(document.info ?? document);
  const messages = document.messages
    ? asList(document.messages).map(asObject)
    : [...storedMessages(file, skipped)];
  const id = asText(info.id) ?? path.parse(file).name;
  const parent = asText(info.parentID);
  const folders = [
    info.directory,
    asObject(info.location).directory,
    ...messages.map((message) => asObject(asObject(message.info).path).cwd),
  ];
  const origin = {
    session: parent ?? id,
    subagent: parent && id,
    cwd: asText(folders.find(asText)),
  };
  return readMessages(messages, origin, skipped);
}

function recognises(file: string, head: string): boolean {
  if (isDatabase(head)) return LAYOUTS.some(({ tables }) => databaseHas(file, ...tables));
  if (!/"(?:id|sessionID)"\s*:\s*"ses_/.test(head)) return false;
  return (
    /^\s*\{\s*"(?:info|messages)"/.test(head) || /[\\/]session[\\/][^\\/]+[\\/]ses_\w+\.json$/.test(file)
  );
}

export const transcripts: Transcripts = {
  locations(env, home) {
    const data = `${env.XDG_DATA_HOME || `${home}/.local/share`}/opencode`;
    return [
      `${data}/opencode*.db`,
      `${data}/storage/session/*/ses_*.json`,
      `${data}/project/*/storage/session/info/ses_*.json`,
    ];
  },
  recognises,
  read: (file, skipped) =>
    isDatabase(readHead(file))
      ? readDatabase(file, (database) => readSessions(database, skipped))
      : readSessionFile(file, skipped),
};
