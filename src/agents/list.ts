import type { JsonObject } from "../base/json.ts";
import type { Agent, SupportedAgent } from "./agent.ts";
import { claude } from "./claude/index.ts";
import { cline } from "./cline/index.ts";
import { codex } from "./codex/index.ts";
import { copilot } from "./copilot/index.ts";
import { cursor } from "./cursor/index.ts";
import { droid } from "./droid/index.ts";
import { gemini } from "./gemini/index.ts";
import { generic } from "./generic.ts";
import { hermes } from "./hermes/index.ts";
import { opencode } from "./opencode/index.ts";
import { pi } from "./pi/index.ts";
import { qwen } from "./qwen/index.ts";
import { vibe } from "./vibe/index.ts";
import { vscode } from "./vscode/index.ts";

export const AGENTS: readonly SupportedAgent[] = [
  claude,
  codex,
  gemini,
  cursor,
  opencode,
  cline,
  qwen,
  pi,
  droid,
  copilot,
  vscode,
  hermes,
  vibe,
];

const BY_KEY = new Map<string, Agent>([...AGENTS, generic].map((agent) => [agent.key, agent]));

export function agentByKey(key: string): Agent | undefined {
  return BY_KEY.get(key);
}

/**
 * Whose payload this is. The flag only says whose settings hold the hook, and some agents also run the
 * hooks in another's settings, so a clear sign in the payload comes first.
 */
export function agentFor(payload: JsonObject, flag: string | undefined): Agent {
  const named = flag === undefined ? undefined : BY_KEY.get(flag);
  if (named && (named === generic || named.claims(payload))) return named;
  const found =
    AGENTS.find((agent) => agent.claims(payload)) ?? AGENTS.find((agent) => agent.resembles?.(payload, flag));
  if (found) return found;
  if (payload.hook_event_name !== undefined) return named ?? claude;
  return payload.tool_name === undefined ? (named ?? generic) : generic;
}
