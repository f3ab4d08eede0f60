import { PayloadBytes } from "../../hook/payload.ts";

const NEWLINE = 0x0a;

/** The most lines in one commit. A small batch keeps the write lock short, for the hooks that wait on it. */
const MAX_BATCH = 64;

/** The lines that have arrived together. Unlike node:readline, it holds no more of an endless one than a payload may be. */
export async function* batchesOf(input: AsyncIterable<Buffer>): AsyncGenerator<PayloadBytes[], undefined> {
  let line = new PayloadBytes();
  for await (const chunk of input) {
    const batch: PayloadBytes[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      line.add(chunk.subarray(start, end));
      if (batch.push(line) === MAX_BATCH) yield batch.splice(0);
      line = new PayloadBytes();
      start = end + 1;
    }
    line.add(chunk.subarray(start));
    yield batch;
  }
  yield [line];
}
