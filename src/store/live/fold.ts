import type { Step } from "../../event/step.ts";
import { advance } from "../../engine/engine.ts";
import { PROJECT, type State } from "../../engine/state.ts";
import { DamagedCacheError } from "../../log/cache.ts";
import { parseJson } from "../../base/json.ts";
import type { Head, Log } from "../../log/log.ts";
import type { Connection } from "../../log/sqlite.ts";
import type { RuleSet } from "../../rules/rule-set.ts";

/** A scope keeps this many snapshots, since worktrees of one project may have different rules. */
const SNAPSHOTS_PER_SCOPE = 4;

/**
 * The engine's state for one scope under one set of rules: a snapshot in cache.db, read a key at a time,
 * and in memory whatever later events have changed. It depends on nothing but the log up to `seq`.
 */
export class Fold implements State {
  /** The last event that has been folded. */
  seq: number;
  unsavedSteps = 0;
  wasSaved = false;
  readonly #cache: Connection;
  readonly #scope: string;
  readonly #rulesKey: string;
  #snapshot: { readonly id: number; readonly seq: number } | undefined;
  readonly #values = new Map<string, unknown>();
  readonly #changed = new Set<string>();

  constructor(cache: Connection, log: Log, scope: string, rulesKey: string) {
    this.#cache = cache;
    this.#scope = scope;
    this.#rulesKey = rulesKey;
    const stored = this.#stored();
    if (stored && log.hashAt(stored.seq) !== stored.hash) throw new DamagedCacheError("it is of another log");
    this.#snapshot = stored;
    this.seq = stored?.seq ?? 0;
  }

  #stored(): (Head & { readonly id: number }) | undefined {
    const sql = "SELECT id, last_seq, last_hash FROM folds WHERE scope = ? AND rules_key = ?";
    const row = this.#cache.row<[number, number, string]>(sql, this.#scope, this.#rulesKey);
    return row && { id: row[0], seq: row[1], hash: row[2] };
  }

  /** Whether the snapshot in cache.db is still the one that this fold builds on. */
  isCurrent(cache: Connection): boolean {
    if (cache !== this.#cache) return false;
    const stored = this.#stored();
    return stored?.id === this.#snapshot?.id && stored?.seq === this.#snapshot?.seq;
  }

  #read(key: string): unknown {
    if (!this.#snapshot) return undefined;
    const text = this.#cache.value<string>(
      "SELECT value FROM state WHERE fold = ? AND key = ?",
      this.#snapshot.id,
      key,
    );
    const value = text === undefined ? undefined : parseJson(text);
    if (text !== undefined && value === undefined) throw new DamagedCacheError("a counter is damaged");
    return value;
  }

  /** A project-wide rule may have conditions on sessions too, so the project's fold keeps every scope. */
  #keyOf(scope: string, name: string): string | undefined {
    if (scope === this.#scope) return name;
    return this.#scope === PROJECT ? `${scope}\n${name}` : undefined;
  }

  get(scope: string, name: string): unknown {
    const key = this.#keyOf(scope, name);
    if (key === undefined) return undefined;
    if (!this.#values.has(key)) this.#values.set(key, this.#read(key));
    return this.#values.get(key);
  }

  set(scope: string, name: string, value: unknown): void {
    const key = this.#keyOf(scope, name);
    if (key === undefined) return;
    if (value === undefined && !this.#snapshot) {
      this.#values.delete(key);
      this.#changed.delete(key);
    } else {
      this.#values.set(key, value);
      this.#changed.add(key);
    }
  }

  add(rules: RuleSet, steps: readonly Step[], seq: number): void {
    for (const step of steps) advance(rules, this, step);
    this.unsavedSteps += steps.length;
    this.seq = seq;
  }

  #createSnapshot(): number {
    const outdated = `SELECT id FROM folds WHERE scope = ? ORDER BY last_seq DESC LIMIT -1 OFFSET ${SNAPSHOTS_PER_SCOPE - 1}`;
    this.#cache.run(`DELETE FROM state WHERE fold IN (${outdated})`, this.#scope);
    this.#cache.run(`DELETE FROM folds WHERE id IN (${outdated})`, this.#scope);
    const { lastInsertRowid } = this.#cache.run(
      "INSERT INTO folds (scope, rules_key) VALUES (?, ?)",
      this.#scope,
      this.#rulesKey,
    );
    return Number(lastInsertRowid);
  }

  /** Writes the snapshot. Call it only under the log's write lock, so that no other hook reads it half moved. */
  save(log: Log): void {
    const cache = this.#cache;
    this.#snapshot = cache.write(() => {
      const id = this.#snapshot?.id ?? this.#createSnapshot();
      for (const key of this.#changed) {
        const value = this.#values.get(key);
        if (value === undefined) cache.run("DELETE FROM state WHERE fold = ? AND key = ?", id, key);
        else cache.run("REPLACE INTO state VALUES (?, ?, ?)", id, key, JSON.stringify(value));
      }
      cache.run(
        "UPDATE folds SET last_seq = ?, last_hash = ? WHERE id = ?",
        this.seq,
        log.hashAt(this.seq),
        id,
      );
      return { id, seq: this.seq };
    });
    for (const key of this.#changed) if (this.#values.get(key) === undefined) this.#values.delete(key);
    this.#changed.clear();
    this.unsavedSteps = 0;
    this.wasSaved = true;
  }
}
