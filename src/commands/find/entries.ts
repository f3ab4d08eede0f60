import { literalRegex } from "../../base/literal-regex.ts";
import type { History } from "../../event/history.ts";
import { exampleOf, excerpt } from "../../replay/examples.ts";
import type { Hit } from "../../replay/search.ts";
import { matchingLine } from "../../replay/text-search.ts";
import { endingOf } from "../../replay/timeline.ts";
import { stepText } from "../../step/call-text.ts";
import type { FoundEntry } from "./result.schema.ts";

const PROMPT_LENGTH = 300;

/** A hit with its text, which is read from the log. A long call is shown from the part that fits. */
export function entryOfHit(history: History, hit: Hit, texts: readonly string[] = []): FoundEntry {
  const { step, matched, verdict, textHit, prompt } = hit;
  const firing = matched?.fired[0] ?? verdict?.fired[0];
  const { text } = stepText(step);
  const at = textHit && !firing ? text.search(literalRegex(texts)) : -1;
  const promptText = step === prompt ? undefined : prompt?.text();
  return {
    ...exampleOf(history, step, firing?.actionIndex),
    ...(at > 0 && excerpt(text, text.slice(0, at).search(/\S{0,30}$/))),
    kind: step.kind,
    subagent: step.kind === "call" ? step.subagent : undefined,
    ...endingOf(history, hit),
    where: textHit?.where,
    excerpt: textHit && matchingLine(history, textHit, texts),
    prompt:
      prompt && promptText
        ? { seq: prompt.seq, text: excerpt(promptText, 0, PROMPT_LENGTH).text }
        : undefined,
  };
}
