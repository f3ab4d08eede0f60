import { SOME_NUMBER } from "./stream.ts";

const MAX_RANGE = 12;
const MAX_GROUPS = 32;
const RANGE = /^(?:(-?\d{1,9})\.\.(-?\d{1,9})|[a-z]\.\.[a-z])(\.\.-?\d+)?$/i;

/** The words that `a{b,c}` and `{1..3}` stand for, or undefined once `spend` refuses. */
export function expandBraces(text: string, spend: (characters: number) => boolean): string[] | undefined {
  const words: string[] = [];
  const pending = [{ text, groups: 0 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const group = firstGroup(next.text);
    if (!group) {
      words.push(next.text);
      continue;
    }
    const cost =
      next.groups < MAX_GROUPS ? group.choices.length * (next.text.length - group.length + 20) : Infinity;
    if (!spend(cost + group.length)) return undefined;
    const [before, after] = [next.text.slice(0, group.start), next.text.slice(group.start + group.length)];
    for (const choice of group.choices.reverse()) {
      pending.push({ text: before + choice + after, groups: next.groups + 1 });
    }
  }
  return words;
}

function firstGroup(text: string): { start: number; length: number; choices: string[] } | undefined {
  let depth = 0;
  let cuts: number[] = [];
  for (let at = text.indexOf("{"); at >= 0 && at < text.length; at++) {
    if (text[at] === "{" && depth++ === 0) cuts = [at];
    else if (text[at] === "," && depth === 1) cuts.push(at);
    else if (text[at] === "}" && depth > 0 && --depth === 0) {
      const start = cuts[0] ?? 0;
      const listed = cuts.map((cut, index) => text.slice(cut + 1, cuts[index + 1] ?? at));
      const choices = listed.length > 1 ? listed : rangeOf(listed[0] ?? "");
      if (choices) return { start, length: at + 1 - start, choices };
    }
  }
  return undefined;
}

/** The values of `{1..3}`. A long or stepped range gives one stand-in, so that it is judged once. */
function rangeOf(text: string): string[] | undefined {
  const match = RANGE.exec(text);
  if (!match) return undefined;
  const [first, last] = [Number(match[1]), Number(match[2])];
  const isPlain = !match[3] && !/^0\d/.test(text) && last >= first && last - first < MAX_RANGE;
  return isPlain
    ? Array.from({ length: last - first + 1 }, (_, step) => String(first + step))
    : [SOME_NUMBER];
}
