// The skill and the block in AGENTS.md. Agents share them, so each stays while an agent that it came with does.
import { existsSync } from "node:fs";
import path from "node:path";
import { isUnder, type Site } from "../agents/wiring.ts";
import { InputError } from "../base/errors.ts";
import { readOnlyPartOf, realPathOf } from "./config-file.ts";
import { INSTRUCTIONS_NAME, instructionsPart } from "./instructions.ts";
import type { Part, Plan } from "./plan.ts";
import { isIntact, sealedPart } from "./sealed-file.ts";
import skill from "./skill.md?raw";
import { isHomeFolder, type Target } from "./target.ts";

interface Companion {
  readonly purpose: "skill" | "instructions";
  readonly file: string;
}

function partOf({ purpose, file }: Companion): Part {
  return purpose === "skill" ? sealedPart(file, purpose, skill) : instructionsPart(file);
}

function companionsOf({ wiring, scope }: Target, site: Site): Companion[] {
  const skills = wiring.skillFolders(site)[scope];
  const instructions = path.join(site.root, INSTRUCTIONS_NAME);
  const isProject =
    scope === "project" || existsSync(path.join(site.root, ".git")) || existsSync(instructions);
  const found: Companion[] = skills
    ? [{ purpose: "skill", file: path.join(skills, "hindcast/SKILL.md") }]
    : [];
  return isProject && !isHomeFolder(site)
    ? [...found, { purpose: "instructions", file: instructions }]
    : found;
}

/** The hooks work without a companion, so what is in its way gives a note and stops nothing. */
function tryTo(change: "install" | "uninstall", companion: Companion, plan: Plan): string | undefined {
  const { purpose, file } = companion;
  try {
    const text = plan.read(file);
    if (purpose === "skill" && text !== undefined && !isIntact(text))
      return leftAlone(file, "someone has edited it");
    if (readOnlyPartOf(realPathOf(file))) return leftAlone(file, "it is read-only");
    plan[change](partOf(companion));
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `${error.message} It is left as it is.`;
  }
}

const leftAlone = (file: string, reason: string): string => `${file} is left as it is: ${reason}.`;

/** Returns a note on each that it left alone. */
export function addCompanions(target: Target, site: Site, plan: Plan): string[] {
  return companionsOf(target, site).flatMap((companion) => {
    const { purpose, file } = companion;
    // A cloned repository's link may lead to any file of the user's.
    const leadsOut = purpose === "instructions" && !isUnder(realPathOf(file), realPathOf(site.root));
    const note = leadsOut
      ? leftAlone(file, "it leads out of the project")
      : tryTo("install", companion, plan);
    if (note) return [note];
    const of = new Set([...(plan.receiptOf(file)?.companion?.of ?? []), realPathOf(target.file)]);
    plan.amendReceipt(file, { companion: { purpose, of: [...of] } });
    return [];
  });
}

/** `isLast`: no agent stays connected at this scope, so those of which there is no receipt can go too. */
export function removeCompanions(
  targets: readonly Target[],
  site: Site,
  plan: Plan,
  isLast: boolean,
): string[] {
  const gone = new Set(targets.map((target) => realPathOf(target.file)));
  const unrecorded = targets.flatMap((target) =>
    companionsOf(target, site).filter(
      ({ purpose, file }) => !plan.receiptOf(file) && (purpose === "skill" || target.scope === "project"),
    ),
  );
  const doomed = isLast ? unrecorded : [];
  for (const [file, { companion }] of plan.receipts()) {
    if (!companion) continue;
    const of = companion.of.filter((owner) => !gone.has(owner));
    if (of.length > 0) plan.amendReceipt(file, { companion: { ...companion, of } });
    else doomed.push({ purpose: companion.purpose, file });
  }
  const notes = doomed.flatMap((companion) => tryTo("uninstall", companion, plan) ?? []);
  // One that stays is the person's from now on.
  for (const { file } of doomed) plan.forget(file);
  return [...new Set(notes)];
}
