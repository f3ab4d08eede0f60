// A log that SQLite will not open in place (locked exclusively, cut short, in a read-only folder or on a full
// disk) can still be read from a copy in memory. The copy lacks what only the write-ahead log has.
import { readFileSync, statSync } from "node:fs";

const HEADER_BYTES = 100;
const PAGE_SIZE_AT = 16;
const JOURNAL_FLAGS_AT = 18;
const ROLLBACK_JOURNAL = 0x0101;
const WRITE_AHEAD_LOG = 0x0202;
const PAGE_COUNT_AT = 28;

/** Marks a database's image, so that a file with these bytes uses a write-ahead log from the start. */
export function inWalMode(image: Buffer): Buffer {
  image.writeUInt16BE(WRITE_AHEAD_LOG, JOURNAL_FLAGS_AT);
  return image;
}

/** Only while this process has no connection to the file: closing any descriptor of it drops its locks. */
export function imageOf(file: string, maxBytes: number): Buffer {
  if (statSync(file).size > maxBytes) throw new Error(`${file} is too large to read into memory`);
  const bytes = readFileSync(file);
  if (bytes.length < HEADER_BYTES) return bytes;
  bytes.writeUInt16BE(ROLLBACK_JOURNAL, JOURNAL_FLAGS_AT);
  // With blank pages for those that were cut off, the others can be read.
  const statedSize = bytes.readUInt16BE(PAGE_SIZE_AT) * bytes.readUInt32BE(PAGE_COUNT_AT);
  return statedSize > bytes.length && statedSize <= maxBytes ? Buffer.concat([bytes], statedSize) : bytes;
}
