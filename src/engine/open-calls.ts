// The calls that some counter is waiting on the result of.
import type { Truth } from "../rules/truth.ts";
import type { State } from "./state.ts";

export interface OpenClaim {
  readonly counter: string;
  readonly at: number;
  readonly keys: readonly string[];
  readonly truth: Truth;
  readonly truthIfSecret: Truth;
  /** The call's success would prove this action's. */
  readonly decidesStatus: boolean;
}

export interface AwaitedCall {
  readonly seq: number;
  readonly time: number;
  /** Those of its input, which its result repeats. */
  readonly secrets: readonly string[];
  readonly claims: readonly OpenClaim[];
}

/** Most results follow their call at once, so the latest calls share one value. Older ones get their own. */
interface OpenCalls {
  readonly latest: AwaitedCall[];
  older: number;
}

const KEY = "open";
const MAX_LATEST = 16;

export function putOpenCall(state: State, scope: string, call: AwaitedCall): void {
  const open = (state.get(scope, KEY) as OpenCalls | undefined) ?? { latest: [], older: 0 };
  const oldest = open.latest.push(call) > MAX_LATEST ? open.latest.shift() : undefined;
  if (oldest) {
    state.set(scope, `${KEY} ${oldest.seq}`, oldest);
    open.older++;
  }
  state.set(scope, KEY, open);
}

export function takeOpenCall(state: State, scope: string, seq: number): AwaitedCall | undefined {
  const open = state.get(scope, KEY) as OpenCalls | undefined;
  if (!open) return undefined;
  const { latest } = open;
  let at = latest.length - 1;
  while (at >= 0 && latest[at]?.seq !== seq) at--;
  let call: AwaitedCall | undefined;
  if (at >= 0) call = at === latest.length - 1 ? latest.pop() : latest.splice(at, 1)[0];
  else if (open.older > 0 && (call = state.get(scope, `${KEY} ${seq}`) as AwaitedCall | undefined)) {
    state.set(scope, `${KEY} ${seq}`, undefined);
    open.older--;
  }
  if (call) state.set(scope, KEY, open);
  return call;
}
