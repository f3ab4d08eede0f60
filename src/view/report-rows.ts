// The rows of a report that the terminal and the page both show.
import { count, number } from "../base/wording.ts";
import type { Tokens } from "../event/event.schema.ts";
import { totalOf } from "../event/tokens.ts";
import type { ReportResult } from "../replay/report.schema.ts";

/** `1.2M`: token counts run to billions, and only their size matters. */
export function roughly(value: number): string {
  const units = [
    [1e9, "B"],
    [1e6, "M"],
    [1e4, "k"],
  ] as const;
  const [floor, unit] = units.find(([least]) => value >= least) ?? [];
  if (!floor) return number(value);
  return unit === "k" ? `${number(value / 1e3)}k` : `${(value / floor).toFixed(1)}${unit}`;
}

function tokensText(tokens: Tokens): string | false {
  const { input, output, cacheRead, cacheWrite } = tokens;
  const cache = `${roughly(cacheRead)} read from the cache, ${roughly(cacheWrite)} written to it`;
  return totalOf(tokens) > 0 && `${roughly(input)} in, ${roughly(output)} out, ${cache}`;
}

export function blockingRows(result: ReportResult): [string, string | false][] {
  const { refused, blocked, observed, blockedByEarlierRules: earlier, retries } = result;
  const others = earlier > 0 ? `; earlier rules blocked ${count(earlier, "other call")}` : "";
  const afterBlock = `${number(retries.afterBlock)} after a real block (${number(retries.unchanged)} unchanged)`;
  return [
    [
      "Blocked",
      refused + earlier > 0 && `${number(blocked)} blocked, ${number(observed)} only observed${others}`,
    ],
    [
      "Retries",
      retries.total > 0 &&
        `${number(retries.total)} in all, ${retries.afterBlock > 0 ? afterBlock : "none after a real block"}`,
    ],
    ["Tokens", tokensText(result.tokens)],
  ];
}
