// Commands that another command runs: after `sudo`, for each line of `xargs`, for each file of `find`.
import { ANY_TEXT } from "../event/partial-text.ts";
import { innerContext, type Running } from "./command.ts";
import { NO_OUTCOME, type Outcome } from "./line.ts";
import { namesFound } from "./output.ts";
import { runShell } from "./scripts.ts";
import type { Word } from "./stream.ts";

export function runWrapped(running: Running): Outcome | undefined {
  const { inner, behaviour } = running.invocation;
  if (behaviour.runs === "never") return undefined;
  if (behaviour.runs === "per-input") return runPerInput(running);
  const context = innerContext(running);
  if (!behaviour.joins) return context.line.walk.words(withoutVersion(inner), context);
  return runShell({ text: inner.map(({ text }) => text).join(" "), from: inner[0]?.from }, running, context);
}

/** `npx prisma@5` runs `prisma`. */
function withoutVersion(words: readonly Word[]): readonly Word[] {
  const name = words[0]?.text ?? "";
  const at = name.lastIndexOf("@");
  return at > 0 && !name.includes("/", at) ? [{ text: name.slice(0, at) }, ...words.slice(1)] : words;
}

function runPerInput(running: Running): Outcome {
  const { invocation, operands, context } = running;
  const { stdin, line } = context;
  const given = invocation.behaviour.prints === "names" ? namesFound(operands) : (stdin?.text ?? ANY_TEXT);
  const input = line.spend(given.length) ? given.trim() : ANY_TEXT;
  const from = stdin && [stdin];
  const placeholder =
    operands.find(({ role }) => role === "placeholder")?.word.text ??
    (invocation.inner.some(({ text }) => text.includes("{}")) ? "{}" : "");
  const items = input.split(placeholder ? "\n" : /\s+/).map((text) => ({ text, from }));
  if (placeholder) runForEach(invocation.inner, placeholder, items, running);
  else runWithoutInput([...invocation.inner, ...items], running);
  return NO_OUTCOME;
}

export function runForFound(running: Running): Outcome {
  const { found = [], commands = [] } = running.invocation.find ?? {};
  const items = found.map((text) => ({ text }));
  for (const words of commands) runForEach(words, "{}", items, running);
  return NO_OUTCOME;
}

function runForEach(
  words: readonly Word[],
  placeholder: string,
  items: readonly Word[],
  running: Running,
): void {
  const size = words.reduce((sum, word) => sum + word.text.length, 50);
  const uses = words.reduce((sum, word) => sum + word.text.split(placeholder).length - 1, 0);
  for (const item of items) {
    if (!running.context.line.spend(size + uses * item.text.length)) break;
    const fill = (word: Word): Word =>
      word.text.includes(placeholder)
        ? { text: word.text.split(placeholder).join(item.text), from: item.from }
        : word;
    runWithoutInput(words.map(fill), running);
  }
}

function runWithoutInput(words: readonly Word[], running: Running): void {
  running.context.line.walk.words(words, { ...innerContext(running), stdin: undefined });
}
