// Reads the package.json scripts that a line runs, so that the event holds their text.
import path from "node:path";
import { readRecord } from "../base/files.ts";
import { asObject, asText } from "../base/json.ts";
import { isKnown } from "../event/partial-text.ts";
import type { DiskFacts, PackageScript } from "../event/stakes.schema.ts";
import type { CallStep } from "../event/step.ts";
import { scriptKey, type ScriptLookup } from "../event/tool-use.ts";
import type { Redactor } from "../redact/redactor.ts";
import { actionsOf } from "../shell/actions.ts";
import { SCRIPT_RUNNERS } from "../shell/package-scripts.ts";
import { smallFileAt } from "./disk.ts";

const MAX_PACKAGE_BYTES = 1 << 20;
const MAX_SCRIPTS = 64;
const MAX_SCRIPT_LENGTH = 8192;

function packageFolderAt(folder: string): string | undefined {
  if (smallFileAt(path.join(folder, "package.json"), MAX_PACKAGE_BYTES)) return folder;
  return folder === "/" ? undefined : packageFolderAt(path.dirname(folder));
}

/** Notes in `found` each script that it gives. */
function scriptsOnDisk(found: Record<string, PackageScript>, redactor: Redactor): ScriptLookup {
  return (cwd, name) => {
    if (!isKnown(cwd) || cwd[0] !== "/" || Object.keys(found).length >= MAX_SCRIPTS)
      return found[scriptKey(cwd, name)];
    try {
      const folder = packageFolderAt(cwd);
      const line = folder && asText(asObject(readRecord(path.join(folder, "package.json")).scripts)[name]);
      if (!folder || !line || line.length > MAX_SCRIPT_LENGTH) return undefined;
      return (found[scriptKey(cwd, name)] = { folder, line: redactor.text(line) });
    } catch {
      // The runner could not read the file either.
      return undefined;
    }
  };
}

/** The call with the actions of the scripts that it runs, and the text of those scripts. */
export function withScripts(
  step: CallStep,
  redactor: Redactor,
): { step: CallStep } & Pick<DiskFacts, "scripts"> {
  if (!step.actions.some(({ program }) => SCRIPT_RUNNERS.has(program))) return { step };
  const scripts: Record<string, PackageScript> = {};
  const { cwd, home, root } = step;
  const actions = actionsOf(step.detail().uses, {
    cwd,
    home,
    root,
    scripts: scriptsOnDisk(scripts, redactor),
  });
  return Object.keys(scripts).length > 0 ? { step: { ...step, actions }, scripts } : { step };
}
