// The one way from a payload to what may be written: redact, then withhold, then clip.
import { hash } from "node:crypto";
import type { Agent, Ending } from "../agents/agent.ts";
import type { Action } from "../event/action.ts";
import type { Facts } from "../event/event.schema.ts";
import { asObject, isObject, parseJson, rewrite, type Json, type JsonObject } from "../event/json.ts";
import type { NeutralCall, Place, ToolUse } from "../event/tool-use.ts";
import type { AgentEventKind, Source } from "../event/vocabulary.ts";
import { createRedactor, type Redactor } from "../redact/redactor.ts";
import { actionsOf } from "../shell/actions.ts";
import { readImportedPayload, type Contents } from "../step/reading.ts";
import { clipInputText, clipPatch, clipValue, OUTPUT_BYTES } from "./clip.ts";
import {
  touchesSecretFile,
  withholdAll,
  withholdInput,
  withholdSearchHits,
  type Withhold,
} from "./withhold.ts";

export interface Unprepared {
  readonly agent: Agent;
  readonly source: Source;
  readonly kind: AgentEventKind;
  /** As the hook gave it, or from `importedPayloadOf`. Leave the input out of an imported result. */
  readonly payload: JsonObject;
  /** These become facts, as POSIX paths. */
  readonly place: Place & Pick<Facts, "root" | "branch">;
  readonly ending?: Ending | undefined;
  readonly tokens?: Facts["tokens"];
  /** On a result without an input: `touchesSecretFile` of its call. */
  readonly ofSecretFile?: boolean | undefined;
}

export interface Prepared {
  readonly payload: JsonObject;
  readonly facts: Facts;
  /** The same for an event and its copy, live or imported, so long as the payload has the call's input. */
  readonly inputKey: string;
  /** A call's, for `Store.append`. */
  readonly actions: readonly Action[] | undefined;
  readonly touchesSecretFile: boolean;
}

export const REPEATED = "[repeated]";

const INPUT_KEY_LENGTH = 16;
const MAX_FINGERPRINTS = 1000;
const INCIDENTAL_ARGUMENTS = new Set([
  "description",
  "explanation",
  "justification",
  "timeout",
  "timeout_ms",
  "timeoutMs",
]);
/** One such event is like another, so the nth imported pairs with the nth recorded. */
const MARKER_KINDS = new Set<AgentEventKind>(["session-start", "session-end", "turn-end"]);

/** Import knows these by their call or their record, so their payloads need no digest. */
const KEYLESS_IMPORTS = new Set<AgentEventKind>(["result", "tokens"]);

function isCommand(use: ToolUse): boolean {
  return use.kind === "shell" || use.kind === "argv" || use.kind === "opaque";
}

/** Some agents send a tool's arguments as JSON within a string. */
function withinArguments(input: Json, change: (input: Json) => Json): Json {
  const decoded = typeof input === "string" && input.startsWith("{") ? parseJson(input) : undefined;
  if (decoded === undefined) return change(input);
  const changed = change(decoded);
  return changed === decoded ? input : JSON.stringify(changed);
}

function sortedJson(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(sortedJson).join()}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${sortedJson(value[key])}`).join()}}`;
}

function textOf(use: ToolUse): string {
  return use.kind === "shell" ? use.command : JSON.stringify({ ...use, cwd: undefined });
}

/** What makes two calls the same. A command is known by its text, since hooks and transcripts wrap it differently. */
function essenceOf({ tool, uses }: NeutralCall, input: Json): string {
  if (uses.some((use) => isCommand(use) || use.kind === "patch")) {
    return `${tool}\n${uses.map(textOf).join("\0")}`;
  }
  const decoded = typeof input === "string" ? (parseJson(input) ?? input) : input;
  if (!isObject(decoded)) return `${tool}\n${sortedJson(decoded)}`;
  const essential = Object.entries(decoded).filter(([name]) => !INCIDENTAL_ARGUMENTS.has(name));
  return `${tool}\n${sortedJson(Object.fromEntries(essential))}`;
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
  if (value === undefined) return false;
  if (parts.has(value)) return true;
  return (
    typeof value === "object" &&
    value !== null &&
    Object.values(value).some((child) => holdsAny(child, parts))
  );
}

/** Puts the stored form of each known part in its place, and clips all that lies around them. */
function assemble(payload: JsonObject, parts: ReadonlyMap<Json, Json>): JsonObject {
  const change = (value: Json): Json | undefined => {
    if (value === payload) return undefined;
    return parts.get(value) ?? (holdsAny(value, parts) ? undefined : clipValue(value, OUTPUT_BYTES));
  };
  return asObject(rewrite(payload, change));
}

