import { existsSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { InputError } from "../event/errors.ts";
import type { Mode } from "../event/vocabulary.ts";
import { readTextIfExists } from "../home/files.ts";
import {
  erasableBefore,
  erasableWhere,
  erasableWith,
  ERASURE_KEY,
  erasurePayload,
  removeBodies,
  scrub,
} from "../log/erasure.ts";
import type { Log } from "../log/log.ts";
import { appendNote } from "./notes.ts";
import type { Store } from "./store.ts";

export type Target =
  | { readonly by: "seq"; readonly seqs: readonly number[] }
  | { readonly by: "age"; readonly before: number }
  | { readonly by: "secret"; readonly holds: (storedText: string) => boolean };

/** Finds a secret in stored JSON: as it is, within JSON inside a string, or by the fingerprint that stands for it. */
export function secretTarget(secret: string, fingerprints: readonly string[]): Target {
  const escape = (text: string): string => JSON.stringify(text).slice(1, -1);
  const plain = [secret, secret.replaceAll("\r\n", "\n"), secret.replace(/\r?\n/g, "\r\n")];
  const spellings = new Set([...plain.map(escape), ...plain.map(escape).map(escape), ...fingerprints]);
  return { by: "secret", holds: (text) => [...spellings].some((spelling) => text.includes(spelling)) };
}

function checkErasable(log: Log, seq: number): void {
  const kind = log.header(seq)?.kind;
  if (!kind) throw new InputError(`There is no event ${seq} in this project's log.`);
  if (kind === "erasure")
    throw new InputError(
      `Event ${seq} is the record of an erasure, which must stay for the chain to verify.`,
    );
}

export function findErasable(log: Log, target: Target): number[] {
  if (target.by === "seq") target.seqs.forEach((seq) => checkErasable(log, seq));
  const found =
    target.by === "seq"
      ? target.seqs.flatMap((seq) => erasableWith(log, seq))
      : target.by === "age"
        ? erasableBefore(log, target.before)
        : erasableWhere(log, target.holds);
  return [...new Set(found)].sort((a, b) => a - b);
}

/** Scrubs even when there is nothing to remove, so that running it again finishes an erasure that was cut short. */
export function eraseFrom(store: Store, seqs: readonly number[], mode: Mode): void {
  if (seqs.length > 0) {
    store.write(() => {
      appendNote(store, { kind: "erasure", mode, inputKey: ERASURE_KEY, payload: erasurePayload(seqs) });
      removeBodies(store.log, seqs);
    });
  }
  store.resetCache();
  scrub(store.log);
}

/** For the small files beside the log, such as what a killed hook left half-written in the spool. */
export function removeFilesHolding(folder: string, holds: (storedText: string) => boolean): void {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const file = path.join(folder, name);
    if (holds(readTextIfExists(file) ?? "")) rmSync(file, { force: true });
  }
}
