import path from "node:path";
import { asList, asObject, parseJson } from "../../base/json.ts";
import type { Allowance, Allowlist } from "../allowlist.ts";
import { wiring } from "./wiring.ts";

/** A rule as Codex itself saves one. Rule files are Starlark, and what is computed there is not read. */
const SAVED_RULE = /^prefix_rule\(\s*pattern\s*=\s*(\[[^\][]*\]),\s*decision\s*=\s*"allow"/gm;

function allowancesIn(text: string): Allowance[] {
  return [...text.matchAll(SAVED_RULE)]
    .map(([, pattern = ""]) => asList(parseJson(pattern)).map(String))
    .filter((words) => words.length > 0)
    .map((words) => ({ kind: "command", words, exact: false }));
}

export const allowlist: Allowlist = {
  agent: "codex",
  file: ".codex/rules/default.rules",
  caution: "Codex runs an allowed command outside its sandbox, so allow only what it does ask you about.",
  entryOf(allowance) {
    if (allowance.kind !== "command" || allowance.exact) return undefined;
    const pattern = allowance.words.map((word) => JSON.stringify(word)).join(", ");
    return `prefix_rule(pattern=[${pattern}], decision="allow")`;
  },
  snippetOf: (entries) => entries.join("\n"),
  present: (site, read) =>
    [wiring.folder(site), path.join(site.root, ".codex")]
      .flatMap((folder) => read(path.join(folder, "rules"), ".rules"))
      .flatMap(allowancesIn),
  showsPrompt(input) {
    const { sandbox_permissions: asked, with_escalated_permissions: escalated } = asObject(input);
    return asked === "require_escalated" || escalated === true;
  },
};