function isSubstantial(value: Json | undefined): value is Exclude<Json, null> {
  return typeof value === "object" ? value !== null : typeof value === "string" && value !== "";
}

export class Preparer {
  readonly redactor: Redactor;
  readonly #key: string;
  #lastPlace: { readonly place: Unprepared["place"]; readonly facts: Facts } | undefined;

  /** `key` is the home's, or a random one where nothing is stored. `patterns` are the user's own. */
  constructor(key: Buffer, patterns: readonly string[]) {
    this.#key = key.toString("hex");
    this.redactor = createRedactor({ key, patterns });
  }

  digest(text: string): string {
    return hash("sha256", this.#key + text).slice(0, INPUT_KEY_LENGTH);
  }

  #placeFacts(place: Unprepared["place"]): Facts {
    const { cwd, root, home, branch } = place;
    const last = this.#lastPlace;
    if (
      last &&
      last.place.cwd === cwd &&
      last.place.root === root &&
      last.place.home === home &&
      last.place.branch === branch
    ) {
      return last.facts;
    }
    const clean = (text: string | undefined): string | undefined => text && this.redactor.text(text);
    const facts = { cwd: clean(cwd), root: clean(root), home: clean(home), branch: clean(branch) };
    this.#lastPlace = { place, facts };
    return facts;
  }

  endingFacts(ending: Ending | undefined): Pick<Facts, "exitCode" | "feedback"> {
    const feedback = ending?.feedback && String(clipValue(this.redactor.text(ending.feedback), OUTPUT_BYTES));
    return { exitCode: ending?.exitCode, feedback };
  }

  #keyOf(
    kind: AgentEventKind,
    payload: JsonObject,
    contents: Contents,
    call: NeutralCall | undefined,
  ): string {
    if (MARKER_KINDS.has(kind)) return kind;
    if (call && kind !== "other") return this.digest(essenceOf(call, contents.input ?? null));
    return this.digest(kind === "prompt" ? (contents.prompt ?? "").trim() : JSON.stringify(payload));
  }

  prepare(event: Unprepared): Prepared {
    const { agent, kind } = event;
    const found = new Set<string>();
    const withhold: Withhold = (text) => this.redactor.withhold(text, found);
    const redacted = asObject(this.redactor.json(event.payload, found));
    const contents: Contents = event.source === "live" ? agent.read(redacted) : readImportedPayload(redacted);
    const { tool, input, output } = contents;
    const where = this.#placeFacts(event.place);
    const place = { cwd: where.cwd, home: where.home, root: where.root };
    const hasCall = tool !== undefined && (input !== undefined || kind === "call");
    const call = hasCall ? agent.neutral(tool, input ?? null) : undefined;
    const actions = call && actionsOf(call.uses, place);
    const isSecretFile = event.ofSecretFile === true || (actions !== undefined && touchesSecretFile(actions));

    const parts = new Map<Json, Json>();
    for (const repeat of contents.repeats ?? []) if (isSubstantial(repeat)) parts.set(repeat, REPEATED);
    if (isSubstantial(output)) {
      const withheld = isSecretFile ? withholdAll(output, withhold) : withholdSearchHits(output, withhold);
      parts.set(output, clipValue(withheld, OUTPUT_BYTES));
    }
    if (call && actions && isSubstantial(input)) {
      const { uses } = call;
      const store = (value: Json): Json =>
        clipInput(withholdInput(value, { uses, actions, place }, withhold), uses);
      parts.set(input, withinArguments(input, store));
    }

    const payload = assemble(redacted, parts);
    const isInputAsGiven = !isSubstantial(input) || parts.get(input) === input;
    const secrets = found.size > 0 ? [...found].slice(0, MAX_FINGERPRINTS) : undefined;
    const ofCall = kind === "call" ? where : undefined;
    const { exitCode, feedback } = this.endingFacts(event.ending);
    return {
      payload,
      facts: {
        cwd: where.cwd,
        root: ofCall?.root,
        home: ofCall?.home,
        branch: ofCall?.branch,
        secrets,
        exitCode,
        feedback,
        tokens: event.tokens,
      },
      inputKey:
        event.source === "imported" && KEYLESS_IMPORTS.has(kind)
          ? ""
          : this.#keyOf(kind, payload, contents, call),
      actions: kind === "call" && isInputAsGiven ? actions : undefined,
      touchesSecretFile: isSecretFile,
    };
  }
}
