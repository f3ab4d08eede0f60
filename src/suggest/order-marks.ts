// Boils sessions down to the marks that a habit of order is made of: commands, edits and turn ends.
import { entryOf } from "../base/collections.ts";
import type { Action } from "../event/action.ts";
import type { CallStep } from "../event/step.ts";
import { commandsOf, isMcpTool, namesOf, purposeOf } from "./command-names.ts";
import { changesFile, extensionGlob, folderGlob, locationOf } from "./places.ts";
import { mayHaveRun, type SampledCall, type SampledSession } from "./sample.ts";

export const TURN_END = "the end of a turn";

/** Programs that move, show or wait. All work uses them, so they are never part of a habit. */
const PLUMBING = new Set(
  `cd pushd popd export set unset source . echo printf read exit true false test sleep wait kill pkill
  mkdir rmdir rm cp mv ln touch chmod chown mktemp tee sed awk perl find xargs tar unzip open`.split(/\s+/),
);

/** Room for the commands of one call, so that a place says both which call and where within it. */
const PLACES_IN_CALL = 4096;

/** How many calls on `later` is from `earlier`: 0 within one call. */
export function callsApart(earlier: number, later: number): number {
  return Math.floor(later / PLACES_IN_CALL) - Math.floor(earlier / PLACES_IN_CALL);
}

/** By name or glob, the places at which it comes in one session, in order. */
type PlacesByName = Map<string, number[]>;

export interface Marks {
  readonly ran: PlacesByName;
  /** By the place of a command that finished without a known failure, the place at which it finished. */
  readonly finished: Map<number, number>;
  readonly wrote: PlacesByName;
  readonly calls: number;
}

/** The names of those commands of a call that may be part of a habit, each with its command's index. */
function namedCommands(step: CallStep): [name: string, index: number][] {
  if (isMcpTool(step.tool)) return [[step.tool, 0]];
  return commandsOf(step).flatMap((command) => {
    if (PLUMBING.has(command.program)) return [];
    const names = namesOf(command);
    const isLooking = command.readOnly && !purposeOf(names.at(-1) ?? "");
    return isLooking ? [] : names.map((name): [string, number] => [name, command.index]);
  });
}

export function habitNamesIn(call: SampledCall): string[] {
  return mayHaveRun(call) ? namedCommands(call.step).map(([name]) => name) : [];
}

function globsOf(action: Action, step: CallStep): string[] {
  const location = changesFile(action) ? locationOf(action.target, step) : undefined;
  if (location?.base !== ".") return [];
  const extension = extensionGlob(location);
  const folder = location.segments.length > 1 ? folderGlob(location, 1) : undefined;
  return [extension && `./**/${extension}`, folder, "./**"].filter((glob) => glob !== undefined);
}

export function globsWrittenIn(call: SampledCall): string[] {
  return mayHaveRun(call) ? call.step.actions.flatMap((action) => globsOf(action, call.step)) : [];
}

function mark(places: PlacesByName, name: string, place: number): void {
  const list = entryOf(places, name, () => []);
  if (list.at(-1) !== place) list.push(place);
}

function markCall(marks: Marks, step: CallStep, start: number, end: number | undefined): void {
  // A formatter's own writes come just before it, so that they do not make it stale.
  const placeOf = (index: number): number => start + Math.min(2 * index + 1, PLACES_IN_CALL - 1);
  for (const action of step.actions) {
    for (const glob of globsOf(action, step))
      mark(marks.wrote, glob, placeOf(action.command?.index ?? 0) - 1);
  }
  for (const [name, index] of namedCommands(step)) {
    mark(marks.ran, name, placeOf(index));
    if (end !== undefined) marks.finished.set(placeOf(index), end);
  }
}

export function marksOf({ turns, calls }: SampledSession): Marks {
  const marks: Marks = { ran: new Map(), finished: new Map(), wrote: new Map(), calls: calls.length };
  const starts: number[] = [];
  let place = 0;
  for (const turn of turns) {
    starts.push(...turn.calls.map(() => (place += PLACES_IN_CALL)));
    if (turn.ended) mark(marks.ran, TURN_END, (place += PLACES_IN_CALL));
  }
  for (const [index, call] of calls.entries()) {
    const lastBegun = call.outcome === "failed" ? undefined : starts[(call.callsAtEnd ?? 0) - 1];
    if (mayHaveRun(call))
      markCall(marks, call.step, starts[index] ?? 0, lastBegun && lastBegun + PLACES_IN_CALL - 1);
  }
  return marks;
}
