// Edits of a valid rule file, from text to text. Comments and layout stay as they are.
import { BYTE_ORDER_MARK, withoutMark, type ConfigFormat, type Path } from "../base/formats/format.ts";
import { json } from "../base/formats/json.ts";
import { YamlFormat } from "../base/formats/yaml.ts";
import { isObject, parseJson, type Json } from "../base/json.ts";
import type { Mode } from "../event/vocabulary.ts";
import type { LibraryUse, RuleDefinition } from "./rule-file.ts";

type ListName = "use" | "rules";

/** An entry's path is a list's name and an index. */
const ENTRY_DEPTH = 2;
const MAX_INLINE = 70;

/** What is short stays on one line, as people write it: a pattern, or `{ id: no-sudo, mode: enforce }`. */
function isInline(value: Json, depth: number): boolean {
  if (depth < ENTRY_DEPTH || JSON.stringify(value).length > MAX_INLINE) return false;
  return depth > ENTRY_DEPTH || (isObject(value) && !value.match && Object.keys(value).length <= 2);
}

const yaml = new YamlFormat({ isInline, setsOffBlocks: true });

class RuleText {
  readonly #mark: string;
  readonly #format: ConfigFormat;
  readonly #text: string;

  constructor(written: string) {
    this.#mark = written.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    // YAML takes a lone carriage return for a line break, but the parser does not.
    this.#text = withoutMark(written).replace(/\r(?!\n)/g, "\n");
    this.#format = isObject(parseJson(this.#text)) ? json : yaml;
  }

  /** The last entry with this id, since the last is the one that counts. A list of one may be written bare. */
  find(name: ListName, id: string): { path: Path; entry: Json } | undefined {
    const list = this.#format.parse(this.#text)[name] ?? [];
    const placed = Array.isArray(list)
      ? list.map((entry, index) => ({ path: [name, index], entry }))
      : [{ path: [name], entry: list }];
    return placed.findLast(({ entry }) => (isObject(entry) ? entry.id : entry) === id);
  }

  /** Replaces the entry with this id, or else adds one at the end of the list. */
  put(name: ListName, id: string, value: object | string): string {
    const entry: Json = JSON.parse(JSON.stringify(value));
    const found = this.find(name, id);
    return (
      this.#mark + (found ? this.#format.replace(this.#text, found.path, entry) : this.#add(name, entry))
    );
  }

  setKey(path: Path, key: string, value: Json, isPresent: boolean): string {
    const edited = isPresent
      ? this.#format.replace(this.#text, [...path, key], value)
      : this.#format.add(this.#text, path, key, value, "id");
    return this.#mark + edited;
  }

  #add(name: ListName, entry: Json): string {
    const format = this.#format;
    const list = format.parse(this.#text)[name];
    if (list === undefined) return format.add(this.#text, [], name, [entry]);
    if (list === null || Array.isArray(list)) return format.add(this.#text, [name], undefined, entry);
    const asList = format.add(format.replace(this.#text, [name], []), [name], undefined, list);
    return format.add(asList, [name], undefined, entry);
  }
}

/** Adds a rule under `rules:`, in place of one with the same id. */
export function putRule(text: string, definition: RuleDefinition): string {
  return new RuleText(text).put("rules", definition.id, definition);
}

/** Adds a library rule or pack under `use:`, in place of an entry with the same id. */
export function putUse(text: string, use: string | LibraryUse): string {
  const file = new RuleText(text);
  if (typeof use !== "string") return file.put("use", use.id, use);
  return file.find("use", use) ? text : file.put("use", use, use);
}

/** Sets the mode of a rule that the file defines, or of a library rule or pack. */
export function setMode(text: string, id: string, mode: Mode): string {
  const file = new RuleText(text);
  const found = file.find("rules", id) ?? file.find("use", id);
  if (!found || !isObject(found.entry)) return file.put("use", id, { id, mode });
  return file.setKey(found.path, "mode", mode, "mode" in found.entry);
}
