// What `replay`, `check` and `suggest` do with `--permissions`. They load this only then.
import { InputError } from "../../base/errors.ts";
import type { Workspace } from "../../home/workspace.ts";
import type { GivenFlags } from "../../view/selection.ts";
import { failCheck, show } from "../shared/output.ts";
import { permissionsCheckView } from "./check-view.ts";
import { checkPermissions } from "./check.ts";
import { permissionsReplayView } from "./replay-view.ts";
import { replayPermissions } from "./replay.ts";
import { permissionsView } from "./suggest-view.ts";
import { suggestPermissions } from "./suggest.ts";

type Flags = GivenFlags & { readonly json: boolean };

/** The flags that are about hindcast's own rules. */
const FOR_RULES = /^(baseline|maxNewly\w+|checkLabels|watch|html|mode|all|out|instructions)$/;

function refuseRuleFlags(flags: Flags): void {
  const [name] =
    Object.entries(flags).find(([key, value]) => FOR_RULES.test(key) && (value ?? false) !== false) ?? [];
  const flag = name?.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  if (flag) throw new InputError(`--${flag} is for hindcast's rules, so it does not go with --permissions.`);
}

export async function runReplay(flags: Flags, workspace: Workspace): Promise<void> {
  refuseRuleFlags(flags);
  show(await replayPermissions(flags, workspace), flags, permissionsReplayView);
}

export async function runCheck(
  flags: Flags & { readonly steps: readonly string[] },
  workspace: Workspace,
): Promise<void> {
  refuseRuleFlags(flags);
  const result = await checkPermissions(flags, workspace);
  show(result, flags, permissionsCheckView);
  if (result.steps.some(({ answer }) => answer !== "pass")) failCheck();
}

export async function runSuggest(
  flags: Flags & { readonly instructions: boolean },
  workspace: Workspace,
): Promise<void> {
  refuseRuleFlags(flags);
  show(await suggestPermissions(flags, workspace), flags, permissionsView);
}
