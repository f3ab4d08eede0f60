// What is kept of a redacted payload: no contents of secret files, no repeats, and only the ends of long text.
import { asObject, parseJson, rewrite, type Json, type JsonObject } from "../base/json.ts";
import type { Place, ToolUse } from "../event/tool-use.ts";
import type { Contents } from "../step/reading.ts";
import { clipInputText, clipPatch, clipValue, INPUT_STRING_BYTES, OUTPUT_BYTES } from "./clip.ts";
import { isCommand } from "./essence.ts";
import { withholdCopies, withholdExcerpts } from "./withhold/excerpts.ts";
import { withholdInput } from "./withhold/input.ts";
import { withholdAll, type ParsedCall, type Withhold } from "./withhold/secret-files.ts";

export const REPEATED = "[repeated]";

export interface StoredForm {
  readonly payload: JsonObject;
  /** The call's actions are then those of the stored payload too. */
  readonly isInputAsGiven: boolean;
}

export interface Shaping {
  readonly contents: Contents;
  readonly call: ParsedCall | undefined;
  readonly place: Place;
  readonly isSecretFile: boolean;
  readonly withhold: Withhold;
}

/** Some agents send a tool's arguments as JSON within a string. */
function withinArguments(input: Json, change: (input: Json) => Json): Json {
  const decoded = typeof input === "string" && input.startsWith("{") ? parseJson(input) : undefined;
  if (decoded === undefined) return change(input);
  const changed = change(decoded);
  return changed === decoded ? input : JSON.stringify(changed);
}

function clipInput(input: Json, uses: readonly ToolUse[]): Json {
  if (uses.some(isCommand)) return input;
  return rewrite(input, (part) => {
    if (typeof part !== "string") return undefined;
    return uses.some((use) => use.kind === "patch" && use.patch === part)
      ? clipPatch(part)
      : clipInputText(part);
  });
}

function holdsAny(value: Json | undefined, parts: ReadonlyMap<Json, Json>): boolean {
  if (typeof value !== "object" || value === null) return false;
  return Object.values(value).some((child) => parts.has(child ?? null) || holdsAny(child, parts));
}

function isSubstantial(value: Json | undefined): value is Exclude<Json, null> {
  return typeof value === "object" ? value !== null : typeof value === "string" && value !== "";
}

export function storedFormOf(payload: JsonObject, shaping: Shaping): StoredForm {
  const { contents, call, place, isSecretFile } = shaping;
  const { input, output } = contents;
  const withheld: string[] = [];
  const withhold: Withhold = (text) => {
    withheld.push(text);
    return shaping.withhold(text);
  };

  const parts = new Map<Json, Json>();
  for (const repeat of contents.repeats ?? []) if (isSubstantial(repeat)) parts.set(repeat, REPEATED);
  if (isSubstantial(output)) {
    const kept = isSecretFile ? withholdAll(output, withhold) : withholdExcerpts(output, withhold);
    parts.set(output, clipValue(kept, OUTPUT_BYTES));
  }
  if (call && isSubstantial(input)) {
    const store = (value: Json): Json => clipInput(withholdInput(value, call, place, withhold), call.uses);
    parts.set(input, withinArguments(input, store));
  }

  const withoutCopies = withholdCopies(withheld, shaping.withhold);
  // Rules match a prompt as they do an input, so it is kept as long.
  const otherBytes = contents.prompt === undefined ? OUTPUT_BYTES : INPUT_STRING_BYTES;
  const stored = rewrite(payload, (value) => {
    if (value === payload) return undefined;
    const part = parts.get(value);
    if (part !== undefined || holdsAny(value, parts)) return part;
    return clipValue(withoutCopies(value), otherBytes);
  });
  return { payload: asObject(stored), isInputAsGiven: !isSubstantial(input) || parts.get(input) === input };
}
