/** Puts off building something until it is used: most rules never meet an action that they could fit. */
export function lazily<Value>(build: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= build());
}
