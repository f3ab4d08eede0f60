import { minuteOf } from "../../base/calendar.ts";
import { count } from "../../base/wording.ts";
import type { Erasure } from "./result.schema.ts";
import { nextSteps, paragraph, sections } from "../../view/text.ts";

function cutOff({ before }: Erasure): string {
  return before === undefined ? "" : ` from before ${minuteOf(Date.parse(before))}`;
}

/** What was erased or, on a dry run, would be. */
export function erasePreview(erasure: Erasure): string {
  const { erased, dryRun, projects } = erasure;
  const lines = projects
    .filter((project) => project.erased > 0)
    .map(({ project, erased, seqs }) =>
      paragraph(`${project}: ${seqs.join(", ")}${erased > seqs.length ? ", …" : ""}`, "  ", "    "),
    );
  const what = `the ${erased === 1 ? "payload" : "payloads"} of ${count(erased, "event")}${cutOff(erasure)}`;
  return [paragraph(`${dryRun ? "This would erase" : "Erased"} ${what}:`), ...lines].join("\n");
}

export function eraseView(erasure: Erasure): string {
  const { erased, dryRun } = erasure;
  if (erased === 0) return paragraph(`No stored payload${cutOff(erasure)} matches, so nothing was erased.`);
  return sections(
    erasePreview(erasure),
    paragraph(
      dryRun
        ? "Nothing has changed. Run it again without --dry-run to erase them."
        : "Erased calls now count as undecided. The agents' own transcripts and earlier exports still hold what they held.",
    ),
    !dryRun && nextSteps({ command: "hindcast verify", purpose: "the chain still holds" }),
  );
}
