// `--read-only` and `--allow` as a rule file. The user's and the project's both apply, so the second can only narrow.
import { stringify } from "yaml";
import type { HookScope } from "../../agents/wiring.ts";
import { InputError } from "../../base/errors.ts";
import type { ConnectOptions } from "./options.ts";

const TOOL_NAME = /^[\w.:/@-]+$/;

function ruleFile(scope: HookScope, id: string, except: object, why: string): string {
  const rule = {
    id: scope === "project" ? `project-${id}` : id,
    match: { tool: "*" },
    except,
    mode: "enforce",
    undecided: "deny",
    why,
    fix: "Go on without it, or tell the user what you need.",
  };
  const lift = `hindcast connect --no-limit --write${scope === "project" ? " --project" : ""}`;
  return `# To lift this limit: ${lift}\n${stringify({ rules: [rule] }, { lineWidth: 0 })}`;
}

/** Whether the options set or lift a limit. Throws if they contradict each other or hold a pattern. */
export function changesLimit({ readOnly, allow = [], noLimit }: ConnectOptions): boolean {
  const chosen = [readOnly, allow.length > 0, noLimit].filter(Boolean).length;
  if (chosen > 1) throw new InputError("Give only one of --read-only, --allow and --no-limit.");
  const pattern = allow.find((name) => !TOOL_NAME.test(name));
  if (pattern !== undefined) {
    throw new InputError(
      `--allow takes exact tool names, such as Read or mcp__github__get_issue, not "${pattern}".`,
    );
  }
  return chosen === 1;
}

/** Undefined for no limit. */
export function limitText({ readOnly, allow = [] }: ConnectOptions, scope: HookScope): string | undefined {
  if (readOnly)
    return ruleFile(scope, "read-only", { readOnly: true }, "Agents may only read and search here.");
  if (allow.length === 0) return undefined;
  const names = [...new Set(allow)].sort();
  return ruleFile(
    scope,
    "allowed-tools",
    { tool: names },
    `Only these tools are allowed: ${names.join(", ")}.`,
  );
}
