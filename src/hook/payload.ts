// Reading a delivery: its bytes, its JSON, and what its agent's adapter makes of that.
import type { Agent, Reading } from "../agents/agent.ts";
import { agentFor } from "../agents/list.ts";
import { InputError } from "../base/errors.ts";
import { isObject, parseJson, type JsonObject } from "../base/json.ts";
import { decodeText } from "../base/files.ts";
import type { Mode } from "../event/vocabulary.ts";
import { readingOf } from "../step/reading.ts";

/** One payload, with all that matters about the process that delivered it. */
export interface Delivery {
  readonly text: string;
  readonly isTooLarge?: boolean | undefined;
  readonly agent?: string | undefined;
  readonly mode?: Mode | undefined;
  /** Which of an agent's hook entries this came through. */
  readonly entry?: string | undefined;
  /** The same for a delivery and its retry. */
  readonly id?: string | undefined;
  readonly cwd: string;
  readonly userHome: string;
}

const MAX_PAYLOAD_BYTES = 64 * 1024 * 1024;
const MAX_DEPTH = 256;
const MAX_VALUES = 2_000_000;
const MAX_KEYS = 100_000;
const END_LENGTH = 4096;

/** Gathers a payload as it arrives. Past the limit it keeps only the ends, which tell whose it is. */
export class PayloadBytes {
  readonly #chunks: Buffer[] = [];
  #size = 0;

  add(chunk: Buffer): void {
    this.#size += chunk.length;
    this.#chunks.push(chunk);
    if (!this.#isTooLarge || this.#chunks.length < 4) return;
    const start = Buffer.concat(this.#chunks, END_LENGTH);
    const ending = Buffer.concat(this.#chunks.slice(-3)).subarray(-END_LENGTH);
    this.#chunks.splice(0, Infinity, start, ending);
  }

  get #isTooLarge(): boolean {
    return this.#size > MAX_PAYLOAD_BYTES;
  }

  decode(): Pick<Delivery, "text" | "isTooLarge"> {
    return { text: decodeText(Buffer.concat(this.#chunks)), isTooLarge: this.#isTooLarge };
  }
}

function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote;
  }
  return text.length;
}

/** Refuses JSON that is too deep or too wide. It runs first, since the parser would build all of it in memory. */
function checkStructure(text: string): void {
  const keysAround: number[] = [];
  let keys = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === "}" || character === "]") keys = keysAround.pop() ?? 0;
    else if (character === "{" || character === "[") {
      if (keysAround.push(keys) > MAX_DEPTH)
        throw new InputError(`the payload is nested more than ${MAX_DEPTH} levels deep`);
      keys = 0;
    } else if (character === ":" && ++keys > MAX_KEYS)
      throw new InputError("an object in the payload has more than 100,000 keys");
    else if (character === "," && ++values > MAX_VALUES)
      throw new InputError("the payload holds more than 2,000,000 values");
  }
}

export function parsePayload(text: string, isTooLarge: boolean): JsonObject {
  if (isTooLarge || text.length > MAX_PAYLOAD_BYTES)
    throw new InputError("the payload is larger than 64 MiB");
  if (text.length > MAX_DEPTH) checkStructure(text);
  const payload = parseJson(text);
  // The parser's own message is left out: it quotes the text, which may be a secret.
  if (!isObject(payload)) throw new InputError("the payload is not a JSON object");
  return payload;
}

/** The short text fields at the ends of an unreadable payload: enough to find its rules and answer in its shape. */
export function salvage(text: string): JsonObject {
  const ends = `${text.slice(0, END_LENGTH)}\n${text.slice(-END_LENGTH)}`;
  const fields = [...ends.matchAll(/"(\w{1,40})"\s*:\s*(\[\s*)?"([^"\\\n]{1,1024})"/g)];
  return Object.fromEntries(
    fields.toReversed().map(([, name, list, value]) => [name, list ? [value] : value]),
  );
}

/** A payload that cannot be parsed gives a `problem`, and what could be salvaged of it. */
export function readDelivery({ text, isTooLarge = false, agent: flag }: Delivery): {
  agent: Agent;
  payload: JsonObject;
  reading: Reading;
  problem: unknown;
} {
  let payload: JsonObject;
  let problem: unknown;
  try {
    payload = parsePayload(text, isTooLarge);
  } catch (error) {
    payload = salvage(text);
    problem = error;
  }
  const agent = agentFor(payload, flag);
  return { agent, payload, reading: readingOf(agent, payload), problem };
}
