import { count, number, percent } from "../../base/wording.ts";
import { fill, h, section, sized } from "./dom.ts";
import { result } from "./model.ts";
import { periodsOf, type Period } from "./periods.ts";
import { callsLink } from "./query.ts";

/** The scale goes at least this high, so that a lone refusal does not fill the chart. */
const LOWEST_TOP = 3;
const STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};

function describe({ name, calls, refused, blocked }: Period): string {
  if (calls === 0) return `${name}: no calls`;
  const stopped = blocked > 0 ? `, ${number(blocked)} blocked` : "";
  return `${name}: ${number(refused)} of ${count(calls, "call")} refused (${percent(refused, calls)})${stopped}`;
}

function column(period: Period, most: { refused: number; calls: number }, readout: HTMLElement): HTMLElement {
  const { name, first, last, calls, refused, blocked } = period;
  const includes = ({ minute }: { minute: string }): boolean => {
    const day = minute.slice(0, first.length);
    return day >= first && day <= last;
  };
  const bars = [
    h(
      "span",
      "refusals",
      refused > 0 && sized(h("span", "bar"), { size: refused / most.refused, blocked: blocked / refused }),
    ),
    h("span", "volume", calls > 0 && sized(h("span", "bar"), { size: calls / most.calls })),
  ];
  const element =
    refused > 0
      ? callsLink({ kind: "incident", scope: { name, includes } }, bars)
      : h("span", { role: "img" }, bars);
  element.setAttribute("aria-label", describe(period));
  for (const event of ["pointerenter", "focus"])
    element.addEventListener(event, () => fill(readout, describe(period)));
  return element;
}

/** The chart is one stop for the Tab key, and the arrow keys move within it. */
function moveWithArrows(plot: HTMLElement): void {
  const links = [...plot.querySelectorAll("a")];
  links.forEach((link, index) => (link.tabIndex = index === links.length - 1 ? 0 : -1));
  plot.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (step === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const at = links.findIndex((link) => link === event.target);
    const target = links[Math.max(0, Math.min(at + step, links.length - 1))];
    for (const link of links) link.tabIndex = link === target ? 0 : -1;
    target?.focus();
  });
}

function legend(unit: string): HTMLElement {
  return h(
    "p",
    "legend",
    h("span", "key observed", `Refused ${unit}`),
    result.blocked > 0 && h("span", "key blocked", "of those, blocked"),
    h("span", "key volume", "All calls, below the line on their own scale"),
  );
}

export function chartSection(): HTMLElement | undefined {
  const { periods, unit } = periodsOf(result.byDay);
  if (periods.length < 2 || result.refused === 0) return undefined;
  const highest = (key: "refused" | "calls"): number =>
    periods.reduce((top, period) => Math.max(top, period[key]), 1);
  const most = { refused: Math.max(highest("refused"), LOWEST_TOP), calls: highest("calls") };
  const readout = h("p", { class: "readout", "aria-hidden": "true" });
  const plot = h(
    "div",
    {
      class: "plot",
      role: "group",
      "aria-label": `Refused calls ${unit}. The arrow keys move between them.`,
    },
    periods.map((period) => column(period, most, readout)),
  );
  moveWithArrows(plot);
  const ticks = [number(most.refused), "0", number(most.calls)].map((text) => h("span", "", text));
  const dates = [periods[0]?.first, periods.at(-1)?.last].map((day) => h("span", "", day));
  return section(
    "time",
    "Refusals over time",
    h("div", "chart-top", legend(unit), readout),
    h(
      "div",
      "chart",
      h("div", { class: "ticks", "aria-hidden": "true" }, ticks),
      plot,
      h("div", { class: "dates", "aria-hidden": "true" }, dates),
    ),
  );
}
