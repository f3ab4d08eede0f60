import { onEveryChange } from "../../base/file-changes.ts";
import { defineCommand } from "../shared/command.ts";
import { actionableMessage } from "../shared/operation.ts";
import { countFlag, examplesFlag, htmlFlag, json, rulesFlag, switchFlag, textFlag } from "../shared/flags.ts";
import { failCheck, printProblem, show } from "../shared/output.ts";
import { selectionFlags, withAllPaths } from "../shared/selection.ts";
import { replay } from "./operation.ts";
import { replayView, savedPageView } from "./view.ts";
import path from "node:path";
import { rootOf } from "../../home/projects.ts";
import { rulePaths } from "../../home/rule-files.ts";
import type { Workspace } from "../../home/workspace.ts";
import type { RuleChoice } from "../../replay/subjects.ts";
import { chooseProjects, type ProjectChoice } from "../../store/projects.ts";

/** The rule files that bear on a replay, whether they exist or not. */
function ruleFilesToWatch(options: ProjectChoice & RuleChoice, { home, cwd }: Workspace): string[] {
  const roots = [rootOf(cwd), ...chooseProjects(home, cwd, options).map((project) => project.path)];
  const inForce = roots.flatMap((root) => {
    const { user, project } = rulePaths(home, undefined, root);
    return [user, project];
  });
  const files = [options.rules, options.baseline, ...inForce].flatMap((file) =>
    file ? path.resolve(cwd, file) : [],
  );
  return [...new Set(files)];
}

export const command = defineCommand({
  name: "replay",
  description: "Show what the rules would have refused, and whether each is ready to enforce",
  examples: {
    "hindcast replay": "The rules in force, on this project's history",
    "hindcast replay --rules next.yaml --watch": "Try a rule file as you edit it",
    "hindcast replay --from ~/.claude/projects": "Read transcripts and store nothing",
    "hindcast replay --rules next.yaml --html change.html": "What changes, as a page",
    "hindcast replay --rules next.yaml --max-newly-refused 0": "A gate for CI",
    "hindcast replay --permissions": "Which of the agents' own entries are too wide, or do nothing",
  },
  flags: {
    rules: rulesFlag,
    baseline: textFlag("baseline", "FILE", "Compare with this rule file, not with the project's"),
    maxNewlyRefused: countFlag("max-newly-refused", "Exit 1 if more than this is newly refused or sent back"),
    maxNewlyAllowed: countFlag("max-newly-allowed", "Exit 1 if more than this is newly let through"),
    checkLabels: switchFlag("check-labels", "Exit 1 if a right refusal is lost or a wrong one kept"),
    watch: switchFlag("watch", "Replay again whenever a rule file is saved"),
    permissions: switchFlag(
      "permissions",
      "Judge by the agents' own allow, ask and deny lists, not by rules",
    ),
    examples: examplesFlag,
    html: htmlFlag,
    ...selectionFlags,
    json,
  },
  async run({ permissions, ...given }, workspace) {
    const flags = withAllPaths(given);
    if (permissions) return (await import("../permissions/run.ts")).runReplay(flags, workspace);
    async function replayOnce(): Promise<void> {
      const result = await replay(flags, workspace);
      if (flags.watch && !flags.json) console.clear();
      show(result, flags, () =>
        flags.html === undefined ? replayView(result, flags) : savedPageView(result, flags, flags.html),
      );
      result.failedGates?.forEach(printProblem);
      if (result.failedGates?.length) failCheck();
    }
    if (!flags.watch) return replayOnce();
    const files = ruleFilesToWatch(flags, workspace);
    await onEveryChange(
      () => files,
      async () => {
        await replayOnce().catch((error) => printProblem(actionableMessage(error)));
        console.error("\nWatching the rule files. Ctrl-C stops.");
      },
    );
  },
});
