// What the browser keeps between visits. It may refuse to, and then this lasts only as long as the page.
const unstored = new Map<string, string | undefined>();

export function recall(key: string): string | undefined {
  try {
    return unstored.has(key) ? unstored.get(key) : (localStorage.getItem(`hindcast ${key}`) ?? undefined);
  } catch {
    return undefined;
  }
}

/** Undefined forgets it. */
export function keep(key: string, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(`hindcast ${key}`);
    else localStorage.setItem(`hindcast ${key}`, value);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}
