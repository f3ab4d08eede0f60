import { randomBytes } from "node:crypto";
import { structuredPatch } from "diff";
import type { ShownChange } from "./connection.schema.ts";
import type { PlannedChange } from "./plan.ts";
import { createRedactor } from "../redact/redactor.ts";

/** Redacts each whole file before it takes the diff, since a secret is often known only by the text around it. */
export function showChanges(changes: readonly PlannedChange[], patterns: readonly string[]): ShownChange[] {
  const redactor = createRedactor({ key: randomBytes(32), patterns });
  const clean = (text = ""): string => redactor.text(text).replaceAll("\r\n", "\n");
  return changes.map(({ file, purpose, before, after }) => {
    const { hunks } = structuredPatch(file, file, clean(before), clean(after), "", "", { context: 2 });
    const lines = hunks.flatMap((hunk) => [
      `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
      ...hunk.lines,
    ]);
    const action = before === undefined ? "create" : after === undefined ? "remove" : "update";
    return { file, purpose, action, diff: lines.join("\n") };
  });
}
