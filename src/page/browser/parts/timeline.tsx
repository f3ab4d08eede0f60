import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { count } from "../../../base/wording.ts";
import type { TimelineEntry } from "../../../replay/timeline.schema.ts";
import { callLine, FATE_WORDS } from "../../../view/examples.ts";
import type { Case, PlacedEntry } from "../../data/types.ts";
import { dotted, Spoken, Tag } from "./basics.tsx";

const CALL_LENGTH = 200;
/** A prompt that is longer, or has more lines, may not fit the three lines that a timeline gives it. */
const SHORT_PROMPT = /^(?:.{0,80}\n){0,2}.{0,80}$/;

function Prompt({ text }: { text: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  const isShort = SHORT_PROMPT.test(text);
  return (
    <>
      <p class={isShort || isOpen ? "said" : "said clamped"}>
        <b>You: </b>
        {text}
      </p>
      {!isShort && (
        <button class="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Show less" : "Show the whole prompt"}
        </button>
      )}
    </>
  );
}

/** A step in at most three lines. */
export function EntryText({ entry }: { entry: TimelineEntry }): VNode {
  if (entry.kind === "call") return <code class="clamped">{callLine(entry, CALL_LENGTH)}</code>;
  if (entry.kind === "turn-end") return <span class="muted clamped">{entry.text}</span>;
  return (
    <span class="clamped">
      <b>You: </b>
      {entry.text}
    </span>
  );
}

export function EntryNotes({ entry, isWitness }: { entry: TimelineEntry; isWitness?: boolean }): VNode {
  const { fired, undecided, fate, exitCode, subagent, label, feedback } = entry;
  const notes = dotted(
    undecided.length > 0 && `undecided by ${undecided.join(", ")}`,
    fate && (fate !== "ran" || fired.length > 0) && FATE_WORDS[fate],
    exitCode && `exit ${exitCode}`,
    subagent && "subagent",
  );
  return (
    <>
      {(isWitness || fired.length > 0 || label || notes !== "") && (
        <span class="notes">
          {isWitness && <Tag kind="witness">witness</Tag>}
          {fired.map((rule) => (
            <Tag>
              <Spoken>refused by </Spoken>
              {rule}
            </Tag>
          ))}
          {label && <Tag kind={label}>labelled {label}</Tag>}
          {notes}
        </span>
      )}
      {feedback && <q>{feedback}</q>}
    </>
  );
}

interface StopProps {
  readonly entry: TimelineEntry;
  readonly minute: string;
  /** The day that goes without saying. */
  readonly day: string | undefined;
  readonly isCurrent: boolean;
  readonly isWitness?: boolean;
  readonly children: ComponentChildren;
}

/** One step on a `.timeline`. */
export function Stop({ entry, minute, day, isCurrent, isWitness, children }: StopProps): VNode {
  const [ownDay = "", clock] = minute.split(" ");
  const marks = [entry.kind, isWitness && "witness", entry.fired.length > 0 && "fired"];
  return (
    <li class={marks.filter(Boolean).join(" ")} aria-current={isCurrent ? "step" : undefined}>
      <span class="clock">
        {ownDay !== day && `${ownDay.slice("2026-".length)} `}
        {clock}
      </span>
      <div>{children}</div>
    </li>
  );
}

function Gap({ steps, which }: { steps: number; which: string }): VNode | null {
  return steps > 0 ? <li class="gap">{count(steps, `${which} step`)}</li> : null;
}

/** The steps around a call, with the number of those that are left out between them. */
export function Timeline({ found, entries }: { found: Case; entries: readonly PlacedEntry[] }): VNode {
  if (!found.timeline) return <p class="note cut">Its timeline was left out, to keep this page small.</p>;
  const { witnesses, length } = found.timeline;
  const shown = found.timeline.entries.flatMap((index) => entries[index] ?? []);
  const endOf = (entry: PlacedEntry | undefined): number => (entry ? entry.position + 1 : 0);
  return (
    <ol class="timeline" aria-label="Timeline">
      {shown.map((entry, place) => {
        const isWitness = witnesses.some((index) => entries[index] === entry);
        return (
          <>
            <Gap steps={entry.position - endOf(shown[place - 1])} which={place === 0 ? "earlier" : "other"} />
            <Stop
              entry={entry}
              minute={entry.minute}
              day={found.minute.split(" ")[0]}
              isCurrent={entry.seq === found.seq}
              isWitness={isWitness}
            >
              {entry.kind === "prompt" ? <Prompt text={entry.text} /> : <EntryText entry={entry} />}
              <EntryNotes entry={entry} isWitness={isWitness} />
            </Stop>
          </>
        );
      })}
      <Gap steps={length - endOf(shown.at(-1))} which="later" />
    </ol>
  );
}
