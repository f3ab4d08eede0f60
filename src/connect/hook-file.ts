import { TIMEOUT_SECONDS, type CommandHooks, type PlacedHandler, type AgentSite } from "../agents/wiring.ts";
import { InputError } from "../base/errors.ts";
import type { JsonObject } from "../base/json.ts";
import { shortDigest } from "../home/home.ts";
import { LAUNCHER_NAME, parseCommand } from "./command.ts";
import { formatOf } from "../base/formats/by-name.ts";
import { SyntaxProblem, type ConfigFormat } from "../base/formats/format.ts";
import { addHandler, assertOthersKept, commandOf, handlersIn } from "./handlers.ts";
import { asIfUnderHooks, isNarrowed, removeHandler } from "./handlers.ts";
import type { Part } from "./plan.ts";

/**
 * `installed`: as connect writes it, or once wrote it. `edited`: installed, then changed by someone.
 * `handwritten`: runs hindcast, but never was connect's.
 */
export type EntryOrigin = "installed" | "edited" | "handwritten";

export interface HookEntry extends PlacedHandler {
  readonly command: string;
  readonly origin: EntryOrigin;
}

export const eventsOf = (hooks: CommandHooks, site: AgentSite): string[] =>
  hooks.events(site).trim().split(/\s+/);

/** The digest ignores the order of the keys, since agents rewrite their own settings. */
export function handlerDigest(handler: JsonObject): string {
  return shortDigest(JSON.stringify(handler, Object.keys(handler).sort()));
}

/** An agent's config file, seen as the hindcast entries in it. */
export class HookFile {
  readonly #file: string;
  readonly #hooks: CommandHooks;
  readonly #format: ConfigFormat;
  /** Digests of the handlers that connect wrote there. Undefined if it has no record of the file. */
  readonly #written: readonly string[] | undefined;

  constructor(file: string, hooks: CommandHooks, written: readonly string[] | undefined) {
    this.#file = file;
    this.#hooks = hooks;
    this.#format = hooks.isBare?.(file) ? asIfUnderHooks(formatOf(file)) : formatOf(file);
    this.#written = written;
  }

  entries(text: string): HookEntry[] {
    const settings = this.#naming(() => this.#format.parse(text));
    return handlersIn(settings, this.#hooks.shape).flatMap((placed) => {
      const command = commandOf(placed.handler);
      return command ? [{ ...placed, command, origin: this.#originOf(settings, placed, command) }] : [];
    });
  }

  /** `claims` says which entries are connect's to update and remove. */
  part(site: AgentSite, command: string, claims: (entry: HookEntry) => boolean): Part {
    const wanted = new Map(
      eventsOf(this.#hooks, site).map((event) => [event, this.#handler(command, event)]),
    );
    const digests = new Set([...wanted.values()].map(handlerDigest));
    const isOurs = (entry: HookEntry): boolean => claims(entry) || digests.has(handlerDigest(entry.handler));
    const header = this.#hooks.header ?? {};
    return {
      file: this.#file,
      purpose: "hooks",
      put: (text) => this.#edit(text, () => this.#put(text, wanted, isOurs)),
      take: (text) => this.#edit(text, () => this.#remove(text, this.entries(text).filter(isOurs))),
      isBlank: (text) =>
        Object.keys(this.#format.parse(text)).every((key) => key in header) &&
        !this.#format.hasComments(text, []),
    };
  }

  #handler(command: string, event: string): JsonObject {
    return this.#hooks.handler?.(command, event) ?? { type: "command", command, timeout: TIMEOUT_SECONDS };
  }

  #originOf(settings: JsonObject, placed: PlacedHandler, command: string): EntryOrigin {
    const { event, handler } = placed;
    if (!command.includes(LAUNCHER_NAME)) return "handwritten";
    if (isNarrowed(settings, placed)) return "edited";
    if (this.#written?.includes(handlerDigest(handler))) return "installed";
    const parsed = parseCommand(command);
    if (!parsed) return "edited";
    const usual = this.#handler(command, event);
    // Another checkout's or a teammate's connect may have written it since the record was made.
    if (handlerDigest(usual) === handlerDigest(handler) && !parsed.pinnedMode) return "installed";
    return !this.#written && Object.keys(handler).every((key) => key in usual) ? "installed" : "edited";
  }

  #put(
    original: string,
    wanted: ReadonlyMap<string, JsonObject>,
    isOurs: (entry: HookEntry) => boolean,
  ): string {
    const entries = this.entries(original);
    // Each event keeps one entry: a person's own if there is one, else connect's first.
    const keeperOf = (event: string): HookEntry | undefined => {
      const ofEvent = entries.filter((entry) => entry.event === event);
      return ofEvent.find((entry) => !isOurs(entry)) ?? (wanted.has(event) ? ofEvent[0] : undefined);
    };
    let text = original;
    for (const [key, value] of Object.entries(this.#hooks.header ?? {})) {
      if (!(key in this.#format.parse(text))) text = this.#format.add(text, [], key, value ?? null);
    }
    for (const [event, handler] of wanted) {
      const keeper = keeperOf(event);
      if (!keeper) text = addHandler(this.#format, text, this.#hooks.shape, event, handler);
      else if (isOurs(keeper) && handlerDigest(keeper.handler) !== handlerDigest(handler)) {
        text = this.#format.replace(text, keeper.path, handler);
      }
    }
    const spare = entries.filter((entry) => isOurs(entry) && entry !== keeperOf(entry.event));
    return this.#remove(text, spare);
  }

  /** Entries are removed from last to first, so that the paths of the others hold. */
  #remove(text: string, entries: readonly HookEntry[]): string {
    return entries.reduceRight(
      (rest, { path }) => removeHandler(this.#format, rest, this.#hooks.shape, path),
      text,
    );
  }

  #edit(before: string, change: () => string): string {
    const settings = this.#naming(() => this.#format.parse(before));
    try {
      const after = change();
      assertOthersKept(settings, this.#format.parse(after), this.#hooks);
      return after;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const advice = "Nothing was changed; `connect --print` shows the entry, to add or remove by hand.";
      throw new InputError(`Cannot edit ${this.#file}: ${error.message}. ${advice}`);
    }
  }

  #naming<Result>(parse: () => Result): Result {
    try {
      return parse();
    } catch (error) {
      if (!(error instanceof SyntaxProblem)) throw error;
      throw new InputError(`Cannot read ${this.#file}:${error.line}:${error.column}: ${error.message}.`);
    }
  }
}
