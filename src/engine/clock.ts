// Gives each action of a scope a position. `seq` cannot serve as one: imported history is not in `seq` order.
import type { Session } from "../event/step.ts";
import { PROJECT, type State } from "./state.ts";

export interface Clock {
  /** The last position given out. */
  now: number;
  /** The position of the prompt that began this turn. */
  turn: number;
  /** How many turns have begun. Unlike a position, it does not depend on which rules are in force. */
  turns: number;
  /** How often the agent was sent back in this turn. */
  sentBack: number;
}

const KEY = "clock";

export function scopeOf(owner: { readonly isProjectWide: boolean }, session: Session): string {
  return owner.isProjectWide ? PROJECT : session.key;
}

export function clockOf(state: State, scope: string): Clock {
  return (state.get(scope, KEY) as Clock | undefined) ?? { now: 0, turn: 0, turns: 0, sentBack: 0 };
}

/** Gives out `count` positions, and returns the first. */
export function takePositions(state: State, scope: string, count: number): number {
  const clock = clockOf(state, scope);
  clock.now += count;
  state.set(scope, KEY, clock);
  return clock.now - count + 1;
}

export function startTurn(state: State, scope: string): void {
  const { now, turns } = clockOf(state, scope);
  state.set(scope, KEY, { now: now + 1, turn: now + 1, turns: turns + 1, sentBack: 0 });
}

export function noteSentBack(state: State, scope: string): void {
  const clock = clockOf(state, scope);
  state.set(scope, KEY, { ...clock, sentBack: clock.sentBack + 1 });
}
