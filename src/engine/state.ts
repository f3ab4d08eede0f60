/** The scope of what holds for a whole project. A session's scope is its key. */
export const PROJECT = "";

/** What the engine remembers. Values are plain JSON, and `set` follows every change to one. */
export interface State {
  get(scope: string, key: string): unknown;
  /** `undefined` deletes. */
  set(scope: string, key: string, value: unknown): void;
}

export interface MemoryState extends State {
  /** Frees all that is held for a session that has no more steps. */
  drop(scope: string): void;
}

class Memory implements MemoryState {
  readonly #scopes = new Map<string, Map<string, unknown>>();
  // Steps come in runs from one session.
  #lastScope: string | undefined;
  #lastValues = new Map<string, unknown>();

  get(scope: string, key: string): unknown {
    return this.#valuesOf(scope).get(key);
  }

  set(scope: string, key: string, value: unknown): void {
    if (value === undefined) this.#valuesOf(scope).delete(key);
    else this.#valuesOf(scope).set(key, value);
  }

  drop(scope: string): void {
    this.#scopes.delete(scope);
    this.#lastScope = undefined;
  }

  #valuesOf(scope: string): Map<string, unknown> {
    if (scope === this.#lastScope) return this.#lastValues;
    let values = this.#scopes.get(scope);
    if (!values) this.#scopes.set(scope, (values = new Map()));
    this.#lastScope = scope;
    return (this.#lastValues = values);
  }
}

export function memoryState(): MemoryState {
  return new Memory();
}
