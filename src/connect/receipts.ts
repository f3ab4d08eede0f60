// What connect did to each file, so that disconnect can undo exactly that. Agents' settings may hold
// keys, so a receipt has digests and layout, never the person's text.
import { rmSync } from "node:fs";
import { diffArrays } from "diff";
import { asList, asObject } from "../base/json.ts";
import { readRecord, replaceFile } from "../base/files.ts";
import { shortDigest, type Home } from "../home/home.ts";
import { receiptsFile } from "../home/settings.ts";

/** Taking hindcast's part out can leave a file a little different: `{}` for `{ }`, or no `"hooks": {}`. */
export interface Mend {
  /** The digest of the text that is left. */
  readonly digest: string;
  /** The original, as ranges of that text and the few words that it lacks. */
  readonly pieces: readonly Piece[];
}

type Piece = string | readonly [start: number, end: number];

export interface Receipt {
  /** Undefined where hindcast's part was there before any connect from this home. */
  readonly created?: boolean;
  readonly mend?: Mend | undefined;
  /** When `connect` last wrote the entry, in milliseconds since 1970. */
  readonly connectedAt?: number;
  /** A digest of each handler that was written. */
  readonly handlers?: readonly string[] | undefined;
  /** A hook file of the user's that is not in its usual place, so that `protect-hindcast` must be told of it. */
  readonly isMoved?: true | undefined;
  /** A skill or the instructions stay while any of the hook files that they came with does. */
  readonly companion?: { readonly purpose: "skill" | "instructions"; readonly of: readonly string[] };
}

export interface Receipts {
  /** By real path. */
  readonly files: Map<string, Receipt>;
  /** The folders that connect made. */
  readonly folders: Set<string>;
}

export function readReceipts(home: Home): Receipts {
  const record = readRecord(receiptsFile(home));
  const files = Object.entries(asObject(record.files)).map(
    ([file, receipt]) => [file, asObject(receipt) as Receipt] as const,
  );
  return { files: new Map(files), folders: new Set(asList(record.folders).map(String)) };
}

export function writeReceipts(home: Home, { files, folders }: Receipts): void {
  const file = receiptsFile(home);
  if (files.size === 0) return rmSync(file, { force: true });
  const text = JSON.stringify({ files: Object.fromEntries(files), folders: [...folders] }, undefined, 2);
  replaceFile(file, `${text}\n`);
}

const tokensOf = (text: string): string[] => text.match(/\w+|[^]/g) ?? [];

export function mendBetween(stripped: string, original: string): Mend | undefined {
  if (stripped === original) return undefined;
  // A word that is also in the stripped text is stored as its position there, since it may be the person's.
  const pieceFor = (token: string): Piece => {
    const start = stripped.indexOf(token);
    return start < 0 ? token : [start, start + token.length];
  };
  const pieces: Piece[] = [];
  let offset = 0;
  for (const { added, removed, value } of diffArrays(tokensOf(stripped), tokensOf(original))) {
    const end = added ? offset : offset + value.join("").length;
    if (added) pieces.push(...value.map(pieceFor));
    else if (!removed) pieces.push([offset, end]);
    offset = end;
  }
  return { digest: shortDigest(stripped), pieces };
}

/** Gives back the original text. If someone has changed the file since `connect`, it is returned as it is. */
export function mended(stripped: string, mend: Mend | undefined): string {
  if (mend?.digest !== shortDigest(stripped)) return stripped;
  return mend.pieces.map((piece) => (typeof piece === "string" ? piece : stripped.slice(...piece))).join("");
}
