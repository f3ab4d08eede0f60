// What `hindcast find` gives. Every filter narrows the others.
import type { VNode } from "preact";
import { count, number } from "../../../../base/wording.ts";
import type { MethodResult } from "../../../../commands/ui/methods.ts";
import type { CallState } from "../../../../replay/query.ts";
import { changed, go, param } from "../../parts/address.ts";
import { ChoiceFilter, Switcher, TextFilter } from "../../parts/basics.tsx";
import { Paged, startOf } from "../../parts/pager.tsx";
import { Answered, useAnswer } from "../server.tsx";
import { FoundRows } from "./found.tsx";
import { SelectionFilters, selectionInAddress, TYPING } from "./selection.tsx";

const PAGE_SIZE = 20;

const PATTERNS = [
  ["run", "Runs", "git push --force"],
  ["reads", "Reads", "*.env"],
  ["writes", "Writes", "src/**"],
  ["deletes", "Deletes", "*.sql"],
  ["host", "Contacts", "*.example.com"],
  ["tool", "Tool", "mcp__*"],
  ["rule", "Rule or pack", "no-force-push"],
] as const;

const STATES: Record<CallState, string> = {
  refused: "A rule fires",
  undecided: "Undecided",
  ran: "Ran",
  failed: "Failed",
  rejected: "Rejected",
};

function Results({ result, start }: { result: MethodResult<"find">; start: number }): VNode {
  const { total, sessions, undecided } = result;
  const isMaybe = param("show") === "maybe" && undecided > 0;
  const certainties = [
    ["sure", `Fit ${number(total)}`],
    ["maybe", `May fit ${number(undecided)}`],
  ] as const;
  return (
    <>
      <div class="toolbar">
        <p class="note" role="status">
          {total === 0
            ? "Nothing fits for certain."
            : `${count(total, "hit")} in ${count(sessions, "session")}, newest first.`}
        </p>
        {undecided > 0 && (
          <Switcher
            label="Certainty"
            choices={certainties}
            chosen={isMaybe ? "maybe" : "sure"}
            onChoose={(show) => go(changed({ show, page: undefined }))}
          />
        )}
      </div>
      <Paged
        items={isMaybe ? result.undecidedEntries : result.entries}
        total={isMaybe ? undecided : total}
        start={start}
        size={PAGE_SIZE}
      >
        {(page) => <FoundRows list="found" entries={page} />}
      </Paged>
    </>
  );
}

export function Search(): VNode {
  const patterns = Object.fromEntries(PATTERNS.map(([name]) => [name, param(name)?.trim() || undefined]));
  const states = Object.fromEntries(Object.keys(STATES).map((state) => [state, state === param("state")]));
  const last = startOf({ size: PAGE_SIZE }) + PAGE_SIZE;
  const answer = useAnswer(
    "find",
    { ...selectionInAddress(), ...patterns, ...states, text: param("q"), last },
    TYPING,
  );
  return (
    <>
      <div class="controls filters" role="search" data-waiting={answer.isWaiting}>
        <TextFilter label="Search" name="q" hint="Text in a prompt, a command or its output" />
        {PATTERNS.map(([name, label, hint]) => (
          <TextFilter label={label} name={name} hint={hint} />
        ))}
        <ChoiceFilter label="Outcome" name="state" choices={Object.entries(STATES)} />
        <SelectionFilters />
      </div>
      <Answered answer={answer}>
        {(result) => <Results result={result} start={(answer.options?.last ?? last) - PAGE_SIZE} />}
      </Answered>
    </>
  );
}
