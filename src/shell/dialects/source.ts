// What the translators share: a cursor over the source, and the spelling of POSIX words.
import { LIMITS } from "../line.ts";

/** A script in another shell's language, as a POSIX script. */
export interface Translation {
  readonly script: string;
  /** False if the source has an error, or is past the limits. `script` then holds what came before. */
  readonly isWhole: boolean;
  readonly isPastLimits?: boolean;
}

export class Source {
  readonly text: string;
  at = 0;
  hasFailed = false;
  #depth = 0;
  #isPastLimits: boolean;

  constructor(text: string) {
    this.#isPastLimits = text.length > LIMITS.expansion;
    this.text = this.#isPastLimits ? "" : text;
  }

  get isDone(): boolean {
    return this.at >= this.text.length;
  }

  /** `pattern` is sticky. */
  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  /** Moves past `pattern`, which is sticky, if it comes next. */
  take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at += match[0].length;
    return match ?? undefined;
  }

  expect(pattern: RegExp): void {
    if (!this.take(pattern)) this.fail();
  }

  /** Gives up on the rest of the source. */
  fail(): string {
    this.hasFailed = true;
    this.at = this.text.length;
    return "";
  }

  translation(script: string): Translation {
    return { script, isWhole: this.isDone && !this.hasFailed, isPastLimits: this.#isPastLimits };
  }

  nested(read: () => string): string {
    this.#isPastLimits ||= this.#depth >= LIMITS.depth;
    if (this.#isPastLimits) return this.fail();
    this.#depth++;
    const script = read();
    this.#depth--;
    return script;
  }
}

export function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** A list of commands that may stand where the shell demands at least one. */
export function group(script: string): string {
  return `{ ${script || ":"}\n}`;
}
