// The one way from a payload to what may be written: redact, then withhold, then clip.
import { hash } from "node:crypto";
import type { Agent, Ending } from "../agents/agent.ts";
import type { Action } from "../event/action.ts";
import type { Facts, Tokens } from "../event/event.schema.ts";
import { asObject, type JsonObject } from "../base/json.ts";
import type { NeutralCall, Place } from "../event/tool-use.ts";
import type { AgentEventKind, Source } from "../event/vocabulary.ts";
import { createRedactor, type Redactor } from "../redact/redactor.ts";
import { actionsOf } from "../shell/actions.ts";
import { readImportedPayload, readingOf, type Contents } from "../step/reading.ts";
import { clipValue, OUTPUT_BYTES } from "./clip.ts";
import { essenceOf } from "./essence.ts";
import { storedFormOf } from "./stored-form.ts";
import { touchesSecretFile } from "./withhold/secret-files.ts";

export interface Unprepared {
  readonly agent: Agent;
  readonly source: Source;
  readonly kind: AgentEventKind;
  /** As the hook gave it, or from `importedPayloadOf`. Leave the input out of an imported result. */
  readonly payload: JsonObject;
  /** Where the event happened, as POSIX paths. It is stored among the facts. */
  readonly place: Place & Pick<Facts, "root" | "branch">;
  readonly ending?: Ending | undefined;
  readonly tokens?: Facts["tokens"];
  /** On a result without an input: `touchesSecretFile` of its call, or true if that is unknown. */
  readonly ofSecretFile?: boolean | undefined;
}

export interface Prepared {
  readonly payload: JsonObject;
  readonly facts: Facts;
  /** The same for an event and its copy, live or imported, so long as the payload has the call's input. */
  readonly inputKey: string;
  /** A call's actions, which spare `Store.append` a second parse. Undefined if the stored input differs. */
  readonly actions: readonly Action[] | undefined;
  readonly touchesSecretFile: boolean;
}

const INPUT_KEY_LENGTH = 16;
const MAX_FINGERPRINTS = 1000;
/** Events with no content to tell them apart. The nth one imported pairs with the nth one recorded. */
const BOUNDARY_KINDS = new Set<AgentEventKind>(["session-start", "session-end", "turn-end"]);

/** Imported events that need no digest, since import knows them by their call or their record. */
const KEYLESS_IMPORTS = new Set<AgentEventKind>(["result", "tokens"]);

/** The log's schema has whole numbers only, whatever an agent reported. */
function wholeTokens({ input, output, cacheRead, cacheWrite }: Tokens): Tokens {
  const whole = (count: number): number => (count > 0 && count < 2 ** 40 ? Math.round(count) : 0);
  return {
    input: whole(input),
    output: whole(output),
    cacheRead: whole(cacheRead),
    cacheWrite: whole(cacheWrite),
  };
}

export class Preparer {
  readonly redactor: Redactor;
  readonly #key: string;

  /** `key` is the home's, or a random one where nothing is stored. `patterns` are the user's own. */
  constructor(key: Buffer, patterns: readonly string[]) {
    this.#key = key.toString("hex");
    this.redactor = createRedactor({ key, patterns });
  }

  digest(text: string): string {
    return hash("sha256", this.#key + text).slice(0, INPUT_KEY_LENGTH);
  }

  #placeFacts({ cwd, root, home, branch }: Unprepared["place"]): Unprepared["place"] {
    const clean = (text: string | undefined): string | undefined => text && this.redactor.text(text);
    return { cwd: clean(cwd), root: clean(root), home: clean(home), branch: clean(branch) };
  }

  endingFacts(ending: Ending | undefined): Pick<Facts, "exitCode" | "feedback"> {
    const feedback = ending?.feedback && String(clipValue(this.redactor.text(ending.feedback), OUTPUT_BYTES));
    return { exitCode: Number.isSafeInteger(ending?.exitCode) ? ending?.exitCode : undefined, feedback };
  }

  #keyOf(
    { kind, source }: Unprepared,
    payload: JsonObject,
    contents: Contents,
    call: NeutralCall | undefined,
  ): string {
    if (source === "imported" && KEYLESS_IMPORTS.has(kind)) return "";
    if (BOUNDARY_KINDS.has(kind)) return kind;
    if (call && kind !== "other") return this.digest(essenceOf(call, contents.input ?? null));
    return this.digest(kind === "prompt" ? (contents.prompt ?? "").trim() : JSON.stringify(payload));
  }

  prepare(event: Unprepared): Prepared {
    const { agent, kind } = event;
    const found = new Set<string>();
    const redacted = asObject(this.redactor.json(event.payload, found));
    const contents: Contents =
      event.source === "live" ? readingOf(agent, redacted) : readImportedPayload(redacted);
    const { tool, input } = contents;
    const place = this.#placeFacts(event.place);
    const hasCall = tool !== undefined && (input !== undefined || kind === "call");
    const neutral = hasCall ? agent.neutral(tool, input ?? null) : undefined;
    const call = neutral && {
      input: input ?? null,
      uses: neutral.uses,
      actions: actionsOf(neutral.uses, place),
    };
    const isSecretFile = event.ofSecretFile === true || (call !== undefined && touchesSecretFile(call));
    const { payload, isInputAsGiven } = storedFormOf(redacted, {
      contents,
      call,
      place,
      isSecretFile,
      withhold: (text) => this.redactor.withhold(text, found),
    });
    return {
      payload,
      facts: {
        ...(kind === "call" ? place : { cwd: place.cwd }),
        secrets: found.size > 0 ? [...found].slice(0, MAX_FINGERPRINTS) : undefined,
        ...this.endingFacts(event.ending),
        tokens: event.tokens && wholeTokens(event.tokens),
      },
      inputKey: this.#keyOf(event, payload, contents, neutral),
      actions: kind === "call" && isInputAsGiven ? call?.actions : undefined,
      touchesSecretFile: isSecretFile,
    };
  }
}
