// Every step that a draft bears on, by kind. Only the page that is asked for is read from the log.
import { entryOf } from "../../base/collections.ts";
import { Latest } from "../../base/latest.ts";
import { changeBetween } from "../../replay/changes.ts";
import type { NotableStep } from "../../replay/session-fold.ts";
import { PROTECTING_RULE } from "../../rules/library.ts";
import { completeFromLog, notableCase } from "./cases.ts";
import type { Case } from "./types.ts";

/** In the order in which they deserve a look. Here `incident` is any refusal or send-back, retries included. */
export const HIT_KINDS = [
  "newly-refused",
  "newly-sent-back",
  "newly-allowed",
  "no-longer-sent-back",
  "incident",
  "undecided",
] as const;
export type HitKind = (typeof HIT_KINDS)[number];

export interface HitPage {
  readonly kind: HitKind;
  /** The kinds that have any hits, with their numbers. */
  readonly totals: Readonly<Partial<Record<HitKind, number>>>;
  /** The place of the first case among those of its kind, newest first. */
  readonly start: number;
  readonly cases: readonly Case[];
}

export class HitLists {
  readonly #rule: string | undefined;
  readonly #capacity: number;
  readonly #lists = new Map<HitKind, Latest<NotableStep>>();

  /** With `rule`, only that rule's hits are listed. */
  constructor(rule: string | undefined, capacity: number) {
    this.#rule = rule;
    this.#capacity = capacity;
  }

  #list(kind: HitKind): Latest<NotableStep> {
    return entryOf(this.#lists, kind, () => new Latest<NotableStep>(this.#capacity));
  }

  add(notable: NotableStep): void {
    const { subject, step, verdict, baselineVerdict } = notable;
    const isWanted = ({ rule }: { rule: string }): boolean => rule === (this.#rule ?? rule);
    const fires = verdict.fired.some(isWanted);
    if (fires) this.#list("incident").add(notable);
    // As in a replay's totals, what only the guard could not judge is left out.
    const isUndecided = verdict.undecided.some((id) =>
      this.#rule ? id === this.#rule : id !== PROTECTING_RULE,
    );
    if (isUndecided && step.kind === "call") this.#list("undecided").add(notable);
    if (!baselineVerdict || !(fires || baselineVerdict.fired.some(isWanted))) return;
    const change = changeBetween(subject, step, verdict, baselineVerdict);
    if (change) this.#list(change).add(notable);
  }

  /** If the wanted kind has no hits, it is of the first that has. If `start` is past the end, it is the last page. */
  page(wanted: HitKind | undefined, wantedStart: number, length: number): HitPage {
    const kinds = HIT_KINDS.filter((each) => this.#lists.has(each));
    const totals = Object.fromEntries(kinds.map((each) => [each, this.#list(each).count]));
    const kind = kinds.find((each) => each === wanted) ?? kinds[0] ?? "incident";
    const held = this.#list(kind).newestFirst();
    const start = Math.min(wantedStart, Math.max(Math.ceil(held.length / length) - 1, 0) * length);
    const shown = held.slice(start, start + length).map((hit) => ({ hit, found: notableCase(kind, hit) }));
    for (const history of new Set(shown.map(({ hit }) => hit.subject.history))) {
      completeFromLog(
        history,
        shown.flatMap(({ hit, found }) => (hit.subject.history === history ? found : [])),
      );
    }
    return { kind, totals, start, cases: shown.map(({ found }) => found) };
  }
}
