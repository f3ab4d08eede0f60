import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../../../../base/errors.ts";
import type { DraftProblem } from "../../../../commands/ui/draft.ts";
import type { MethodOptions, MethodResult } from "../../../../commands/ui/methods.ts";
import { ask, currentRevision } from "../server.tsx";

export type Trial = NonNullable<MethodResult<"tryDraft">["trial"]>;

/** Half-typed text is seldom valid, so a fault is shown only once it has lasted this long. */
const PATIENCE_MS = 350;

export interface Trying {
  /** Of the latest valid text. */
  readonly trial: Trial | undefined;
  readonly problem: DraftProblem | undefined;
  readonly isWaiting: boolean;
}

/** Replays the draft whenever it changes. A run that a later keystroke has overtaken is dropped. */
export function useTrial(options: MethodOptions<"tryDraft">): Trying {
  const question = JSON.stringify([options, currentRevision()]);
  const [trial, setTrial] = useState<Trial>();
  const [answered, setAnswered] = useState<{ question?: string; problem?: DraftProblem | undefined }>({});
  const [problem, setProblem] = useState<DraftProblem>();

  useLayoutEffect(() => {
    const stale = new AbortController();
    async function run(recentFirst: boolean): Promise<void> {
      const answer = await ask("tryDraft", { ...options, recentFirst }, stale.signal).catch((error) => ({
        trial: undefined,
        problem: { message: messageOf(error) },
      }));
      if (stale.signal.aborted) return;
      if (answer.trial) setTrial(answer.trial);
      if (!answer.problem) setProblem(undefined);
      if (answer.trial?.isRecentOnly) return run(false);
      setAnswered({ question, problem: answer.problem });
    }
    // Where only the list is turned or filtered, the whole count stays in view.
    void run(!trial || trial.isRecentOnly || trial.draft.text !== options.draft.text);
    return () => stale.abort();
  }, [question]);

  const isWaiting = answered.question !== question;
  useEffect(() => {
    const timer = isWaiting ? undefined : setTimeout(() => setProblem(answered.problem), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [answered, isWaiting]);

  return { trial, problem, isWaiting };
}
