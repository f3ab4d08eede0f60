import { hash, randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import type { Environment } from "../event/vocabulary.ts";
import { createOnce, readTextIfExists } from "../base/files.ts";

export function userHomeOf(env: Environment): string {
  return env.HOME || homedir();
}

export function shortDigest(text: string): string {
  return hash("sha256", text).slice(0, 16);
}

/** The folder in which hindcast keeps everything. Nothing is created until something is written. */
export class Home {
  readonly folder: string;
  #key: Buffer | undefined;
  #standIn: Buffer | undefined;

  constructor(folder: string) {
    this.folder = folder;
  }

  static locate(dir: string | undefined, env: Environment, cwd: string): Home {
    return new Home(path.resolve(cwd, dir || env.HINDCAST_HOME || path.join(userHomeOf(env), ".hindcast")));
  }

  path(...names: string[]): string {
    return path.join(this.folder, ...names);
  }

  /** Keys the fingerprints of secrets and inputs, so that nobody can test guesses against an export. */
  key(): Buffer {
    if (this.#key) return this.#key;
    const file = this.path("key");
    if (!existsSync(file)) createOnce(file, randomBytes(32).toString("hex"));
    this.#key = Buffer.from(readTextIfExists(file) ?? "", "hex");
    return this.#key;
  }

  /** The key, or else a random one, whose fingerprints are good for this run only. A call still gets its answer. */
  keyOrStandIn(mayCreate: boolean): Buffer {
    try {
      if (mayCreate || existsSync(this.path("key"))) return this.key();
    } catch {
      // A home that cannot be written or read.
    }
    return (this.#standIn ??= randomBytes(32));
  }
}
