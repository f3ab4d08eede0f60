import { isWithin } from "../../base/path.ts";
import { printable } from "../../base/printable.ts";
import { count, number } from "../../base/wording.ts";
import type { Action } from "../../event/action.ts";
import type { Loss } from "../../event/stakes.schema.ts";
import type { CallStep } from "../../event/step.ts";
import { lossesOf } from "./keys.ts";

const PREDICATES: Record<Loss["kind"], readonly [one: string, several: string]> = {
  changed: ["file has uncommitted changes", "files have uncommitted changes"],
  untracked: ["file was never committed", "files were never committed"],
  ignored: ["ignored file holds settings or data", "ignored files hold settings or data"],
  unversioned: ["file has no copy in git", "files have no copy in git"],
  stashed: ["stash holds changes", "stashes hold changes"],
};

function describeLoss({ kind, count: total, paths }: Loss, root: string | undefined): string {
  const names = paths.map((path) =>
    root !== undefined && isWithin(root, path) ? path.slice(root.length + 1) : path,
  );
  const rest = total > names.length ? ` and ${number(total - names.length)} more` : "";
  const list = names.length > 0 ? `: ${printable(names.join(", "))}${rest}` : "";
  return `${count(total, ...PREDICATES[kind])}${list}.`;
}

/** "3 files have uncommitted changes: a.ts, b.ts, c.ts." Undefined where nothing is known to be lost. */
export function describeStake(step: CallStep, action: Action | undefined): string | undefined {
  const sentences = lossesOf(step, action).map((loss) => describeLoss(loss, step.root));
  return sentences.join(" ") || undefined;
}
