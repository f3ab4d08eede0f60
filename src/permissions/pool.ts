// All the lists that one agent applies in one project.
import { lazily } from "../base/lazily.ts";
import { claudePermissions } from "./claude/system.ts";
import { codexPermissions } from "./codex/system.ts";
import {
  LISTS,
  type Decision,
  type ListEntry,
  type PermissionSystem,
  type ProposedCall,
  type ReadList,
} from "./policy.ts";

export const SYSTEMS: readonly PermissionSystem[] = [claudePermissions, codexPermissions];

/** Entries are compared with each other in this made-up place. */
const ANYWHERE = { start: "/home/someone/project", home: "/home/someone" };

/** Whether `wide` fits all that `narrow` does. A tool's bare name does not reach paths in a shell line. */
function covers(wide: ListEntry, narrow: ListEntry): boolean {
  const samples = narrow.samples(ANYWHERE);
  if (samples.length === 0 || wide.text.includes("(!") || narrow.text.includes("(!")) return false;
  if (wide.tool === narrow.tool) return samples.every((sample) => wide.fits(sample, ANYWHERE));
  const { tool = "" } = narrow;
  return wide.tool === undefined && !["", "Read", "Edit"].includes(tool) && wide.fits(tool, ANYWHERE);
}

/** For each entry that another one always beats or makes needless, that other entry. Of two equal ones, the first stays. */
function shadowsAmong(entries: readonly ListEntry[]): Map<ListEntry, ListEntry> {
  const shadows = new Map<ListEntry, ListEntry>();
  const strongestFirst = entries.toSorted((a, b) => LISTS.indexOf(b.list) - LISTS.indexOf(a.list));
  strongestFirst.forEach((entry, index) => {
    const shadow = strongestFirst.find((other, at) =>
      at < index
        ? covers(other, entry)
        : other.list === entry.list && covers(other, entry) && !covers(entry, other),
    );
    if (shadow) shadows.set(entry, shadow);
  });
  return shadows;
}

export interface Pool {
  readonly system: PermissionSystem;
  readonly files: readonly ReadList[];
  readonly entries: readonly ListEntry[];
  readonly shadows: ReadonlyMap<ListEntry, ListEntry>;
  /** With `leavesSandbox`, a command of Codex's is taken to ask to leave its sandbox. */
  judge(step: ProposedCall, leavesSandbox?: boolean): Decision | undefined;
  /** Whether the call goes unasked with no allow entry at all. */
  isFreeAnyway(step: ProposedCall): boolean;
}

export function poolOf(system: PermissionSystem, files: readonly ReadList[]): Pool {
  const entries = files.flatMap((file) => file.entries);
  const folders = files.flatMap((file) => file.folders ?? []);
  const shadows = shadowsAmong(entries);
  function judgeWith(chosen: readonly ListEntry[]): Pool["judge"] {
    const judge = system.judgeBy(chosen, folders);
    return (step, leavesSandbox) => {
      const setting = { start: step.root ?? step.cwd ?? ANYWHERE.start, home: step.home ?? ANYWHERE.home };
      return step.erased ? undefined : judge(step, { ...setting, leavesSandbox });
    };
  }
  const withoutAllows = lazily(() => judgeWith(entries.filter(({ list }) => list !== "allow")));
  return {
    system,
    files,
    entries,
    shadows,
    // A shadowed entry comes last, so that the wider one gets the credit.
    judge: judgeWith(entries.toSorted((a, b) => Number(shadows.has(a)) - Number(shadows.has(b)))),
    isFreeAnyway: (step) => withoutAllows()(step)?.answer === "pass",
  };
}
