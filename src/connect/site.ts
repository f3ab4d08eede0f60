import { existsSync } from "node:fs";
import { findProgram, type AgentSite, type Wiring } from "../agents/wiring.ts";
import type { JsonObject } from "../base/json.ts";
import type { Environment } from "../event/vocabulary.ts";
import { userHomeOf } from "../home/home.ts";
import { rootOf } from "../home/projects.ts";
import { withoutMark } from "../base/formats/format.ts";
import { readExactly } from "./config-file.ts";
import { formatOf } from "../base/formats/by-name.ts";

function settings(file: string): JsonObject {
  try {
    return formatOf(file).parse(withoutMark(readExactly(file) ?? ""));
  } catch {
    // A broken file counts as empty, since the agent cannot read a setting from it either.
    return {};
  }
}

export function siteAt(cwd: string, env: Environment): AgentSite {
  return { env, userHome: userHomeOf(env), root: rootOf(cwd), settings };
}

export function isInstalled(wiring: Wiring, site: AgentSite): boolean {
  return existsSync(wiring.folder(site)) || wiring.programs.some((name) => findProgram(site, name));
}
