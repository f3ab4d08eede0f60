// The address holds the view, as `#view?name=value`, so that reload, Back and bookmarks work.

/** Undefined or empty takes a parameter out. */
export type Params = Readonly<Record<string, string | number | readonly string[] | undefined>>;

let draw = (): void => {};

/** Calls `drawAll` now, and whenever the address changes. */
export function followAddress(drawAll: () => void): void {
  draw = drawAll;
  addEventListener("hashchange", draw);
  draw();
}

export function redraw(): void {
  draw();
}

export function view(): string {
  return /^#?([^?]*)/.exec(location.hash)?.[1] ?? "";
}

function params(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(view().length + 1));
}

export function param(name: string): string | undefined {
  return params().get(name) || undefined;
}

export function listParam(name: string): string[] {
  return params().getAll(name);
}

/** A whole number above 0, or undefined. */
export function numberParam(name: string): number | undefined {
  const value = Number(param(name));
  return Number.isSafeInteger(value) && value > 0 ? value : undefined;
}

export function addressOf(name: string, change: Params = {}, all = new URLSearchParams()): string {
  for (const [key, value] of Object.entries(change)) {
    all.delete(key);
    for (const each of [value ?? []].flat()) if (each !== "") all.append(key, String(each));
  }
  return all.size > 0 ? `#${name}?${all}` : `#${name}`;
}

/** The present address, with some parameters changed. */
export function changed(change: Params, name = view()): string {
  return addressOf(name, change, params());
}

export function go(address: string, how: "pushState" | "replaceState" = "pushState"): void {
  if (address !== location.hash) history[how](null, "", address);
  draw();
}

/** For a text field: Back undoes the whole of what was typed, not a letter. */
export function typeInto(name: string, text: string, also: Params = {}): void {
  go(changed({ ...also, [name]: text }), param(name) === undefined ? "pushState" : "replaceState");
}
