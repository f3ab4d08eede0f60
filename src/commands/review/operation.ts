import * as Schema from "effect/Schema";
import { Follower } from "./follow.ts";
import { chooseSessions, listSessions, reviewSession, sessionToShow } from "./sessions.ts";
import type { ReviewResult } from "./result.schema.ts";
import { logFileIn } from "../../store/store.ts";
import { onEveryChange } from "../../base/file-changes.ts";
import { chooseProjects } from "../../store/projects.ts";
import { withReplayInput } from "../../replay/subjects.ts";
import { InputError } from "../../base/errors.ts";
import type { Workspace } from "../../home/workspace.ts";
import { actionableMessage, operation } from "../shared/operation.ts";
import { Count, selectionOptions, Switch, Text } from "../shared/options.ts";

const ReviewOptions = Schema.Struct({
  ...selectionOptions,
  rules: Text,
  /** Lists the sessions, in place of one's timeline. */
  sessions: Switch,
  tool: Text,
  grep: Text,
  refused: Switch,
  failed: Switch,
  rejected: Switch,
  undecided: Switch,
  /** Only the latest so many entries, or sessions. */
  last: Count,
  /** Every entry or session, however many. */
  all: Switch,
});
type ReviewOptions = typeof ReviewOptions.Type;

const LAST = { entries: 500, sessions: 20, beforeFollowing: 20 };

function lastOf({ all, last }: ReviewOptions, byDefault: number): number {
  return all ? Infinity : (last ?? byDefault);
}

/** The timeline of the latest session or of the one named, or a list of sessions. */
export const review = operation(ReviewOptions, (options, workspace) =>
  withReplayInput(workspace, options, ({ subjects, filter, instead }): ReviewResult => {
    const choices = chooseSessions(subjects, filter);
    const result = options.sessions
      ? listSessions(choices, lastOf(options, LAST.sessions))
      : reviewSession(choices, sessionToShow(choices, options.session), {
          ...options,
          last: lastOf(options, LAST.entries),
          keep: ({ step }) => step.time >= filter.since,
        });
    return { ...result, otherProjects: instead?.otherProjects };
  }),
);

export interface ReviewListener {
  onNews(news: ReviewResult): void;
  /** The history could not be read, as when a rule file is half edited. What was missed comes with the next news. */
  onProblem(message: string): void;
}

/** Gives the end of the latest session, and then for ever what is new in any selected one. */
export async function followReview(
  options: ReviewOptions,
  workspace: Workspace,
  listener: ReviewListener,
): Promise<never> {
  if (options.sessions || options.from?.length)
    throw new InputError(
      "--follow shows what the hook records, so it goes with neither --sessions nor --from.",
    );
  const follower = new Follower({ ...options, last: lastOf(options, LAST.beforeFollowing) }, Date.now());
  const tell = (): Promise<void> =>
    withReplayInput(workspace, options, ({ subjects, filter }) => {
      for (const news of follower.news(subjects, filter)) listener.onNews(news);
    });
  const logs = (): string[] =>
    chooseProjects(workspace.home, workspace.cwd, options).flatMap(({ folder }) => [
      logFileIn(folder),
      `${logFileIn(folder)}-wal`,
    ]);
  await tell();
  return onEveryChange(logs, () => tell().catch((error) => listener.onProblem(actionableMessage(error))));
}
