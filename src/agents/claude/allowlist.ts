import { asList, asObject } from "../../base/json.ts";
import type { Allowance, Allowlist } from "../allowlist.ts";
import { wiring } from "./wiring.ts";

function allowanceOf(entry: string): Allowance {
  const [, tool = entry, specifier = "*"] = /^(\w+)\((.*)\)$/s.exec(entry) ?? [];
  if (tool === "Bash") {
    const text = specifier.replace(/[ :]?\*$/, "");
    return { kind: "command", words: text.split(" ").filter(Boolean), exact: text === specifier };
  }
  if (specifier.startsWith("domain:")) return { kind: "domain", name: specifier.slice("domain:".length) };
  return { kind: "tool", name: entry };
}

export const allowlist: Allowlist = {
  agent: "claude",
  file: ".claude/settings.local.json",
  entryOf(allowance) {
    // The space before the star is a word boundary: without it, `npm test*` would fit `npm testify` too.
    if (allowance.kind === "command")
      return `Bash(${allowance.words.join(" ")}${allowance.exact ? "" : " *"})`;
    return allowance.kind === "domain" ? `WebFetch(domain:${allowance.name})` : allowance.name;
  },
  snippetOf: (allow) => JSON.stringify({ permissions: { allow } }, undefined, 2),
  present: (site) =>
    Object.values(wiring.hookFiles(site))
      .flat()
      .flatMap((file) => asList(asObject(site.settings(file).permissions).allow))
      .filter((entry) => typeof entry === "string")
      .map(allowanceOf),
};
