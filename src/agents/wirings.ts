import { wiring as claude } from "./claude/wiring.ts";
import { wiring as cline } from "./cline/wiring.ts";
import { wiring as codex } from "./codex/wiring.ts";
import { wiring as copilot } from "./copilot/wiring.ts";
import { wiring as cursor } from "./cursor/wiring.ts";
import { wiring as gemini } from "./gemini/wiring.ts";
import { wiring as hermes } from "./hermes/wiring.ts";
import { wiring as opencode } from "./opencode/wiring.ts";
import { wiring as vibe } from "./vibe/wiring.ts";
import { wiring as vscode } from "./vscode/wiring.ts";
import type { Wiring } from "./wiring.ts";

export const WIRINGS: ReadonlyMap<string, Wiring> = new Map(
  Object.entries({ claude, codex, gemini, cursor, opencode, cline, copilot, vscode, hermes, vibe }),
);
