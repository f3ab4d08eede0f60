import { existsSync, rmSync } from "node:fs";
import { InputError } from "../base/errors.ts";
import { removeLeftovers, replaceFile, rewriteFile } from "../base/files.ts";
import type { Home } from "../home/home.ts";
import { BYTE_ORDER_MARK, withoutMark } from "../base/formats/format.ts";
import {
  isLink,
  missingFoldersOf,
  readExactly,
  readOnlyPartOf,
  realPathOf,
  removeIfEmpty,
} from "./config-file.ts";
import { mendBetween, mended, readReceipts, writeReceipts, type Receipt, type Receipts } from "./receipts.ts";

export type FilePurpose = "hooks" | "plugin" | "skill" | "instructions" | "rules" | "limit" | "permissions";

/** What hindcast keeps in one file that is not its own. */
export interface Part {
  readonly file: string;
  readonly purpose: FilePurpose;
  /** Adds the part, or brings it up to date where it stands. */
  put(text: string): string;
  take(text: string): string;
  /** Nothing of anyone's is left in the text. */
  isBlank(text: string): boolean;
}

export interface PlannedChange {
  /** As the agent names it. `target` is where that leads. */
  readonly file: string;
  readonly target: string;
  readonly purpose: FilePurpose;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

/** Changes to several files, all worked out and checked before the first is written. */
export class Plan {
  readonly #home: Home;
  readonly #changes = new Map<string, PlannedChange>();
  readonly #receipts: Receipts;
  readonly #forgotten = new Set<string>();

  constructor(home: Home) {
    this.#home = home;
    this.#receipts = readReceipts(home);
  }

  /** The file as it will be, without its byte order mark. */
  read(file: string): string | undefined {
    const change = this.#changes.get(realPathOf(file));
    const text = change ? change.after : readExactly(file);
    return text && withoutMark(text);
  }

  receiptOf(file: string): Receipt | undefined {
    const target = realPathOf(file);
    return this.#forgotten.has(target) ? undefined : this.#receipts.files.get(target);
  }

  receipts(): [file: string, receipt: Receipt][] {
    return [...this.#receipts.files].filter(([file]) => !this.#forgotten.has(file));
  }

  amendReceipt(file: string, fields: Receipt): void {
    this.#receipts.files.set(realPathOf(file), { ...this.receiptOf(file), ...fields });
  }

  forget(file: string): void {
    this.#forgotten.add(realPathOf(file));
  }

  /** Undefined removes the file. */
  write(file: string, purpose: FilePurpose, text: string | undefined): void {
    const target = realPathOf(file);
    const earlier = this.#changes.get(target);
    const before = earlier ? earlier.before : readExactly(file);
    const after = text !== undefined && before?.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK + text : text;
    this.#changes.set(target, { file, target, purpose, before, after });
  }

  install(part: Part): void {
    const before = this.read(part.file);
    const after = part.put(before ?? "");
    if (after === (before ?? "")) return;
    this.write(part.file, part.purpose, after);
    if (before === undefined) return this.amendReceipt(part.file, { created: true, mend: undefined });
    const isFirstTime = part.take(before) === before;
    if (isFirstTime)
      this.amendReceipt(part.file, { created: false, mend: mendBetween(part.take(after), before) });
  }

  uninstall(part: Part): void {
    const receipt = this.receiptOf(part.file);
    this.forget(part.file);
    const before = this.read(part.file);
    if (before === undefined) return;
    const stripped = part.take(before);
    if (stripped === before) return;
    // Without a receipt, as in a teammate's checkout, a file that held nothing else goes too.
    const isLeftOver = (receipt?.created ?? !isLink(part.file)) && part.isBlank(stripped);
    this.write(part.file, part.purpose, isLeftOver ? undefined : mended(stripped, receipt?.mend));
  }

  changes(): PlannedChange[] {
    return [...this.#changes.values()].filter((change) => change.before !== change.after);
  }

  check(): void {
    for (const { file, target, before } of this.changes()) {
      const readOnly = readOnlyPartOf(target);
      if (readOnly) {
        const which = readOnly === file ? file : `${file} leads to ${readOnly}, which`;
        throw new InputError(
          `${which} is read-only, so nothing was changed; \`connect --print\` shows the entry.`,
        );
      }
      if (readExactly(target) !== before)
        throw new InputError(`${file} changed just now; run the command again.`);
    }
  }

  apply(): void {
    this.check();
    const { files, folders } = this.#receipts;
    const changes = this.changes();
    for (const { target } of changes) {
      if (files.has(target)) for (const folder of missingFoldersOf(target)) folders.add(folder);
    }
    // Receipts are written first and dropped last, so that a run cut short can be undone or repeated.
    writeReceipts(this.#home, this.#receipts);
    for (const { target, after, purpose } of changes) {
      if (after === undefined) rmSync(target);
      // Rules and limits lie in hindcast's own home, where every file is private.
      else if (purpose === "rules" || purpose === "limit") replaceFile(target, after);
      else rewriteFile(target, after);
    }
    for (const file of [...files.keys(), ...this.#forgotten]) removeLeftovers(file);
    for (const file of this.#forgotten) files.delete(file);
    // A folder's path is longer than its parent's, so the innermost go first.
    for (const folder of [...folders].sort((a, b) => b.length - a.length)) {
      removeIfEmpty(folder);
      if (!existsSync(folder)) folders.delete(folder);
    }
    writeReceipts(this.#home, this.#receipts);
  }
}
