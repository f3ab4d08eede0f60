import { existsSync } from "node:fs";
import path from "node:path";
import { InputError } from "../base/errors.ts";
import { appendParagraph, lineEndOf, removeParagraph, splice } from "../base/formats/format.ts";
import type { Part } from "./plan.ts";

const OPENING = "<!-- hindcast:start -->";
const CLOSING = "<!-- hindcast:end -->";

// The advice names no rule, because rules that only observe must stay unknown to the agent.
const ADVICE = `## When hindcast refuses a call

- Read the refusal. It gives the reason and, often, what to do instead.
- Do not reach the same end another way, and do not change hindcast's hooks, rules or mode.
- If the call is still needed, stop and tell the user, with the \`hindcast explain\` line from the refusal.
  Only the user may approve it.`.split("\n");

/** A new AGENTS.md points to CLAUDE.md, since some agents stop reading that file once AGENTS.md exists. */
const POINTER = "This project's own instructions are in CLAUDE.md: read and follow them.";

function blockIn(file: string, text: string): { start: number; end: number } | undefined {
  const find = (marker: string): number[] =>
    [...text.matchAll(new RegExp(`^${marker}`, "gm"))].map((found) => found.index);
  const [start, ...moreStarts] = find(OPENING);
  const [close, ...moreCloses] = find(CLOSING);
  if (start === undefined && close === undefined) return undefined;
  if (
    start === undefined ||
    close === undefined ||
    close < start ||
    moreStarts.length + moreCloses.length > 0
  ) {
    throw new InputError(
      `${file} must have one ${OPENING} and, after it, one ${CLOSING}; mend or remove them.`,
    );
  }
  return { start, end: close + CLOSING.length };
}

export const INSTRUCTIONS_NAME = "AGENTS.md";

export function instructionsPart(file: string): Part {
  function take(text: string): string {
    const block = blockIn(file, text);
    return block ? removeParagraph(text, block.start, block.end - 1) : text;
  }
  function put(text: string): string {
    const hidesOther = take(text).trim() === "" && existsSync(path.join(path.dirname(file), "CLAUDE.md"));
    const lines = [OPENING, ...(hidesOther ? [POINTER, ""] : []), ...ADVICE, CLOSING];
    const block = blockIn(file, text);
    return block
      ? splice(text, block.start, block.end, lines.join(lineEndOf(text)))
      : appendParagraph(text, lines);
  }
  return { file, purpose: "instructions", put, take, isBlank: (text) => text.trim() === "" };
}
