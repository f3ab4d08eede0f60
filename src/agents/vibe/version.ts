// Which Vibe is installed decides what its hooks are called, and whether they need a flag.
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import path from "node:path";
import glob from "fast-glob";
import { findProgram, type AgentSite } from "../wiring.ts";

const VERSION_WAIT_MS = 10_000;
const versions = new WeakMap<AgentSite, string>();

/** Starting Vibe takes a second, so it is asked only if its Python environment does not name the version. */
function versionText(program: string, site: AgentSite): string {
  const cwd = path.join(realpathSync(program), "../..");
  const [installed] = glob.sync("lib/python*/site-packages/mistral_vibe-*.dist-info/METADATA", {
    cwd,
    suppressErrors: true,
  });
  if (installed) return installed.slice(installed.indexOf("mistral_vibe-"));
  return (
    spawnSync(program, ["--version"], { env: site.env, encoding: "utf8", timeout: VERSION_WAIT_MS }).stdout ??
    ""
  );
}

/** Whether the Vibe on the PATH is older than 2.`minor`. False if there is none. */
export function isBefore(site: AgentSite, minor: number): boolean {
  const program = findProgram(site, "vibe");
  const text = versions.get(site) ?? (program ? versionText(program, site) : "");
  versions.set(site, text);
  const [ownMajor = Infinity, ownMinor = 0] = /(\d+)\.(\d+)/.exec(text)?.slice(1).map(Number) ?? [];
  return ownMajor < 2 || (ownMajor === 2 && ownMinor < minor);
}
