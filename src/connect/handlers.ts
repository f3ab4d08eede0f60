// Finds, adds and removes hindcast's handlers in the text of an agent's config file.
import { isDeepStrictEqual } from "node:util";
import type { CommandHooks, PlacedHandler } from "../agents/wiring.ts";
import { InputError } from "../base/errors.ts";
import { asList, asObject, isObject, type Json, type JsonObject, valueAt } from "../base/json.ts";
import { runsHindcast } from "./command.ts";
import type { ConfigFormat, Path } from "../base/formats/format.ts";

const ROOT = "hooks";

/** Copilot's handlers may name their command after the shell that runs it. */
export function commandOf(handler: JsonObject): string | undefined {
  return [handler.command, handler.bash].find(runsHindcast);
}

/** Every handler in the file, anyone's, in order. */
export function handlersIn(settings: JsonObject, shape: CommandHooks["shape"]): PlacedHandler[] {
  const listAt = (path: Path, event?: string): PlacedHandler[] =>
    asList(valueAt(settings, path)).map((item, index) => {
      const handler = asObject(item);
      return { event: event ?? String(handler.type), path: [...path, index], handler };
    });
  if (shape === "flat") return listAt([ROOT]);
  const members = Object.keys(asObject(settings[ROOT])).flatMap((event) => listAt([ROOT, event], event));
  return shape === "lists" ? members : members.flatMap(({ path, event }) => listAt([...path, ROOT], event));
}

/** Whether the handler's group has a matcher that keeps some calls from it. */
export function isNarrowed(settings: JsonObject, { path }: PlacedHandler): boolean {
  const matcher = path.length > 3 ? asObject(valueAt(settings, path.slice(0, -2))).matcher : undefined;
  return !["", "*", ".*", undefined].some((everything) => everything === matcher);
}

/** Adds `empty`, an object or a list, at `path` if nothing is there. Throws if a value of another kind is. */
function ensure(format: ConfigFormat, text: string, path: Path, empty: Json): string {
  const found = valueAt(format.parse(text), path);
  if (found === undefined) return format.add(text, path.slice(0, -1), String(path.at(-1)), empty);
  if (found === null || (Array.isArray(empty) ? Array.isArray(found) : isObject(found))) return text;
  throw new InputError(`\`${path.join(".")}\` is not ${Array.isArray(empty) ? "a list" : "an object"}`);
}

export function addHandler(
  format: ConfigFormat,
  text: string,
  shape: CommandHooks["shape"],
  event: string,
  handler: JsonObject,
): string {
  const item = shape === "groups" ? { [ROOT]: [handler] } : handler;
  const path = shape === "flat" ? [ROOT] : [ROOT, event];
  const withRoot = shape === "flat" ? text : ensure(format, text, [ROOT], {});
  if (valueAt(format.parse(withRoot), path) === undefined) {
    return format.add(withRoot, path.slice(0, -1), path.at(-1), [item]);
  }
  return format.add(ensure(format, withRoot, path, []), path, undefined, item);
}

/** Also removes the group, the event and `hooks` itself, where they held nothing else. */
export function removeHandler(
  format: ConfigFormat,
  text: string,
  shape: CommandHooks["shape"],
  path: Path,
): string {
  if (shape === "flat") return format.remove(text, path);
  const settings = format.parse(text);
  const isOnlyMember = (member: Path): boolean => {
    const holder = member.slice(0, -1);
    // A group's `matcher` means nothing without its handlers.
    const isGroup = holder.length === 3;
    return isGroup || Object.keys(valueAt(settings, holder) ?? {}).length === 1;
  };
  let doomed = path;
  while (doomed.length > 1 && isOnlyMember(doomed) && !format.hasComments(text, doomed.slice(0, -1))) {
    doomed = doomed.slice(0, -1);
  }
  return format.remove(text, doomed);
}

/** Throws if an edit changed anything but hindcast's handlers, as it may in an unusual layout such as a YAML alias. */
export function assertOthersKept(before: JsonObject, after: JsonObject, hooks: CommandHooks): void {
  const othersIn = (settings: JsonObject): unknown => [
    { ...settings, ...hooks.header, [ROOT]: undefined },
    handlersIn(settings, hooks.shape)
      .filter(({ handler }) => !commandOf(handler))
      .map(({ event, handler }) => [event, handler]),
  ];
  if (!isDeepStrictEqual(othersIn(before), othersIn(after))) {
    throw new InputError("its layout is one that hindcast cannot edit safely");
  }
}

/** Shows a file that holds its events at the top as if they were under `hooks`. */
export function asIfUnderHooks(format: ConfigFormat): ConfigFormat {
  return {
    parse: (text) => ({ [ROOT]: format.parse(text) }),
    add: (text, path, key, value) => format.add(text, path.slice(1), key, value),
    replace: (text, path, value) => format.replace(text, path.slice(1), value),
    remove: (text, path) => (path.length > 1 ? format.remove(text, path.slice(1)) : "{}\n"),
    hasComments: (text, path) => format.hasComments(text, path.slice(1)),
  };
}
