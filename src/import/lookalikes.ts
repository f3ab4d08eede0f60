// Finds a recorded event without its `inputKey`. That digest changes when the home's key is lost, and when a
// new release or a new pattern redacts more, and neither may make import add an event a second time.
import type { Entry } from "../agents/transcripts.ts";
import { appendTo } from "../base/collections.ts";
import type { EventDraft } from "../event/event.schema.ts";
import { MARKER_SOURCE } from "../event/markers.ts";
import { essenceOf, isCommand } from "../prepare/essence.ts";
import { actionsOf } from "../shell/actions.ts";
import { agentOf, contentsOf } from "../step/reading.ts";
import type { KnownEvent } from "./recorded.ts";

export type Stored = Pick<EventDraft, "agent" | "source" | "kind" | "facts" | "payload">;

/** A hook's clock and a transcript's differ by less than this. */
export const SAME_MOMENT_MS = 3000;
/** A file is read in the order in which it was imported, so a lookalike is among the first that are left. */
const MOST_TRIED = 64;
const MARKER = new RegExp(MARKER_SOURCE);

/** What tells an event from others of its kind. Undefined once erased. */
function textOf(event: Stored): string | undefined {
  if (!event.payload) return undefined;
  const { tool = "", input = null, prompt = "" } = contentsOf(event);
  if (event.kind === "call") return essenceOf(agentOf(event).neutral(tool, input), input);
  return prompt.trim();
}

/** The files that a call changes or else reads, if it runs no command. Undefined once erased. */
function filesOf(call: Stored): string | undefined {
  if (!call.payload) return undefined;
  const { tool = "", input = null } = contentsOf(call);
  const { uses } = agentOf(call).neutral(tool, input);
  const { cwd, root, home } = call.facts;
  const actions = uses.some(isCommand) ? [] : actionsOf(uses, { cwd, root, home });
  const changes = actions.filter(({ effect }) => effect === "write" || effect === "delete");
  const telling = changes.length > 0 ? changes : actions.filter(({ effect }) => effect === "read");
  return [...new Set(telling.map(({ effect, target }) => `${effect} ${target}`))].sort().join("\n");
}

/** Whether two texts can be the same one, with other secrets redacted or under other fingerprints. */
function mayBeSame(one: string, other: string): boolean {
  const [ones, others] = [one.split(MARKER), other.split(MARKER)];
  if (ones.length === 1 && others.length === 1) return one === other;
  const [start = "", otherStart = "", end = "", otherEnd = ""] = [
    ones[0],
    others[0],
    ones.at(-1),
    others.at(-1),
  ];
  return (
    (start.startsWith(otherStart) || otherStart.startsWith(start)) &&
    (end.endsWith(otherEnd) || otherEnd.endsWith(end))
  );
}

/** One serves one session of one file. */
export class Lookalikes {
  readonly #groups = new Map<string, KnownEvent[]>();
  readonly #used = new Set<KnownEvent>();
  readonly #texts = new Map<KnownEvent, string | undefined>();
  #hasGroupsByFiles = false;
  readonly #read: (seq: number) => Stored | undefined;

  constructor(events: readonly KnownEvent[], read: (seq: number) => Stored | undefined) {
    this.#read = read;
    for (const event of events.toReversed()) {
      const { kind, source, subagent, callId, time } = event;
      appendTo(this.#groups, source === "live" ? `${kind} live` : `${kind} ${subagent} ${callId}`, event);
      if (source === "imported") appendTo(this.#groups, `${kind} ${subagent} at ${time}`, event);
    }
  }

  /** An entry has been found to be this event, so no other entry is its lookalike. */
  use(event: KnownEvent): void {
    this.#used.add(event);
  }

  /** The earliest event of a group that is left, and that fits. */
  #first(group: string, fits: (event: KnownEvent) => boolean): KnownEvent | undefined {
    const latestFirst = this.#groups.get(group) ?? [];
    while (this.#used.has(latestFirst.at(-1) as KnownEvent)) latestFirst.pop();
    return latestFirst.slice(-MOST_TRIED).findLast((event) => !this.#used.has(event) && fits(event));
  }

  #textOf(event: KnownEvent): string | undefined {
    if (!this.#texts.has(event)) {
      const stored = this.#read(event.seq ?? 0);
      this.#texts.set(event, stored && textOf(stored));
    }
    return this.#texts.get(event);
  }

  /** `time` is the one that the entry would be stored with, and `stored` the form. */
  find(entry: Entry, time: number, stored: () => Stored): KnownEvent | undefined {
    const { kind, subagent, callId, recordId } = entry;
    const isAlike = (event: KnownEvent): boolean => {
      const text = this.#textOf(event);
      if (text !== undefined) return mayBeSame(text, textOf(stored()) ?? "");
      return (
        event.source === "imported" || Math.abs(event.time - (entry.time ?? event.time)) < SAME_MOMENT_MS
      );
    };
    // The log does not keep a record's id, so its time stands in for it.
    const isTimed = kind !== "call" && (recordId !== undefined || kind === "tokens");
    const imported = this.#first(`${kind} ${subagent} ${isTimed ? `at ${time}` : callId}`, isAlike);
    if (imported || (kind !== "call" && kind !== "prompt")) return imported;
    const idsMayDiffer = callId === undefined || entry.isIdUnknownToHooks === true;
    return this.#first(
      `${kind} live`,
      (event) => (idsMayDiffer || event.callId === undefined) && isAlike(event),
    );
  }

  /**
   * Cursor words a read or an edit one way for its hooks and another in its transcript, which has no ids.
   * The nth such call on a file is then the nth that the hook recorded. An erased one may be any.
   */
  findOnSameFiles(call: Stored): KnownEvent | undefined {
    const files = filesOf(call);
    if (!files) return undefined;
    for (const event of this.#hasGroupsByFiles ? [] : (this.#groups.get("call live") ?? [])) {
      const stored = this.#read(event.seq ?? 0);
      appendTo(this.#groups, `on ${stored && filesOf(stored)}`, event);
    }
    this.#hasGroupsByFiles = true;
    return this.#first(`on ${files}`, () => true) ?? this.#first(`on ${undefined}`, () => true);
  }

  /** A response that was imported while it grew has an earlier time than it would get now. */
  findUnfinished({ subagent }: Entry, from: number, to: number): KnownEvent | undefined {
    return this.#first(`tokens ${subagent} ${undefined}`, ({ time }) => time >= from && time <= to);
  }
}
