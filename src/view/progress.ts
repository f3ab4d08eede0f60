import { number } from "../base/wording.ts";

const BAR_WIDTH = 30;

/** `Exporting ███░░░ 12 of 40 sessions`. It draws over its own line, and clears it when all is done. */
export function progressBar(verb: string, done: number, total: number, unit: string): string {
  if (done >= total) return "\r\u001b[K";
  const filled = "█".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
  return `\r${verb} ${filled} ${number(done)} of ${number(Math.ceil(total))} ${unit}\u001b[K`;
}
