// Which calls the list shows. Any part of the page can lead there, and filters add up.
import type { AnchorHTMLAttributes, VNode } from "preact";
import { entryOf } from "../../../base/collections.ts";
import { printable } from "../../../base/printable.ts";
import { FATE_WORDS } from "../../../view/examples.ts";
import type { Case, CaseKind } from "../../data/types.ts";
import { changed, go, param, view } from "../parts/address.ts";
import { model, result, rulesById } from "./model.ts";

export const TOTALS: Record<CaseKind, number> = {
  incident: result.incidents,
  "newly-refused": result.newlyRefused,
  "newly-allowed": result.newlyAllowed,
  "newly-sent-back": result.newlySentBack,
  "no-longer-sent-back": result.noLongerSentBack,
  "lost-right": result.labels.lostRight,
  "kept-wrong": result.labels.keptWrong,
  rejected: result.rejections.uncaught,
  undecided: result.undecided,
};

export const UNLABELLED = "unlabelled";

const searched = new Map<Case, string>();

function searchedText(found: Case): string {
  const {
    seq,
    tool,
    text,
    deed,
    feedback,
    project,
    agent,
    session,
    minute,
    fate,
    findings,
    retried = [],
  } = found;
  const rules = findings.flatMap(({ rule, witness }) => [rule, witness?.text]);
  const retries = retried.flatMap((retry) => [`#${retry.seq}`, retry.tool, retry.text, retry.minute]);
  const words = [
    `#${seq}`,
    tool,
    text,
    deed,
    feedback,
    project,
    agent,
    session,
    minute,
    fate && FATE_WORDS[fate],
  ];
  return printable([...words, ...rules, ...retries].join(" ")).toLowerCase();
}

function withRetries(found: Case): readonly Pick<Case, "tool" | "minute">[] {
  return [found, ...(found.retried ?? [])];
}

/** Each filter by its parameter in the address. */
const FILTERS = {
  q: (found, text) =>
    text
      .toLowerCase()
      .split(/\s+/)
      .every((word) => entryOf(searched, found, () => searchedText(found)).includes(word)),
  rule: ({ findings }, id) => findings.some(({ rule }) => rule === id),
  project: ({ project }, name) => project === name,
  agent: ({ agent }, key) => agent === key,
  fate: ({ fate }, wanted) => fate === wanted,
  label: ({ label = UNLABELLED }, wanted) => label === wanted,
  session: ({ session }, id) => session === id,
  tool: (found, name) => withRetries(found).some(({ tool }) => tool === name),
  /** `2026-10-05`, or `2026-10-05 to 2026-10-11`. */
  days(found, span) {
    const [first = "", last = first] = span.split(" to ");
    return withRetries(found).some(({ minute }) => minute >= first && minute.slice(0, last.length) <= last);
  },
} satisfies Record<string, (found: Case, value: string) => boolean>;

export type FilterName = keyof typeof FILTERS;
export type Query = { readonly kind: CaseKind } & { readonly [Name in FilterName]?: string | undefined };

const FILTER_NAMES = Object.keys(FILTERS) as FilterName[];
const NO_FILTERS = Object.fromEntries(FILTER_NAMES.map((name) => [name, undefined]));

export const KINDS = (Object.keys(TOTALS) as CaseKind[]).filter((kind) => TOTALS[kind] > 0);

export function queryInAddress(): Query {
  const kind = KINDS.find((each) => each === param("kind")) ?? KINDS[0] ?? "incident";
  return { kind, ...Object.fromEntries(FILTER_NAMES.map((name) => [name, param(name)])) };
}

export function matching(query: Query): Case[] {
  const given = FILTER_NAMES.filter((name) => query[name]);
  return model.cases.filter(
    (found) => found.kind === query.kind && given.every((name) => FILTERS[name](found, query[name] ?? "")),
  );
}

/** How many such calls the history has and how many the page holds, for the rule where that is counted. */
export function extentOf({ kind, rule }: Query): { readonly total: number; readonly held: number } {
  const own = rulesById.get(rule ?? "");
  const total = kind === "incident" ? own?.incidents : kind === "undecided" ? own?.undecided : undefined;
  if (total !== undefined) return { total, held: matching({ kind, rule }).length };
  return { total: TOTALS[kind], held: matching({ kind }).length };
}

/** Scrolls to the section that the address names, and gives it the focus. */
export function revealSection(): void {
  const section = document.getElementById(view());
  section?.scrollIntoView();
  section?.focus({ preventScroll: true });
}

type LinkProps = Pick<
  AnchorHTMLAttributes<HTMLAnchorElement>,
  "children" | "aria-label" | "tabIndex" | "onFocus" | "onPointerEnter"
>;

export function SectionLink({ href, ...props }: LinkProps & { href: string }): VNode {
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(href);
    revealSection();
  }
  return <a {...props} href={href} onClick={follow} />;
}

/** It narrows the list further. With `isWhole` it drops the other filters, so that a figure leads to all its calls. */
export function CallsLink({
  query,
  isWhole,
  ...props
}: LinkProps & { query: Query; isWhole?: boolean }): VNode {
  return (
    <SectionLink
      {...props}
      href={changed({ ...(isWhole && NO_FILTERS), ...query, page: undefined }, "calls")}
    />
  );
}
