import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { count, number, percent } from "../../../base/wording.ts";
import { Section } from "../parts/basics.tsx";
import { result } from "./model.ts";
import { periodsOf, type Period } from "./periods.ts";
import { CallsLink } from "./query.tsx";

/** The scale goes at least this high, so that a lone refusal does not fill the chart. */
const LOWEST_TOP = 3;
const STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};

const { periods, unit } = periodsOf(result.byDay);
const highest = (key: "refused" | "calls"): number =>
  periods.reduce((top, period) => Math.max(top, period[key]), 1);
const most = { refused: Math.max(highest("refused"), LOWEST_TOP), calls: highest("calls") };

export const hasChart = periods.length > 1 && result.refused > 0;

function describe({ name, calls, refused, blocked }: Period): string {
  if (calls === 0) return `${name}: no calls`;
  const stopped = blocked > 0 ? `, ${number(blocked)} blocked` : "";
  return `${name}: ${number(refused)} of ${count(calls, "call")} refused (${percent(refused, calls)})${stopped}`;
}

interface ColumnProps {
  readonly period: Period;
  readonly isTabStop: boolean;
  onPoint(): void;
  onFocus(): void;
}

function Column({ period, isTabStop, onPoint, onFocus }: ColumnProps): VNode {
  const { name, calls, refused, blocked } = period;
  const shared = { "aria-label": describe(period), onPointerEnter: onPoint };
  const bars = (
    <>
      <span class="refusals">
        {refused > 0 && (
          <span class="bar" style={{ "--size": refused / most.refused, "--blocked": blocked / refused }} />
        )}
      </span>
      <span class="volume">{calls > 0 && <span class="bar" style={{ "--size": calls / most.calls }} />}</span>
    </>
  );
  return refused > 0 ? (
    <CallsLink
      {...shared}
      query={{ kind: "incident", days: name }}
      tabIndex={isTabStop ? 0 : -1}
      onFocus={onFocus}
    >
      {bars}
    </CallsLink>
  ) : (
    <span {...shared} role="img">
      {bars}
    </span>
  );
}

function moveWithArrows(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const step = STEPS[event.key];
  if (step === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  const links = [...event.currentTarget.querySelectorAll("a")];
  const at = links.findIndex((link) => link === event.target);
  links[Math.max(0, Math.min(at + step, links.length - 1))]?.focus();
}

/** It is one stop for the Tab key, and the arrow keys move within it. */
export function Chart(): VNode {
  const [tabStop, setTabStop] = useState(periods.findLast(({ refused }) => refused > 0));
  const [pointed, setPointed] = useState<Period>();
  function focusOn(period: Period): void {
    setTabStop(period);
    setPointed(period);
  }
  return (
    <Section id="time" title="Refusals over time">
      <div class="chart-top">
        <p class="legend">
          <span class="key observed">Refused {unit}</span>
          {result.blocked > 0 && <span class="key blocked">of those, blocked</span>}
          <span class="key volume">All calls, below the line on their own scale</span>
        </p>
        <p class="readout" aria-hidden="true">
          {pointed && describe(pointed)}
        </p>
      </div>
      <div class="chart">
        <div class="ticks" aria-hidden="true">
          <span>{number(most.refused)}</span>
          <span>0</span>
          <span>{number(most.calls)}</span>
        </div>
        <div
          class="plot"
          role="group"
          aria-label={`Refused calls ${unit}. The arrow keys move between them.`}
          onKeyDown={moveWithArrows}
        >
          {periods.map((period) => (
            <Column
              period={period}
              isTabStop={period === tabStop}
              onPoint={() => setPointed(period)}
              onFocus={() => focusOn(period)}
            />
          ))}
        </div>
        <div class="dates" aria-hidden="true">
          <span>{periods[0]?.first}</span>
          <span>{periods.at(-1)?.last}</span>
        </div>
      </div>
    </Section>
  );
}
