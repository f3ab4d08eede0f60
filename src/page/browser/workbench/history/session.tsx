// One session's whole timeline, a page at a time, with the chosen step beside it.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dayOf, minuteOf } from "../../../../base/calendar.ts";
import { count } from "../../../../base/wording.ts";
import type { MethodResult } from "../../../../commands/ui/methods.ts";
import { changed, go, numberParam, param } from "../../parts/address.ts";
import { dotted, Select } from "../../parts/basics.tsx";
import { Pager, startOf } from "../../parts/pager.tsx";
import { EntryNotes, EntryText, Stop } from "../../parts/timeline.tsx";
import { Call } from "../call.tsx";
import { Answered, useAnswer } from "../server.tsx";

const PAGE_SIZE = 100;
const ARROWS: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 };

function moveWithArrows(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const links = [...event.currentTarget.querySelectorAll("a")];
  const next = links[links.findIndex((link) => link === event.target) + (ARROWS[event.key] ?? Infinity)];
  if (!next || event.altKey || event.metaKey) return;
  event.preventDefault();
  next.focus();
  go(next.hash, "replaceState");
}

/** The list is one stop for the Tab key, so that the pane is the next but for the pager. */
function Steps({ review: { timeline, start, total } }: { review: MethodResult<"session"> }): VNode {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(
    () => list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "center" }),
    [],
  );
  const chosen = timeline.find(({ seq }) => seq === numberParam("seq"));
  return (
    <Pager size={PAGE_SIZE} start={start} total={total}>
      <ol
        ref={list}
        class="timeline"
        aria-label="Timeline. The arrow keys move along it."
        onKeyDown={moveWithArrows}
      >
        {timeline.map((entry, index) => (
          <Stop
            key={entry.seq}
            entry={entry}
            minute={minuteOf(entry.time)}
            day={timeline[index - 1] && dayOf(timeline[index - 1]?.time ?? 0)}
            isCurrent={entry === chosen}
          >
            <a
              class="entry"
              href={changed({ seq: entry.seq, page: start / PAGE_SIZE + 1 })}
              tabIndex={entry === (chosen ?? timeline[0]) ? 0 : -1}
            >
              <EntryText entry={entry} />
              <EntryNotes entry={entry} />
            </a>
          </Stop>
        ))}
      </ol>
    </Pager>
  );
}

function Heading({ review: { session, start, total } }: { review: MethodResult<"session"> }): VNode | null {
  if (!session) return null;
  const { project, agent, firstTime, lastTime, calls } = session;
  const pages = Array.from({ length: Math.ceil(total / PAGE_SIZE) }, (_, index) => `${index + 1}`);
  return (
    <div class="toolbar">
      <div>
        <h2>{project}</h2>
        <p class="muted">
          {dotted(
            `${agent} ${session.session}`,
            `${minuteOf(firstTime)} to ${minuteOf(lastTime)}`,
            count(calls, "call"),
          )}
        </p>
      </div>
      {pages.length > 1 && (
        <Select
          label="Page"
          choices={pages.map((page) => [page, `${page} of ${pages.length}`])}
          chosen={`${start / PAGE_SIZE + 1}`}
          onChoose={(page) => go(changed({ page }))}
        />
      )}
    </div>
  );
}

export function Session(): VNode {
  const [project = "", agent = "", session = ""] = ["project", "agent", "session"].map(param);
  const seq = numberParam("seq");
  const place = param("page") ? { start: startOf({ size: PAGE_SIZE }) } : { around: seq };
  const answer = useAnswer("session", { project, agent, session, ...place, length: PAGE_SIZE });
  return (
    <Answered answer={answer}>
      {(review) => (
        <>
          <Heading review={review} />
          <div class="split session">
            <div>
              <Steps review={review} />
            </div>
            <section class={seq ? "pane inside" : "pane empty"} aria-label="The chosen step" tabIndex={0}>
              {seq ? (
                <>
                  <div class="toolbar">
                    <h3>Step #{seq}</h3>
                    <a href={changed({ seq: undefined, page: review.start / PAGE_SIZE + 1 })}>Close</a>
                  </div>
                  <Call project={project} seq={seq} isInPane />
                </>
              ) : (
                <p class="note">
                  Choose a step to see all of it, its output, and what each rule makes of it.
                </p>
              )}
            </section>
          </div>
        </>
      )}
    </Answered>
  );
}
