// The project's rule file, as the editor reads and saves it.
import * as Schema from "effect/Schema";
import { BYTE_ORDER_MARK, withoutMark } from "../../base/formats/format.ts";
import { shortDigest } from "../../home/home.ts";
import { findProject, identify, isAtItsPath, rootOf } from "../../home/projects.ts";
import { loadRuleFiles } from "../../home/rule-files.ts";
import { modeDespiteDamage } from "../../home/settings.ts";
import type { Workspace } from "../../home/workspace.ts";
import { withDefaults } from "../../rules/merge.ts";
import { chooseProject } from "../../store/projects.ts";
import { RuleDrafts, type FileDraft } from "../rules/drafts.ts";
import { operation } from "../shared/operation.ts";
import { Text } from "../shared/options.ts";

export interface EditedFile {
  readonly path: string;
  /** With plain line ends and no byte order mark. Where there is no file, what a new one starts with. */
  readonly text: string;
  /** Differs whenever the file's bytes do. Empty if there is no file. */
  readonly version: string;
}

/** As in a replay, a project whose folder is gone has the current folder's rule file. */
async function draftsOf(workspace: Workspace, name: string | undefined): Promise<RuleDrafts> {
  const { home, cwd } = workspace;
  const here = findProject(home, identify(cwd));
  const project = name === undefined ? here : chooseProject(home, cwd, name);
  const root = project && project.id !== here?.id && isAtItsPath(project) ? project.path : rootOf(cwd);
  const { files } = await loadRuleFiles(home, project, root);
  return new RuleDrafts(workspace, {
    root,
    mode: modeDespiteDamage(home, project),
    files: withDefaults(files),
  });
}

function editedFile({ path, before, text }: FileDraft): EditedFile {
  const version = before === undefined ? "" : shortDigest(before);
  return { path, text: withoutMark(text).replace(/\r\n?/g, "\n"), version };
}

/** The text with the byte order mark and the line ends that `model` has. */
function savedLike(model: string, text: string): string {
  const mark = model.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  return mark + (model.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
}

export const readRuleFile = operation(Schema.Struct({ project: Text }), async ({ project }, workspace) =>
  editedFile((await draftsOf(workspace, project)).read("project")),
);

/** Saves only a valid text, and only over the `version` that it was made from. Gives the file as it then is. */
export const saveRuleFile = operation(
  Schema.Struct({ project: Text, text: Schema.String, version: Schema.String }),
  async ({ project, text, version }, workspace) => {
    const drafts = await draftsOf(workspace, project);
    const found = editedFile(drafts.read("project"));
    if (found.version !== version) return { isSaved: false, file: found };
    drafts.edit("project", (before) => savedLike(before, text));
    drafts.save();
    const saved = drafts.read("project");
    return { isSaved: true, file: editedFile({ ...saved, before: saved.text }) };
  },
);
