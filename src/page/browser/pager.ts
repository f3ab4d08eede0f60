import { number } from "../../base/wording.ts";
import { button, fill, h, type Child } from "./dom.ts";

/** A list shown a page at a time, so that its length costs nothing. */
export function paged<Item>(
  items: readonly Item[],
  size: number,
  render: (page: readonly Item[]) => Child,
): Child {
  if (items.length <= size) return render(items);
  const body = h("div", "");
  const status = h("span", { role: "status" });
  const previous = button("", () => turn(-size), "Previous");
  const next = button("", () => turn(size), "Next");
  let start = 0;

  function show(): void {
    const end = Math.min(start + size, items.length);
    fill(body, render(items.slice(start, end)));
    fill(status, `${number(start + 1)} to ${number(end)} of ${number(items.length)}`);
    // The button is only marked as disabled, since really disabling it would drop the keyboard's focus.
    previous.setAttribute("aria-disabled", `${start === 0}`);
    next.setAttribute("aria-disabled", `${end === items.length}`);
  }

  function turn(by: number): void {
    if (start + by < 0 || start + by >= items.length) return;
    start += by;
    show();
    if (body.getBoundingClientRect().top < 0) body.scrollIntoView();
  }

  show();
  return [body, h("div", "pager", status, previous, next)];
}
