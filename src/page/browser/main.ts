import { printable } from "../../base/printable.ts";
import { breakdownsSection } from "./breakdowns.ts";
import { callsSection } from "./calls.ts";
import { chartSection } from "./chart.ts";
import { comparisonSection } from "./comparison.ts";
import { button, h, prose, type Child } from "./dom.ts";
import { headline } from "./headline.ts";
import { model } from "./model.ts";
import { notesSection } from "./notes.ts";
import { rejectionsSection } from "./rejections.ts";
import { rulesSection } from "./rules.ts";

/** It starts as the system's theme is. */
function themeButton(): HTMLElement {
  let isDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const toggle = (): void => {
    isDark = !isDark;
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    element.setAttribute("aria-pressed", `${isDark}`);
  };
  const element = button({ class: "theme", "aria-label": "Dark theme", "aria-pressed": `${isDark}` }, toggle);
  return element;
}

function emptyState(reason: string): Child {
  return [h("h1", "", model.title), h("p", "lead", prose(reason))];
}

/** Each with its name in the navigation. */
function sections(): (readonly [name: string, element: HTMLElement])[] {
  const all = [
    ["Change", comparisonSection()],
    ["Over time", chartSection()],
    ["Rules", rulesSection()],
    ["Rejections", rejectionsSection()],
    ["Calls", callsSection()],
    ["Breakdowns", breakdownsSection()],
    ["Notes", notesSection()],
  ] as const;
  return all.flatMap(([name, element]) => (element ? [[name, element]] : []));
}

const parts = model.emptiness ? [] : sections();
const links = parts.map(([name, { id }]) => h("a", { href: `#${id}` }, name));
const navigation = links.length > 0 && h("nav", { "aria-label": "Sections" }, links);

document.title = `${printable(model.title)} · hindcast`;
document.body.append(
  h("header", "", h("b", "wordmark", "hindcast"), navigation, themeButton()),
  h(
    "main",
    "",
    model.emptiness ? emptyState(model.emptiness) : headline(),
    parts.map(([, element]) => element),
  ),
  h(
    "footer",
    "muted",
    `Made by hindcast ${model.version} on ${model.made}. Times are local to that machine.`,
  ),
);
