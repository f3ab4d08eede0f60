// A transcript's bytes, unpacked as they are read if the file is compressed. Codex compresses old rollouts,
// and `export --gzip` its output.
import { closeSync, openSync, readSync } from "node:fs";
import { Gunzip } from "fflate/browser";
import { Decompress } from "fzstd";
import { InputError } from "../../base/errors.ts";

export interface ByteSource {
  /** Fills `buffer` from `offset` on, as far as it can at once. Gives the count, which is 0 at the end. */
  read(buffer: Buffer, offset: number): number;
  close(): void;
}

/** Each piece is unpacked whole, and may grow 30,000-fold. */
const PACKED_PIECE_BYTES = 4096;

export function openBytes(file: string): ByteSource {
  const descriptor = openSync(file, "r");
  const plain: ByteSource = {
    read: (buffer, offset) => readSync(descriptor, buffer, offset, buffer.length - offset, null),
    close: () => closeSync(descriptor),
  };
  if (/\.zst$/i.test(file)) return unpacked(plain, Decompress, "Zstandard");
  return /\.gz$/i.test(file) ? unpacked(plain, Gunzip, "gzip") : plain;
}

/** Node's own zlib streams only asynchronously, and readers are synchronous. */
type Unpacker = new (onData: (bytes: Uint8Array) => void) => {
  push(bytes: Uint8Array, isLast: boolean): void;
};

function unpacked(packed: ByteSource, Unpacker: Unpacker, format: string): ByteSource {
  const ready: Buffer[] = [];
  const stream = new Unpacker((bytes) => bytes.length > 0 && ready.push(Buffer.from(bytes)));
  let hasEnded = false;

  function unpackMore(): void {
    const piece = Buffer.allocUnsafe(PACKED_PIECE_BYTES);
    const count = packed.read(piece, 0);
    hasEnded = count === 0;
    try {
      stream.push(piece.subarray(0, count), hasEnded);
    } catch {
      throw new InputError(`Its name says ${format}, but it is cut short or of another format.`);
    }
  }

  return {
    read(buffer, offset) {
      while (ready.length === 0 && !hasEnded) unpackMore();
      const next = ready.shift();
      const count = next?.copy(buffer, offset) ?? 0;
      if (next && count < next.length) ready.unshift(next.subarray(count));
      return count;
    },
    close: packed.close,
  };
}
