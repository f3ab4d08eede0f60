// Events wait here, one redacted file each, while the log cannot be written.
import { existsSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { readRecord, replaceFile } from "../../home/files.ts";
import { shortDigest } from "../../home/home.ts";
import type { SessionName } from "../../log/log.ts";
import type { Arrival } from "./arrival.ts";
import type { Ruling } from "./judge.ts";
import type { RulesRecord } from "./rules-in-force.ts";

export interface Spooled {
  readonly arrival: Arrival;
  /** On a call or a turn's end: the answer that went out, and the rules behind it. */
  readonly judged?: { readonly ruling: Ruling; readonly rules: RulesRecord } | undefined;
}

function tagOf({ agent, session }: SessionName): string {
  return shortDigest(`${agent}:${session}`);
}

export class Spool {
  readonly folder: string;

  constructor(projectFolder: string) {
    this.folder = path.join(projectFolder, "spool");
  }

  /** Oldest first. */
  names(session?: SessionName): string[] {
    if (!existsSync(this.folder)) return [];
    const ending = session ? `-${tagOf(session)}.json` : ".json";
    return readdirSync(this.folder)
      .filter((name) => name.endsWith(ending))
      .sort();
  }

  /** Leaves out files that another process has taken meanwhile. */
  read(names: readonly string[]): Spooled[] {
    const records = names.map((name) => readRecord(path.join(this.folder, name)));
    return records.filter((record) => record.arrival !== undefined) as unknown as Spooled[];
  }

  add(spooled: Spooled): void {
    const { draft } = spooled.arrival;
    const order = `${draft.time}-${String(process.hrtime.bigint()).padStart(20, "0")}`;
    replaceFile(path.join(this.folder, `${order}-${tagOf(draft)}.json`), JSON.stringify(spooled));
  }

  remove(names: readonly string[]): void {
    for (const name of names) rmSync(path.join(this.folder, name), { force: true });
  }
}
