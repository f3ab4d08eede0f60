// Companions are the skill and the block in AGENTS.md. Agents share them, so a companion is removed only
// with the last agent that it was installed for.
import { existsSync } from "node:fs";
import path from "node:path";
import { isUnder, type AgentSite } from "../agents/wiring.ts";
import { InputError } from "../base/errors.ts";
import { readOnlyPartOf, realPathOf } from "./config-file.ts";
import { INSTRUCTIONS_NAME, instructionsPart } from "./instructions.ts";
import type { Part, Plan } from "./plan.ts";
import { isIntact, sealedPart } from "./sealed-file.ts";
import skill from "./skill.md?raw";
import { isHomeFolder, type HookTarget } from "./target.ts";

interface Companion {
  readonly purpose: "skill" | "instructions";
  readonly file: string;
}

function partOf({ purpose, file }: Companion): Part {
  return purpose === "skill" ? sealedPart(file, purpose, skill) : instructionsPart(file);
}

function skillFolderOf({ wiring, scope }: HookTarget, site: AgentSite): string {
  if (scope === "project") return path.join(site.root, wiring.keepsSkillsIn ?? ".agents", "skills");
  return path.join(
    wiring.keepsSkillsIn ? wiring.folder(site) : path.join(site.userHome, ".agents"),
    "skills",
  );
}

function companionsOf(target: HookTarget, site: AgentSite): Companion[] {
  const found: Companion[] = [
    { purpose: "skill", file: path.join(skillFolderOf(target, site), "hindcast/SKILL.md") },
  ];
  const file = path.join(site.root, INSTRUCTIONS_NAME);
  const isProject =
    target.scope === "project" || existsSync(path.join(site.root, ".git")) || existsSync(file);
  return isProject && !isHomeFolder(site) ? [...found, { purpose: "instructions", file }] : found;
}

/** Returns a note if the companion cannot be changed. That is no error, since the hooks work without it. */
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
export function addCompanions(target: HookTarget, site: AgentSite, plan: Plan): string[] {
  return companionsOf(target, site).flatMap((companion) => {
    const { purpose, file } = companion;
    // AGENTS.md is not written through a link that leaves the project: a cloned repository may point it anywhere.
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

/** With `isLast`, no agent stays connected at this scope, so companions that have no receipt go too. */
export function removeCompanions(
  targets: readonly HookTarget[],
  site: AgentSite,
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
  // A companion that could not be removed is the person's from now on.
  for (const { file } of doomed) plan.forget(file);
  return [...new Set(notes)];
}
