/** Keeps the newest items of any number, in memory that does not grow with that number. */
export class Latest<Item extends { readonly time: number }> {
  readonly #capacity: number;
  readonly #items: Item[] = [];
  /** Every item that was added, those that were dropped included. */
  count = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  add(item: Item): void {
    this.count++;
    this.#items.push(item);
    if (this.#items.length > 2 * this.#capacity) this.#trim();
  }

  newestFirst(): Item[] {
    this.#trim();
    return this.#items.toReversed();
  }

  #trim(): void {
    this.#items.sort((a, b) => a.time - b.time);
    this.#items.splice(0, Math.max(this.#items.length - this.#capacity, 0));
  }
}
