import type { Fate } from "../../replay/fate.ts";
import type { Query } from "../../replay/query.ts";
import type { ReplayInput } from "../../replay/subjects.ts";
import { chooseSessions, reviewSession, sessionToShow, withHits, type SessionChoice } from "./sessions.ts";
import type { ReviewResult } from "./result.schema.ts";
import type { TimelineStep } from "../../replay/timeline.ts";

interface FollowOptions {
  readonly session?: string | undefined;
  /** How many entries of the latest session come before the news. */
  readonly last: number;
}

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

  news(input: ReplayInput, query: Query): ReviewResult[] {
    const choices = chooseSessions(input);
    const results: ReviewResult[] = [];
    if (!this.#hasBegun) {
      const latest = sessionToShow(choices, this.#options.session);
      const [choice] = withHits(latest ? [latest] : [], input.filter, query);
      results.push(this.#tell(reviewSession(choices, choice, this.#options.last)));
      this.#hasBegun = true;
    }
    const changed = choices.selected.filter((each) => this.#hasChanged(each)).reverse();
    for (const choice of withHits(changed, input.filter, query)) {
      const result = this.#tell(
        reviewSession(choices, choice, Infinity, (line) => this.#isNews(choice, line)),
      );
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
