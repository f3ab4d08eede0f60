// Edits of a valid rule file, from text to text. Comments and layout stay as they are.
import { BYTE_ORDER_MARK, withoutMark, type ConfigFormat, type Path } from "../base/formats/format.ts";
import { json } from "../base/formats/json.ts";
import { YamlFormat } from "../base/formats/yaml.ts";
import { isObject, parseJson, type Json } from "../base/json.ts";
import type { Mode } from "../event/vocabulary.ts";
import { adjusted } from "./expand.ts";
import { listOf, type LibraryUse, type Pattern, type RuleDefinition } from "./rule-file.ts";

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
    return placed.findLast(({ entry }) => (isObject(entry) ? (entry.as ?? entry.id) : entry) === id);
  }

  /** Replaces the entry with this id, or else adds one at the end of the list. */
  put(name: ListName, id: string, value: object | string): string {
    const entry: Json = JSON.parse(JSON.stringify(value));
    const found = this.find(name, id);
    return (
      this.#mark + (found ? this.#format.replace(this.#text, found.path, entry) : this.#add(name, entry))
    );
  }

  remove(path: Path): string {
    return this.#mark + this.#format.remove(this.#text, path);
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
  if (typeof use !== "string") return file.put("use", use.as ?? use.id, use);
  return file.find("use", use) ? text : file.put("use", use, use);
}

/** What the file says of a rule, pack or file under `use:`. */
export function useIn(text: string, id: string): LibraryUse | undefined {
  const entry = new RuleText(text).find("use", id)?.entry;
  return typeof entry === "string" ? { id } : (entry as LibraryUse | undefined);
}

export function hasEntry(text: string, id: string): boolean {
  const file = new RuleText(text);
  return (file.find("rules", id) ?? file.find("use", id)) !== undefined;
}

function removeFrom(name: ListName, text: string, id: string): string {
  const file = new RuleText(text);
  const found = file.find(name, id);
  return found ? removeFrom(name, file.remove(found.path), id) : text;
}

export function removeUse(text: string, id: string): string {
  return removeFrom("use", text, id);
}

/** Takes out every entry with this id, under `rules:` and under `use:`. */
export function removeEntry(text: string, id: string): string {
  return removeUse(removeFrom("rules", text, id), id);
}

/** Undoes `mode: off`, and leaves any other mode. */
export function turnOn(text: string, id: string): string {
  const file = new RuleText(text);
  const found = file.find("rules", id) ?? file.find("use", id);
  if (!found || !isObject(found.entry) || found.entry.mode !== "off") return text;
  return Object.keys(found.entry).length === 2
    ? file.remove(found.path)
    : file.remove([...found.path, "mode"]);
}

/** Adds exceptions to a rule of the file's own, or else to its entry under `use:`, so that the rule is not copied. */
export function putExceptions(text: string, id: string, except: readonly Pattern[]): string {
  const own = new RuleText(text).find("rules", id)?.entry as RuleDefinition | undefined;
  if (own) return putRule(text, adjusted(own, { id, except }));
  const use = useIn(text, id) ?? { id };
  return putUse(text, { ...use, except: [...listOf(use.except), ...except] });
}

/** Gives each file under `use:` the name that `rename` makes of it. */
export function renameUsedFiles(
  text: string,
  files: readonly string[],
  rename: (file: string) => string,
): string {
  return files.reduce((edited, id) => {
    const use = useIn(edited, id);
    const renamed = Object.keys(use ?? {}).length > 1 ? { ...use, id: rename(id) } : rename(id);
    return rename(id) === id ? edited : new RuleText(edited).put("use", id, renamed);
  }, text);
}

/** Sets the mode of a rule that the file defines, or of a library rule or pack. */
export function setMode(text: string, id: string, mode: Mode): string {
  const file = new RuleText(text);
  const found = file.find("rules", id) ?? file.find("use", id);
  if (!found || !isObject(found.entry)) return file.put("use", id, { id, mode });
  return file.setKey(found.path, "mode", mode, "mode" in found.entry);
}
