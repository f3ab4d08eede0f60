import { inWords } from "../../base/wording.ts";
import type { PermissionsCheck } from "../../permissions/replay.schema.ts";
import { commandLine, rulesFlag, type GivenFlags } from "../../view/selection.ts";
import {
  bold,
  green,
  nextSteps,
  oneLine,
  paragraph,
  red,
  screenWidth,
  sections,
  yellow,
} from "../../view/text.ts";
import { systemOf } from "./lists.ts";
import { fileName, problemLines } from "./replay-view.ts";

const STYLES = { pass: green, ask: yellow, deny: red };
const LONGEST_NAME = 200;

function stepLines(
  { text, answer, entries, lacking, obstacle }: PermissionsCheck["steps"][number],
  index: number,
): string {
  const lead = `Step ${index + 1} (${answer}): `;
  const reasons = [
    ...entries.map(({ entry, list, file }) => `${list}: ${entry}, in ${fileName(file)}`),
    ...lacking.map((name) => `No entry allows ${oneLine(name, LONGEST_NAME)}`),
    ...(obstacle ? [`Asked whatever is allowed: ${obstacle}`] : []),
  ];
  const lines = (reasons.length > 0 ? reasons : ["It needs no entry"]).map((reason) =>
    paragraph(reason, "  ", "    "),
  );
  return [STYLES[answer](lead) + bold(oneLine(text, screenWidth() - lead.length)), ...lines].join("\n");
}

export function permissionsCheckView(
  { agent, files, steps }: PermissionsCheck,
  invocation: GivenFlags,
): string {
  const lists =
    files.length > 0
      ? inWords(
          files.map(({ file }) => fileName(file)),
          "and",
        )
      : "no list";
  const assumption =
    agent === "codex" ? "each command asks to leave the sandbox" : "it runs in its default mode";
  return sections(
    problemLines(files),
    ...steps.map(stepLines),
    paragraph(
      `These are ${systemOf(agent).title}'s answers under ${lists}, if ${assumption}. Nothing was run or stored.`,
    ),
    nextSteps({
      command: commandLine("replay", "--permissions", ...rulesFlag(invocation)),
      purpose: "these lists on your history",
    }),
  );
}
