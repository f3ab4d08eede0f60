import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { clockOf, dayOf, untilText } from "../../../base/calendar.ts";
import { messageOf } from "../../../base/errors.ts";
import type { LiveEntry } from "../../../commands/ui/live.ts";
import type { MethodResult } from "../../../commands/ui/methods.ts";
import { FATE_WORDS } from "../../../view/examples.ts";
import { dotted, Spoken, Tag } from "../parts/basics.tsx";
import { Commands } from "../parts/commands.tsx";
import { EntryText } from "../parts/timeline.tsx";
import { sessionAddress } from "./call.tsx";
import { ask, currentRevision, Problem, refresh, useAction, Warnings } from "./server.tsx";

const POLL_MS = 500;

type Feed = Partial<MethodResult<"live">> & { readonly error?: string | undefined };

/** Asks every so often. The server sends entries only when a log has changed. */
function useFeed(): Feed {
  const [feed, setFeed] = useState<Feed>({});
  useEffect(() => {
    const left = new AbortController();
    async function poll(stamp: string | undefined): Promise<void> {
      if (left.signal.aborted) return;
      const news: Feed = await ask("live", { stamp }).catch((error) => ({ error: messageOf(error) }));
      if (left.signal.aborted) return;
      setFeed((old) =>
        news.entries ? news : ({ ...old, pausedUntil: news.pausedUntil, error: news.error } as Feed),
      );
      setTimeout(() => poll(news.stamp), POLL_MS);
    }
    void poll(undefined);
    return () => left.abort();
  }, [currentRevision()]);
  return feed;
}

function Pause({ until }: { until: number | undefined }): VNode {
  const [act, error] = useAction();
  const pause = (duration: string): void => act(() => ask("pause", { duration }).then(refresh));
  return (
    <>
      <div class="toolbar">
        <p class={until ? "lead cut" : "lead"} role="status">
          {until
            ? `Paused ${untilText(until)}. Calls are recorded, and no rule blocks.`
            : "Calls appear here as agents make them."}
        </p>
        <button onClick={() => pause(until ? "off" : "15m")}>
          {until ? "Resume" : "Pause for 15 minutes"}
        </button>
      </div>
      <Problem text={error} />
    </>
  );
}

function Approval({ entry: { seq, project, isApproved } }: { entry: LiveEntry }): VNode {
  const [act, error] = useAction();
  const approve = (duration?: string): void =>
    act(() => ask("approve", { seq, project, for: duration }).then(refresh));
  return (
    <div class="approval" aria-live="polite">
      {isApproved ? (
        <span class="advice enforce">Approved. Tell the agent to try again.</span>
      ) : (
        <>
          <button class="primary" onClick={() => approve()}>
            Approve once<Spoken> #{seq}</Spoken>
          </button>
          <button onClick={() => approve("1h")}>
            Allow for an hour<Spoken> #{seq}</Spoken>
          </button>
        </>
      )}
      <Problem text={error} />
    </div>
  );
}

function Entry({ entry }: { entry: LiveEntry }): VNode {
  const { kind, seq, time, project, agent, answer, firedThen = [], fate, exitCode } = entry;
  const isStopped = answer === "deny" || answer === "ask";
  const outcome = fate === "unknown" ? "no result yet" : fate && FATE_WORDS[fate];
  return (
    <li class={isStopped ? "stopped" : ""}>
      <span class="clock">
        {dayOf(time) !== dayOf(Date.now()) && `${dayOf(time)} `}
        {clockOf(time)}
      </span>
      <a class="entry" href={sessionAddress(entry, seq)}>
        <EntryText entry={entry} />
        <span class="notes">
          {firedThen.map((rule) => (
            <Tag kind={isStopped ? "wrong" : ""}>{rule}</Tag>
          ))}
          {dotted(
            `#${seq}`,
            project,
            agent,
            answer === "ask" && "you were asked",
            outcome,
            exitCode && `exit ${exitCode}`,
          )}
        </span>
      </a>
      {kind === "call" && fate === "blocked" && <Approval entry={entry} />}
    </li>
  );
}

export function Live(): VNode {
  const { entries, pausedUntil, error, warnings } = useFeed();
  return (
    <div class="narrow-view">
      <Pause until={pausedUntil} />
      <Problem text={error} />
      <Warnings texts={warnings} />
      {entries?.length === 0 && (
        <>
          <p class="note">The hook has recorded nothing yet. If no agent is connected:</p>
          <Commands steps={[{ command: "hindcast connect --write", purpose: "record from now on" }]} />
        </>
      )}
      <ol class="rows feed" aria-label="Latest calls">
        {entries?.map((entry) => (
          <Entry key={`${entry.seq} ${entry.project}`} entry={entry} />
        ))}
      </ol>
    </div>
  );
}
