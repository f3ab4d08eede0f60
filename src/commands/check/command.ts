import { InputError } from "../../base/errors.ts";
import { defineCommand } from "../shared/command.ts";
import { choiceFlag, json, rulesFlag, switchFlag, textFlag, wordsArgument } from "../shared/flags.ts";
import { failCheck, show } from "../shared/output.ts";
import { check } from "./operation.ts";
import { checkView } from "./view.ts";

export const command = defineCommand({
  name: "check",
  description: "Judge typed steps without running them; exit 1 if a rule fires",
  examples: {
    'hindcast check "git -C web push -uf"': "One shell line",
    'hindcast check "npm test" "Edit: src/a.ts" "git push"': "A sequence",
    'hindcast check \'mcp__db__query: {"sql": "drop table a"}\'': "Any tool",
    'hindcast check --rules draft.yaml "Edit: src/a.ts" end': "A turn's end",
    'hindcast check --permissions "cd web && git status"': "Whether the agent itself would ask",
  },
  flags: {
    steps: wordsArgument("step", 'A quoted shell line, "Edit: PATH", "prompt: TEXT", "failed: LINE" or end'),
    rules: rulesFlag,
    mode: choiceFlag(
      "mode",
      ["observe", "enforce"],
      "With observe, a refused step still counts for later ones (default: enforce)",
    ),
    permissions: switchFlag(
      "permissions",
      "Judge by the agent's own allow, ask and deny lists, not by rules",
    ),
    agent: textFlag("agent", "AGENT", "With --permissions: claude or codex"),
    json,
  },
  async run({ permissions, ...flags }, workspace) {
    if (permissions) return (await import("../permissions/run.ts")).runCheck(flags, workspace);
    if (flags.agent !== undefined) throw new InputError("--agent goes with --permissions.");
    const result = await check(flags, workspace);
    show(result, flags, checkView);
    if (result.refused > 0) failCheck();
  },
});
