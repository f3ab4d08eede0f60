import { PayloadBytes } from "./payload.ts";
import type { Delivery, Recorder } from "./recorder.ts";
import { servedAnswer } from "./replies.ts";
import type { ServedAnswer } from "./serve.schema.ts";

const NEWLINE = 0x0a;

/** Unlike node:readline, it holds no more of an endless line than a payload may be. */
async function* linesOf(input: AsyncIterable<Buffer>): AsyncGenerator<PayloadBytes, undefined> {
  let line = new PayloadBytes();
  for await (const chunk of input) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      line.add(chunk.subarray(start, end));
      yield line;
      line = new PayloadBytes();
      start = end + 1;
    }
    line.add(chunk.subarray(start));
  }
  yield line;
}

/** Answers each line of `input` that is not blank, once its event is committed. */
export async function serveLines(
  recorder: Recorder,
  caller: Omit<Delivery, "text">,
  input: AsyncIterable<Buffer>,
  answer: (answer: ServedAnswer) => void,
): Promise<void> {
  for await (const line of linesOf(input)) {
    const text = line.text();
    if (!line.isTooLarge && text.trim() === "") continue;
    answer(servedAnswer(await recorder.handle({ ...caller, text, isTooLarge: line.isTooLarge })));
    recorder.tidy();
  }
}
