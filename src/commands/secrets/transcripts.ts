// Which of the agents' own files still hold a secret in clear. Each is read, since a person may have cleaned it.
import { agentByKey } from "../../agents/list.ts";
import { noneSkipped, type Entry, type Transcripts } from "../../agents/transcripts.ts";
import { entryOf } from "../../base/collections.ts";
import { stringsIn } from "../../base/json.ts";
import type { Workspace } from "../../home/workspace.ts";
import { findFiles, findOwnFiles } from "../../import/files.ts";
import type { Found } from "../../redact/found.ts";
import type { Redactor } from "../../redact/redactor.ts";
import type { NotedSighting } from "./sightings.ts";

/** One of these holds many sessions, and its path names none. */
const DATABASE = /\.(?:db|sqlite)$/;
/** Gemini CLI puts only this much of a session's id in a file's name. */
const ID_IN_NAME = 8;

function secretsIn(entry: Entry, wanted: ReadonlySet<string>, redactor: Redactor): Found {
  const found: Found = new Map();
  const parts = [entry.prompt ?? null, entry.input ?? null, entry.output ?? null];
  const printed = new Set(stringsIn([entry.prompt ?? null, entry.output ?? null]));
  redactor.json(parts, found, { printed, suspicion: "credential", seen: () => wanted });
  for (const text of printed) redactor.withhold(text, found);
  return found;
}

/** Reads only the prompts and the calls in which the secrets were sighted. */
function heldIn(
  file: string,
  reader: Transcripts,
  sightings: readonly NotedSighting[],
  redactor: Redactor,
): Set<string> {
  const wanted = new Set(sightings.map(({ fingerprint }) => fingerprint));
  const callIds = new Set(sightings.map(({ callId }) => callId));
  const sessions = new Set(sightings.map(({ sighting }) => sighting.session));
  // The hook may know a call by another id than the transcript does, or by none.
  const mayHold = (entry: Entry): boolean =>
    sessions.has(entry.session) &&
    (callIds.has(entry.callId) ||
      sightings.some(
        ({ transcript, callId, sighting }) => sighting.where !== "prompt" && (transcript || !callId),
      ));
  const held = new Set<string>();
  try {
    for (const entry of reader.read(file, noneSkipped())) {
      if (!mayHold(entry)) continue;
      for (const [fingerprint, note] of secretsIn(entry, wanted, redactor))
        if (note && wanted.has(fingerprint)) held.add(fingerprint);
      if (held.size === wanted.size) break;
    }
  } catch {
    // A file that is gone or cannot be read is not known to hold anything.
  }
  return held;
}

/** The files by fingerprint. `from` are the paths that were read in place of the log. */
export async function transcriptsHolding(
  sightings: readonly NotedSighting[],
  from: readonly string[],
  { cwd, env }: Workspace,
  redactor: Redactor,
): Promise<Map<string, string[]>> {
  const files = new Map<string, string[]>();
  for (const key of new Set(sightings.map(({ sighting }) => sighting.agent))) {
    const agent = agentByKey(key);
    const transcripts = await agent?.transcripts?.();
    if (!agent || !transcripts) continue;
    const ofAgent = sightings.filter(({ sighting }) => sighting.agent === key);
    const kept =
      from.length > 0 ? findFiles(from, cwd, env) : findOwnFiles([{ agent, transcripts }], cwd, env);
    const paths = new Set([
      ...kept.map(({ path }) => path),
      ...ofAgent.flatMap(({ transcript }) => transcript ?? []),
    ]);
    for (const path of paths) {
      const mayBeHere = ({ transcript, sighting }: NotedSighting): boolean =>
        transcript === path ||
        kept.length === 1 ||
        DATABASE.test(path) ||
        path.includes(sighting.session.slice(0, ID_IN_NAME));
      const here = ofAgent.filter(mayBeHere);
      if (here.length === 0) continue;
      for (const fingerprint of heldIn(path, transcripts, here, redactor))
        entryOf(files, fingerprint, () => []).push(redactor.text(path));
    }
  }
  return files;
}
