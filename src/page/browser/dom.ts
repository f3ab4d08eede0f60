import { printableLines } from "../../base/printable.ts";

export type Child = Node | string | false | undefined | readonly Child[];
type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

/** Every string on the page passes here, and becomes a text node with its control characters spelled out. */
function nodesOf(child: Child): Node[] {
  if (child instanceof Node) return [child];
  if (typeof child === "string") return [document.createTextNode(printableLines(child))];
  return child ? child.flatMap(nodesOf) : [];
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...nodesOf(children));
}

/** An element. A string in place of the attributes is its class. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, children);
  return element;
}

export function button(
  attributes: Attributes | string,
  act: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const element = h("button", attributes, children);
  element.addEventListener("click", act);
  return element;
}

/** Sets shares from 0 to 1 as percentages for the style sheet. The page's policy forbids style attributes. */
export function sized<Sized extends HTMLElement>(
  element: Sized,
  shares: Readonly<Record<string, number>>,
): Sized {
  for (const [name, share] of Object.entries(shares))
    element.style.setProperty(`--${name}`, `${100 * share}%`);
  return element;
}

/** A sentence of hindcast's or of a rule's, with what it puts in backquotes set as code. */
export function prose(text: string): Child {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? h("code", "", part) : part));
}

/** Text for screen readers alone. */
export function spoken(text: string): HTMLElement {
  return h("span", "spoken", text);
}

export function section(id: string, title: string, ...children: Child[]): HTMLElement {
  const heading = h("h2", { id: `${id}-title` }, title);
  return h("section", { id, "aria-labelledby": heading.id, tabindex: -1 }, heading, children);
}

/** A row that opens. Its inside is built when it first does. */
export function disclosure(className: string, summary: Child, inside: () => Child): HTMLDetailsElement {
  const body = h("div", "inside");
  const details = h("details", className, h("summary", "", summary), body);
  details.addEventListener("toggle", () => fill(body, inside()), { once: true });
  return details;
}

export function rows(items: readonly HTMLElement[]): HTMLElement {
  return h(
    "ul",
    "rows",
    items.map((item) => h("li", "", item)),
  );
}

export function definitions(terms: readonly (readonly [term: string, value: Child])[]): HTMLElement {
  const shown = terms.filter(([, value]) => nodesOf(value).length > 0);
  return h(
    "dl",
    "facts",
    shown.map(([term, value]) => [h("dt", "", term), h("dd", "", value)]),
  );
}

/** A set of buttons of which one is pressed. Returns it with the function that shows which. */
export function switcher<Key>(
  label: string,
  choices: readonly (readonly [Key, Child])[],
  choose: (key: Key) => void,
): { element: HTMLElement; mark: (key: Key) => void } {
  const buttons = new Map(choices.map(([key, text]) => [key, button("", () => choose(key), text)]));
  return {
    element: h("div", { class: "switcher", role: "group", "aria-label": label }, [...buttons.values()]),
    mark: (chosen) =>
      buttons.forEach((element, key) => element.setAttribute("aria-pressed", `${key === chosen}`)),
  };
}
