// From all sightings of one secret to its entry in the list, or to the reason why it needs no rotating.
import { isFixturePath } from "../../redact/found.ts";
import { isCounted, type Filter } from "../../replay/filter.ts";
import { isSecretFile } from "../../shell/secret-files.ts";
import type { Dismissal, Secret } from "./result.schema.ts";
import type { NotedSighting } from "./sightings.ts";

/** Kinds that say how a value was found, and not what it is. */
const VAGUE_KINDS = new Set(["seen", "suspect", "unknown", "file_value"]);

/** Kinds that were redacted only to be safe, unless a source of secrets printed them. */
const UNFOUNDED_KINDS = new Set(["suspect", "credential", "password_hash", "unknown", "file_value"]);
/** Kinds that are more often ids, as under `thread_key`, unless a variable such as `MAPS_KEY` holds them. */
const ID_KINDS = new Set(["key", "cookie"]);

/** The hook and an import may both have recorded one call. */
function withoutTwins(all: readonly NotedSighting[]): NotedSighting[] {
  const keyOf = ({ callId, sighting }: NotedSighting): string =>
    `${sighting.project} ${sighting.session} ${sighting.where} ${callId ?? sighting.seq}`;
  return [...new Map(all.map((noted) => [keyOf(noted), noted])).values()];
}

/** `all` is oldest first, and the first sighting tells where the value came from. */
function dismissalOf(all: readonly NotedSighting[], isShape: boolean, now: number): Dismissal | undefined {
  const { note, sighting } = all[0]!;
  if (note.harmless) return "example";
  if (all.some((noted) => (noted.note.expires ?? Infinity) < now)) return "expired";
  const isInFixture = ({ sighting: { file } }: NotedSighting): boolean =>
    file !== undefined && isFixturePath(file);
  if (sighting.where !== "input" && all.some((noted) => noted.isFromSource && !isInFixture(noted)))
    return undefined;
  if (isInFixture(all[0]!)) return "fixture";
  if (isShape) return undefined;
  if (UNFOUNDED_KINDS.has(note.kind) || (ID_KINDS.has(note.kind) && /[a-z]/.test(sighting.name ?? "unnamed")))
    return "code";
  const isInSource = sighting.file !== undefined && !isSecretFile(`/${sighting.file}`);
  // The model wrote it before anything had shown it one.
  if (sighting.where === "input" && (isInSource || note.weak)) return "made-up";
  return note.weak ? "code" : undefined;
}

/** Undefined if the filter counts none of its sightings. The others still tell what it is and where it came from. */
export function secretOf(noted: readonly NotedSighting[], filter: Filter, now: number): Secret | undefined {
  const all = withoutTwins(noted).sort(
    (a, b) => a.sighting.time - b.sighting.time || a.sighting.seq - b.sighting.seq,
  );
  const everySighting = all.map(({ sighting }) => sighting);
  const sightings = everySighting.filter(({ time }) => isCounted(filter, time));
  if (sightings.length === 0) return undefined;
  const byShape = all.find(({ note }) => note.byShape);
  const telling = byShape ?? all.find(({ note }) => !VAGUE_KINDS.has(note.kind));
  return {
    kind: telling?.note.kind ?? "secret",
    fingerprint: all[0]!.fingerprint,
    knownBy: byShape ? "shape" : "guess",
    name: everySighting.find(({ name }) => name)?.name,
    file: everySighting.find(({ file }) => file)?.file,
    firstSeen: sightings[0]!.time,
    lastSeen: sightings.at(-1)!.time,
    sightings,
    transcripts: [],
    dismissal: dismissalOf(all, byShape !== undefined, now),
  };
}

export function byUrgency(a: Secret, b: Secret): number {
  const rank = ({ knownBy }: Secret): number => (knownBy === "shape" ? 0 : 1);
  return rank(a) - rank(b) || b.lastSeen - a.lastSeen || (a.fingerprint < b.fingerprint ? -1 : 1);
}
