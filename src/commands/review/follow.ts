import type { Filter } from "../../replay/filter.ts";
import type { Fate } from "../../replay/fate.ts";
import {
  chooseSessions,
  reviewSession,
  sessionToShow,
  type SessionChoice,
  type TimelineOptions,
} from "./sessions.ts";
import type { ReviewResult } from "./result.schema.ts";
import type { Subject } from "../../replay/loop.ts";
import type { TimelineStep } from "../../replay/timeline.ts";

type FollowOptions = Omit<TimelineOptions, "keep"> & { readonly session?: string | undefined };

/** Tells of each entry once, and of a call once more when its result comes. */
export class Follower {
  readonly #options: FollowOptions;
  readonly #start: number;
  /** By project and `seq`: the fate that was last told. */
  readonly #told = new Map<string, Fate | undefined>();
  /** By project and session: how far it went at the last look. */
  readonly #extents = new Map<string, string>();
  #hasBegun = false;

  constructor(options: FollowOptions, start: number) {
    this.#options = options;
    this.#start = start;
  }

  news(subjects: readonly Subject[], filter: Filter): ReviewResult[] {
    const choices = chooseSessions(subjects, filter);
    const results: ReviewResult[] = [];
    if (!this.#hasBegun) {
      const keep = ({ step }: TimelineStep): boolean => step.time >= filter.since;
      results.push(
        this.#tell(
          reviewSession(choices, sessionToShow(choices, this.#options.session), { ...this.#options, keep }),
        ),
      );
      this.#hasBegun = true;
    }
    for (const choice of choices.selected.filter((each) => this.#hasChanged(each)).reverse()) {
      const keep = (line: TimelineStep): boolean => this.#isNews(choice, line);
      const result = this.#tell(reviewSession(choices, choice, { ...this.#options, last: Infinity, keep }));
      if (result.timeline.length > 0) results.push(result);
    }
    return results;
  }

  #hasChanged({ history, summary }: SessionChoice): boolean {
    if (summary.lastTime < this.#start) return false;
    const key = `${history.name}\n${summary.session.key}`;
    const extent = `${summary.lastTime}:${summary.calls}`;
    const hasChanged = this.#extents.get(key) !== extent;
    this.#extents.set(key, extent);
    return hasChanged;
  }

  #isNews({ history }: SessionChoice, { step, fate, result }: TimelineStep): boolean {
    const key = `${history.name}\n${step.seq}`;
    if (this.#told.has(key)) return this.#told.get(key) !== fate;
    return (result ?? step).time >= this.#start;
  }

  #tell(result: ReviewResult): ReviewResult {
    for (const { seq, fate } of result.timeline) this.#told.set(`${result.session?.project}\n${seq}`, fate);
    return result;
  }
}
