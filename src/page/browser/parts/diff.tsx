import type { VNode } from "preact";
import { count } from "../../../base/wording.ts";
import type { DiffPart } from "../../data/types.ts";

const MARKS = { added: ["ins", "+"], removed: ["del", "-"], kept: ["span", " "] } as const;
const CONTEXT_LINES = 4;

function Part({ text, change }: DiffPart): VNode {
  const [Element, sign] = MARKS[change];
  const lines = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => `${sign} ${line}`);
  const hidden = lines.length - 2 * CONTEXT_LINES;
  if (change === "kept" && hidden > 2)
    lines.splice(CONTEXT_LINES, hidden, `  … ${count(hidden, "unchanged line")}`);
  return <Element class="part">{lines.join("\n")}</Element>;
}

export function Diff({ parts }: { parts: readonly DiffPart[] }): VNode {
  return (
    <pre class="diff">
      {parts.map((part) => (
        <Part {...part} />
      ))}
    </pre>
  );
}
