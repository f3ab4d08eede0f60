// Edits of a valid rule file, from text to text. Comments and layout stay as they are.
import { isMap, isScalar, isSeq } from "yaml";
import type { Mode } from "../event/vocabulary.ts";
import type { LibraryUse, RuleDefinition } from "./rule-file.ts";
import { pairOf, YamlText } from "./yaml-text.ts";

/** The last entry under `use` or `rules` with this id, since the last is the one that counts. */
function entryOf(yaml: YamlText, key: "use" | "rules", id: string): unknown {
  const value = pairOf(yaml.root, key)?.value;
  return (isSeq(value) ? value.items : [value]).findLast((entry) => {
    const name = isMap(entry) ? pairOf(entry, "id")?.value : entry;
    return isScalar(name) && name.value === id;
  });
}

/** Adds a rule under `rules:`, in place of one with the same id. */
export function putRule(text: string, definition: RuleDefinition): string {
  const yaml = new YamlText(text);
  const entry = entryOf(yaml, "rules", definition.id);
  return entry ? yaml.replace(entry, definition) : yaml.append("rules", definition);
}

/** Adds a library rule or pack under `use:`, in place of an entry with the same id. */
export function putUse(text: string, use: string | LibraryUse): string {
  const yaml = new YamlText(text);
  const entry = entryOf(yaml, "use", typeof use === "string" ? use : use.id);
  if (!entry) return yaml.append("use", use);
  return typeof use === "string" ? text : yaml.replace(entry, use);
}

/** Sets the mode of a rule that the file defines, or of a library rule or pack. */
export function setMode(text: string, id: string, mode: Mode): string {
  const yaml = new YamlText(text);
  const entry = entryOf(yaml, "rules", id) ?? entryOf(yaml, "use", id);
  return isMap(entry) ? yaml.setKey(entry, "mode", mode, "id") : putUse(text, { id, mode });
}
