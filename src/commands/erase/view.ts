import { count } from "../../base/wording.ts";
import type { Erasure } from "./result.schema.ts";
import { nextSteps, paragraph, sections } from "../../view/text.ts";

export function eraseView({ erased, dryRun, projects }: Erasure): string {
  if (erased === 0) return "No stored payload matches, so nothing was erased.";
  const lines = projects
    .filter((project) => project.erased > 0)
    .map(({ project, erased, seqs }) =>
      paragraph(`${project}: ${seqs.join(", ")}${erased > seqs.length ? ", …" : ""}`, "  ", "    "),
    );
  const heading = `${dryRun ? "This would erase" : "Erased"} the ${erased === 1 ? "payload" : "payloads"} of ${count(erased, "event")}:`;
  return sections(
    [heading, ...lines].join("\n"),
    paragraph(
      dryRun
        ? "Nothing has changed. Run it again without --dry-run to erase them."
        : "Erased calls now count as undecided. The agents' own transcripts and earlier exports still hold what they held.",
    ),
    !dryRun && nextSteps({ command: "hindcast verify", purpose: "the chain still holds" }),
  );
}
