import { onEveryChange } from "../../base/file-changes.ts";
import type { Workspace } from "../../home/workspace.ts";
import { chooseProjects, type ProjectChoice } from "../../store/projects.ts";
import { logFileIn } from "../../store/store.ts";

/** Runs `work` now, whenever a chosen project's log has changed, and at least so often; for ever. */
export function onEveryRecord(
  choice: ProjectChoice,
  { home, cwd }: Workspace,
  work: () => Promise<unknown>,
  atLeastEveryMs?: number,
): Promise<never> {
  const logs = (): string[] =>
    chooseProjects(home, cwd, choice).flatMap(({ folder }) => [
      logFileIn(folder),
      `${logFileIn(folder)}-wal`,
    ]);
  return onEveryChange(logs, work, atLeastEveryMs);
}
