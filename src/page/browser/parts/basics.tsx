import { Fragment, type ComponentChildren, type VNode } from "preact";
import { useId } from "preact/hooks";
import { changed, go, listParam, typeInto, param, type Params } from "./address.ts";

interface Parent {
  readonly children: ComponentChildren;
}

/** A sentence of hindcast's or of a rule's, with what it puts in backquotes set as code. */
export function Prose({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</>;
}

/** Text for screen readers alone. */
export function Spoken({ children }: Parent): VNode {
  return <span class="spoken">{children}</span>;
}

export function Tag({ kind = "", children }: Parent & { kind?: string }): VNode {
  return (
    <>
      <span class={`tag ${kind}`}>{children}</span>{" "}
    </>
  );
}

/** Short facts in one line. Those that are empty are left out. */
export function dotted(...parts: readonly (string | false | 0 | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function Section({ id, title, children }: Parent & { id: string; title: string }): VNode {
  return (
    <section id={id} aria-labelledby={`${id}-title`} tabIndex={-1}>
      <h2 id={`${id}-title`}>{title}</h2>
      {children}
    </section>
  );
}

interface RowProps extends Parent {
  /** Names it in the address while it is open. */
  readonly id: string;
  readonly kind: string;
  readonly summary: ComponentChildren;
}

/** A row of a `.rows` list that opens. Its inside is drawn only then. */
export function Row({ id, kind, summary, children }: RowProps): VNode {
  const open = listParam("open");
  const isOpen = open.includes(id);
  function toggle(event: Event): void {
    event.preventDefault();
    go(changed({ open: isOpen ? open.filter((other) => other !== id) : [...open, id] }));
  }
  return (
    <li>
      <details class={kind} open={isOpen}>
        <summary onClick={toggle}>{summary}</summary>
        {isOpen && <div class="inside">{children}</div>}
      </details>
    </li>
  );
}

export type Fact = readonly [term: string, value: ComponentChildren];

/** Those without a value are left out. */
export function Facts({ facts }: { facts: readonly Fact[] }): VNode {
  const shown = facts.filter(([, value]) => [value].flat().some(Boolean));
  return (
    <dl class="facts">
      {shown.map(([term, value]) => (
        <Fragment key={term}>
          <dt>{term}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** A large number in a `.figures` list. */
export function Figure({ title, note, children }: Parent & { title: string; note: string }): VNode {
  return (
    <div>
      <dt>{title}</dt>
      <dd class="value">{children}</dd>
      <dd class="muted">{note}</dd>
    </div>
  );
}

interface Choosing<Key, Text> {
  readonly label: string;
  readonly choices: readonly (readonly [Key, Text])[];
  readonly chosen: Key | undefined;
  onChoose(key: Key): void;
}

/** A set of buttons of which one is pressed. */
export function Switcher<Key extends string>({
  label,
  choices,
  chosen,
  onChoose,
}: Choosing<Key, ComponentChildren>): VNode {
  return (
    <div class="switcher" role="group" aria-label={label}>
      {choices.map(([key, text]) => (
        <button key={key} aria-pressed={key === chosen} onClick={() => onChoose(key)}>
          {text}
        </button>
      ))}
    </div>
  );
}

/** The empty key stands for no choice. A chosen key that is not among the choices is shown too. */
export function Select({ label, choices, chosen = "", onChoose }: Choosing<string, string>): VNode {
  const id = useId();
  const all = choices.some(([key]) => key === chosen) ? choices : [...choices, [chosen, chosen] as const];
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={chosen} onChange={(event) => onChoose(event.currentTarget.value)}>
        {all.map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface FilterProps {
  readonly label: string;
  /** Its parameter in the address. */
  readonly name: string;
}

/** A filter changes a list, which then starts again from its first page. */
const FIRST_PAGE: Params = { page: undefined };

/** A choice is a key, or a key with its text. */
export function ChoiceFilter({
  label,
  name,
  choices,
}: FilterProps & { choices: readonly (string | readonly [string, string])[] }): VNode {
  const pairs = choices.map((choice) => (typeof choice === "string" ? ([choice, choice] as const) : choice));
  const choose = (key: string): void => go(changed({ ...FIRST_PAGE, [name]: key }));
  return <Select label={label} choices={[["", "All"], ...pairs]} chosen={param(name)} onChoose={choose} />;
}

/** The one named `q` is the search, to which `/` leads. */
export function TextFilter({ label, name, hint }: FilterProps & { hint: string }): VNode {
  const isSearch = name === "q";
  return (
    <div class={isSearch ? "field search" : "field"}>
      <label for={`filter-${name}`}>{label}</label>
      <input
        id={`filter-${name}`}
        type="search"
        placeholder={hint}
        spellcheck={false}
        aria-keyshortcuts={isSearch ? "/" : undefined}
        value={param(name) ?? ""}
        onInput={(event) => typeInto(name, event.currentTarget.value, FIRST_PAGE)}
      />
    </div>
  );
}

export function focusSearch(): void {
  document.getElementById("filter-q")?.focus();
}

export function focusSearchOnSlash(event: KeyboardEvent): void {
  const isTyping =
    event.target instanceof Element && event.target.closest("input, select, [contenteditable]");
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  focusSearch();
}
