import glob from "fast-glob";
import * as Schema from "effect/Schema";
import { AGENTS } from "../../agents/list.ts";
import type { PermissionsResult } from "../../permissions/permissions.schema.ts";
import { suggestPermissions as permissionsFor } from "../../permissions/permissions.ts";
import { siteAt } from "../../connect/site.ts";
import { readTextIfExists } from "../../base/files.ts";
import { withReplayInput } from "../../replay/subjects.ts";
import { operation } from "../shared/operation.ts";
import { selectionOptions } from "../shared/options.ts";

function textsIn(folder: string, ending: string): string[] {
  const files = glob.sync(`*${ending}`, { cwd: folder, absolute: true, suppressErrors: true });
  return files.map((file) => readTextIfExists(file) ?? "");
}

/** Allow entries in each agent's own syntax. It reads their settings, and changes none. */
export const suggestPermissions = operation(Schema.Struct(selectionOptions), (selection, workspace) =>
  withReplayInput(workspace, selection, ({ subjects, filter, instead }): PermissionsResult => {
    const result = permissionsFor(subjects, filter, ({ history }) => {
      const site = siteAt(history.root ?? workspace.cwd, workspace.env);
      return AGENTS.flatMap(({ allowlist }) => allowlist ?? []).map((allowlist) => ({
        allowlist,
        present: allowlist.present(site, textsIn),
      }));
    });
    return { ...result, otherProjects: instead?.otherProjects };
  }),
);
