import * as Effect from "effect/Effect";
import { Follower } from "./follow.ts";
import {
  chooseSessions,
  listSessions,
  reviewSession,
  sessionToShow,
  type ReviewFilters,
} from "./sessions.ts";
import type { ReviewResult } from "./result.schema.ts";
import { logFileIn } from "../../store/store.ts";
import { onEveryChange } from "../../base/file-changes.ts";
import type { Selection } from "../../replay/histories.ts";
import { chooseProjects } from "../../store/projects.ts";
import { withReplayInput, type RuleChoice } from "../../replay/subjects.ts";
import { HindcastError, CurrentWorkspace, inWorkspace, type Operation } from "../shared/operation.ts";

export interface ReviewOptions extends Selection, Pick<RuleChoice, "rules">, ReviewFilters {
  /** Lists the sessions, in place of one's timeline. */
  readonly sessions?: boolean | undefined;
  /** Only the latest so many entries, or sessions. `Infinity` gives all. */
  readonly last?: number | undefined;
}

const LAST = { entries: 500, sessions: 20, beforeFollowing: 20 };

/** The timeline of the latest session or of the one named, or a list of sessions. */
export function review(options: ReviewOptions = {}): Operation<ReviewResult> {
  return inWorkspace((workspace) =>
    withReplayInput(workspace, options, ({ subjects, filter, instead }) => {
      const choices = chooseSessions(subjects, filter);
      const result = options.sessions
        ? listSessions(choices, options.last ?? LAST.sessions)
        : reviewSession(choices, sessionToShow(choices, options.session), {
            ...options,
            last: options.last ?? LAST.entries,
            keep: ({ step }) => step.time >= filter.since,
          });
      return { ...result, otherProjects: instead?.otherProjects };
    }),
  );
}

export interface ReviewListener {
  onNews(news: ReviewResult): void;
  /** Such as a rule file that is half edited. What was missed comes with the next news. */
  onProblem(message: string): void;
}

/** Gives the end of the latest session, and then for ever what is new in any selected one. */
export function followReview(options: ReviewOptions, listener: ReviewListener): Operation<never> {
  const follower = new Follower({ ...options, last: options.last ?? LAST.beforeFollowing }, Date.now());
  const tell = inWorkspace((workspace) =>
    withReplayInput(workspace, options, ({ subjects, filter }) => {
      for (const news of follower.news(subjects, filter)) listener.onNews(news);
    }),
  );
  return Effect.gen(function* () {
    const { home, cwd } = yield* CurrentWorkspace;
    const logs = (): string[] =>
      chooseProjects(home, cwd, options).flatMap(({ folder }) => [
        logFileIn(folder),
        `${logFileIn(folder)}-wal`,
      ]);
    if (options.sessions || options.from?.length) {
      const message = "--follow shows what the hook records, so it goes with neither --sessions nor --from.";
      return yield* new HindcastError({ message });
    }
    yield* tell;
    return yield* onEveryChange(
      logs,
      Effect.catch(tell, (error) => Effect.sync(() => listener.onProblem(error.message))),
    );
  });
}
