// A request: a count, that many fields (cwd, HOME, then `hook`'s flags) and the payload's length, each
// ending in NUL, and then the payload. A reply: the exit code and a newline, then stdout and stderr, each
// ending in NUL. Launchers outlive upgrades, so this does not change.
import type { Reply } from "../../agents/agent.ts";
import { PayloadBytes } from "../payload.ts";

export interface Request {
  readonly cwd: string;
  readonly userHome: string;
  readonly args: readonly string[];
  readonly bytes: PayloadBytes;
}

export class RequestReader {
  readonly #fields: string[] = [];
  #unended: Buffer = Buffer.alloc(0);
  readonly #bytes = new PayloadBytes();
  #missing: number | undefined;

  /** Returns what follows the fields, once they are all there. */
  #readFields(chunk: Buffer): Buffer | undefined {
    let rest = Buffer.concat([this.#unended, chunk]);
    for (let end = rest.indexOf(0); end >= 0; end = rest.indexOf(0)) {
      this.#fields.push(rest.toString("utf8", 0, end));
      rest = rest.subarray(end + 1);
      if (this.#fields.length === Number(this.#fields[0]) + 2) {
        this.#missing = Number(this.#fields.pop());
        return rest;
      }
    }
    this.#unended = rest;
    return undefined;
  }

  /** Gives the request with its last chunk. */
  add(chunk: Buffer): Request | undefined {
    const part = this.#missing === undefined ? this.#readFields(chunk) : chunk;
    if (part === undefined || this.#missing === undefined) return undefined;
    this.#bytes.add(part);
    this.#missing -= part.length;
    if (this.#missing > 0) return undefined;
    const [, cwd = "/", userHome = "", ...args] = this.#fields;
    return { cwd, userHome, args, bytes: this.#bytes };
  }
}

export function encodeReply({ exitCode, stdout, stderr }: Reply): string {
  return `${exitCode}\n${stdout.replaceAll("\0", "")}\0${stderr.replaceAll("\0", "")}\0`;
}
