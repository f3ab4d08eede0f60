import { existsSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { InputError } from "../base/errors.ts";
import type { Mode } from "../event/vocabulary.ts";
import { readTextIfExists, replaceFile } from "../base/files.ts";
import { CLIP_MARKERS } from "../event/markers.ts";
import {
  erasableBefore,
  erasableWhere,
  erasableWith,
  ERASURE_KEY,
  emptyWriteAheadLog,
  latestErasure,
  removeBodies,
  rewriteLog,
  runsOf,
} from "../log/erasure.ts";
import type { Log } from "../log/log.ts";
import { appendNote } from "./notes.ts";
import { passFrom, type ShareListener } from "./progress.ts";
import type { Store } from "./store.ts";

export type ErasureTarget =
  | { readonly by: "seq"; readonly seqs: readonly number[] }
  | { readonly by: "age"; readonly before: number }
  | { readonly by: "secret"; readonly holds: (storedText: string) => boolean };

/** Text beside a clip counts as a piece of the secret only from this length. A shorter match may be chance. */
const SHORTEST_PIECE = 8;

/** A secret that redaction did not know may have been cut in two when its text was clipped. */
function holdsPiece(text: string, secret: string): boolean {
  const [head, tail] = [secret.slice(0, SHORTEST_PIECE), secret.slice(-SHORTEST_PIECE)];
  return [...text.matchAll(CLIP_MARKERS)].some(({ index, 0: mark }) => {
    const before = text.slice(Math.max(index - secret.length, 0), index);
    const after = text.slice(index + mark.length, index + mark.length + secret.length);
    const [start, end] = [before.indexOf(head), after.lastIndexOf(tail)];
    return (
      (start >= 0 && secret.startsWith(before.slice(start))) ||
      (end >= 0 && secret.endsWith(after.slice(0, end + tail.length)))
    );
  });
}

function escape(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

/** How stored JSON may spell a secret: as it is, within JSON inside a string, or in a URL. */
function spellingsOf(secret: string): string[] {
  const plain = [secret, secret.replaceAll("\r\n", "\n"), secret.replace(/\r?\n/g, "\r\n")];
  const inUrl = encodeURIComponent(Buffer.from(secret).toString());
  return [...plain.map(escape), ...plain.map(escape).map(escape), inUrl];
}

/** Finds any of the secrets in stored JSON, or any of the fingerprints that stand for them. */
export function secretTarget(secrets: readonly string[], fingerprints: Iterable<string>): ErasureTarget {
  const spellings = [...new Set([...secrets.flatMap(spellingsOf), ...fingerprints])];
  const escaped = secrets.map(escape);
  const holds = (text: string): boolean =>
    spellings.some((spelling) => text.includes(spelling)) ||
    escaped.some((secret) => holdsPiece(text, secret));
  return { by: "secret", holds };
}

function checkErasable(log: Log, seq: number): void {
  const kind = log.header(seq)?.kind;
  if (!kind) throw new InputError(`There is no event ${seq} in this project's log.`);
  if (kind === "erasure")
    throw new InputError(
      `Event ${seq} is the record of an erasure, which must stay for the chain to verify.`,
    );
}

export function findErasable(log: Log, target: ErasureTarget, onShare: ShareListener): number[] {
  if (target.by === "seq") target.seqs.forEach((seq) => checkErasable(log, seq));
  const found =
    target.by === "seq"
      ? target.seqs.flatMap((seq) => erasableWith(log, seq))
      : target.by === "age"
        ? erasableBefore(log, target.before)
        : erasableWhere(log, target.holds, passFrom(0, 0.5, log.head().seq, onShare));
  return [...new Set(found)].sort((a, b) => a - b);
}

/** With nothing to remove, it still finishes an erasure that was cut short. */
export function eraseFrom(store: Store, seqs: readonly number[], mode: Mode): void {
  const { log, folder = "" } = store;
  if (seqs.length > 0) {
    const runs = runsOf(seqs);
    store.write(() => {
      appendNote(store, { kind: "erasure", mode, inputKey: ERASURE_KEY, payload: { erased: runs } });
      removeBodies(log, runs);
    });
  }
  // This file names the latest erasure that was finished, which spares the other projects a rewrite.
  const doneFile = path.join(folder, "erased");
  const latest = latestErasure(log);
  const mark = log.hashAt(latest) ?? "";
  if (latest === 0 || readTextIfExists(doneFile) === mark) return emptyWriteAheadLog(log);
  store.resetCache();
  rewriteLog(log);
  emptyWriteAheadLog(log);
  // A hook that was packing a block at the moment of the erasure may have written it since.
  store.resetCache();
  replaceFile(doneFile, mark);
}

/** Removes those of a folder's small files, such as the spool's, that `isUnwanted` picks. */
export function removeFiles(folder: string, isUnwanted: (text: string, name: string) => boolean): void {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const unwanted = names.filter((name) => isUnwanted(readTextIfExists(path.join(folder, name)) ?? "", name));
  for (const name of unwanted) rmSync(path.join(folder, name), { force: true });
}
