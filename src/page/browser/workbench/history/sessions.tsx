import type { VNode } from "preact";
import { minuteOf } from "../../../../base/calendar.ts";
import { count } from "../../../../base/wording.ts";
import type { SessionRow } from "../../../../commands/review/result.schema.ts";
import { shortSession } from "../../../../view/examples.ts";
import { dotted } from "../../parts/basics.tsx";
import { Paged, startOf } from "../../parts/pager.tsx";
import { sessionAddress } from "../call.tsx";
import { Answered, useAnswer } from "../server.tsx";
import { SelectionFilters, selectionInAddress, TYPING } from "./selection.tsx";

const PAGE_SIZE = 20;

function SessionLink({ row }: { row: SessionRow }): VNode {
  const { prompt, project, agent, session, lastTime, calls } = row;
  return (
    <li>
      <a class="entry" href={sessionAddress(row)}>
        <span class={prompt ? "line" : "line muted"}>{prompt ?? "No prompt is recorded"}</span>
        <span class="notes">
          {dotted(project, `${agent} ${shortSession(session)}`, minuteOf(lastTime), count(calls, "call"))}
        </span>
      </a>
    </li>
  );
}

export function Sessions(): VNode {
  const last = startOf({ size: PAGE_SIZE }) + PAGE_SIZE;
  const answer = useAnswer("sessions", { ...selectionInAddress(), last }, TYPING);
  return (
    <>
      <div class="controls filters" role="search" data-waiting={answer.isWaiting}>
        <SelectionFilters />
      </div>
      <Answered answer={answer}>
        {({ sessions = [], selectedSessions }) => (
          <>
            <p class="note" role="status">
              {count(selectedSessions, "session")}, the latest first.
            </p>
            <Paged
              items={sessions}
              total={selectedSessions}
              start={(answer.options?.last ?? last) - PAGE_SIZE}
              size={PAGE_SIZE}
            >
              {(page) => (
                <ul class="rows">
                  {page.map((row) => (
                    <SessionLink key={sessionAddress(row)} row={row} />
                  ))}
                </ul>
              )}
            </Paged>
          </>
        )}
      </Answered>
    </>
  );
}
