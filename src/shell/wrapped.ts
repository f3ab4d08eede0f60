// Commands that another command runs: after `sudo`, for each line of `xargs`, for each file of `find`.
import { sum } from "../base/collections.ts";
import { ANY_TEXT } from "../event/partial-text.ts";
import { innerContext, type Running } from "./command.ts";
import { wordAs } from "./invocation.ts";
import { NO_UPSHOT, type Upshot } from "./line.ts";
import { namesFound } from "./output.ts";
import { runShell } from "./scripts.ts";
import type { Word } from "./stream.ts";
import { walkWords } from "./walk.ts";

export function runWrapped(running: Running): Upshot | undefined {
  const { inner, otherInner, behaviour } = running.invocation;
  if (behaviour.runs === "never") return undefined;
  const upshot = runInner(inner, running);
  if (otherInner) runInner(otherInner, running);
  return upshot;
}

function runInner(inner: readonly Word[], running: Running): Upshot {
  const { behaviour } = running.invocation;
  if (behaviour.runs === "per-input") return runPerInput(inner, running);
  const context = innerContext(running);
  if (!behaviour.joins) return walkWords(withoutVersion(inner), context);
  return runShell(joined(behaviour.dialect === "cmd" ? quotedForCmd(inner) : inner), running, context);
}

/** Windows quotes each word that holds a space, and cmd then strips the quotes of the first. */
function quotedForCmd(words: readonly Word[]): Word[] {
  return words.map((word, at) => (at > 0 && word.text.includes(" ") ? { text: `"${word.text}"` } : word));
}

function joined(words: readonly Word[]): Word {
  return { text: words.map(({ text }) => text).join(" "), from: words[0]?.from };
}

/** `npx prisma@5` runs `prisma`. */
function withoutVersion(words: readonly Word[]): readonly Word[] {
  const name = words[0]?.text ?? "";
  const at = name.lastIndexOf("@");
  return at > 0 && !name.includes("/", at) ? [{ text: name.slice(0, at) }, ...words.slice(1)] : words;
}

function runPerInput(inner: readonly Word[], running: Running): Upshot {
  // `parallel rm ::: a b` names its inputs itself.
  const listAt = inner.findIndex(({ text }) => text === ":::");
  const words = listAt < 0 ? inner : inner.slice(0, listAt);
  const placeholder =
    wordAs(running.operands, "placeholder")?.text ??
    (words.some(({ text }) => text.includes("{}")) ? "{}" : "");
  const items = listAt < 0 ? inputItems(placeholder ? "\n" : /\s+/, running) : inner.slice(listAt + 1);
  if (placeholder) runForEach(words, placeholder, items, running);
  else runWithoutInput([...words, ...items], running);
  return NO_UPSHOT;
}

function inputItems(separator: string | RegExp, { invocation, operands, context }: Running): Word[] {
  const { stdin, line } = context;
  const given = invocation.behaviour.prints === "names" ? namesFound(operands) : (stdin?.text ?? ANY_TEXT);
  const input = line.spend(given.length) ? given.trim() : ANY_TEXT;
  const from = stdin && [stdin];
  return input.split(separator).map((text) => ({ text, from }));
}

export function runForFound(running: Running): Upshot {
  const { found = [], commands = [] } = running.invocation.find ?? {};
  const items = found.map((text) => ({ text }));
  for (const words of commands) runForEach(words, "{}", items, running);
  return NO_UPSHOT;
}

function runForEach(
  words: readonly Word[],
  placeholder: string,
  items: readonly Word[],
  running: Running,
): void {
  const size = 50 + sum(words, (word) => word.text.length);
  const uses = sum(words, (word) => word.text.split(placeholder).length - 1);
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
  const context = { ...innerContext(running), stdin: undefined };
  const isScript = running.invocation.behaviour.joins && words[0]?.text.includes(" ");
  if (isScript) runShell(joined(words), running, context);
  else walkWords(words, context);
}
