/** Puts off building something until it is used, which in most runs of the hook it never is. */
export function lazily<Value>(build: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= build());
}
