import glob from "fast-glob";
import { allowlist as claude } from "../../agents/claude/allowlist.ts";
import { allowlist as codex } from "../../agents/codex/allowlist.ts";
import type { PermissionsResult } from "../../permissions/permissions.schema.ts";
import { suggestPermissions as permissionsFor } from "../../permissions/permissions.ts";
import { siteAt } from "../../connect/site.ts";
import { readTextIfExists } from "../../base/files.ts";
import type { Selection } from "../../replay/histories.ts";
import { withReplayInput } from "../../replay/subjects.ts";
import { CurrentWorkspace, inWorkspace, type Operation } from "../shared/operation.ts";

function textsIn(folder: string, ending: string): string[] {
  const files = glob.sync(`*${ending}`, { cwd: folder, absolute: true, suppressErrors: true });
  return files.map((file) => readTextIfExists(file) ?? "");
}

/** Allow entries in each agent's own syntax. It reads their settings, and changes none. */
export function suggestPermissions(selection: Selection = {}): Operation<PermissionsResult> {
  return CurrentWorkspace.use(({ cwd, env }) =>
    inWorkspace((workspace) =>
      withReplayInput(workspace, selection, ({ subjects, filter, instead }) => {
        const result = permissionsFor(subjects, filter, ({ history }) => {
          const site = siteAt(history.root ?? cwd, env);
          return [claude, codex].map((allowlist) => ({
            allowlist,
            present: allowlist.present(site, textsIn),
          }));
        });
        return { ...result, otherProjects: instead?.otherProjects };
      }),
    ),
  );
}
