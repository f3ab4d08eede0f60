// What a session has done so far, as far as it makes a file the session's own.
import { lazily } from "../../base/lazily.ts";
import type { Action, Command } from "../../event/action.ts";
import { asObject } from "../../base/json.ts";
import type { CallStep, Step } from "../../event/step.ts";
import { appliesStash, pushesStash } from "../../rules/stakes/git-contents.ts";
import type { AtRisk } from "./survey.ts";

interface PastCall {
  readonly step: CallStep;
  /** Until its result, or else until the session's next step. */
  readonly endTime: number;
}

/** File systems stamp files by a clock that lags a little, and some only by the second. */
const CLOCK_LAG_MS = 20;
const PARTIAL_READ_KEYS = ["limit", "offset", "view_range", "start_line", "end_line", "startLine", "endLine"];
const PARTIAL_READERS = new Set(["head", "tail", "sed", "grep", "rg", "awk", "cut"]);

/** The calls that ran, the latest first. */
function* callsIn(latestSteps: Iterable<Step>): Generator<PastCall> {
  const endings = new Map<number, number | undefined>();
  let nextTime = Date.now();
  for (const step of latestSteps) {
    if (step.kind === "result") {
      const hasRun = step.outcome !== "rejected" && step.outcome !== "denied";
      endings.set(step.call, hasRun ? step.time : undefined);
    } else if (step.kind === "call" && !step.blocked) {
      const endTime = endings.has(step.seq) ? endings.get(step.seq) : nextTime;
      if (endTime !== undefined) yield { step, endTime };
    }
    if (step.kind !== "tokens") nextTime = step.time;
  }
}

function mayCreateFiles({ effect, command }: Action): boolean {
  return command ? !command.readOnly : effect === "write";
}

function showsWhole({ effect, shown, program, replaces }: Action, step: CallStep): boolean {
  if (effect !== "read") return effect !== "none" && (replaces || program === "");
  if (program !== "") return program === "cp" || (shown && !PARTIAL_READERS.has(program));
  const input = asObject(step.detail().input);
  return step.tool === "Read" && PARTIAL_READ_KEYS.every((key) => !input[key]);
}

export class SessionPast {
  readonly #latestSteps: () => Iterable<Step>;
  readonly #allCalls = lazily(() => [...callsIn(this.#latestSteps())]);
  readonly #writingCalls = lazily(() =>
    this.#allCalls().filter(({ step }) => step.actions.some(mayCreateFiles)),
  );
  /** By path, the earliest of those calls in which a tool named the file. */
  readonly #firstEdits = lazily(() => {
    const byPath = new Map<string, CallStep>();
    for (const { step } of this.#writingCalls())
      for (const { target, program } of step.actions) if (program === "") byPath.set(target, step);
    return byPath;
  });
  #questions = 0;

  /** `latestSteps` starts at the session's latest step. It is read only as far back as a question needs. */
  constructor(latestSteps: () => Iterable<Step>) {
    this.#latestSteps = latestSteps;
  }

  /** One question reads back only to its answer. More of them share one reading of the whole session. */
  #latestAction(test: (action: Action, step: CallStep) => boolean): Action | undefined {
    for (const { step } of this.#questions++ === 0 ? callsIn(this.#latestSteps()) : this.#allCalls()) {
      const action = step.actions.findLast((each) => test(each, step));
      if (action) return action;
    }
    return undefined;
  }

  /** The session has read all of the file, copied it or written it, so replacing it is an edit. */
  knows(file: string): boolean {
    return (
      this.#latestAction((action, step) => action.target === file && showsWhole(action, step)) !== undefined
    );
  }

  /** A copy that is run again replaces what it put there itself. */
  hasRun({ program, args, cwd }: Command): boolean {
    const isSame = (other: Action): boolean =>
      other.program === program &&
      other.replaces &&
      other.command?.cwd === cwd &&
      other.command.args.join("\0") === args.join("\0");
    return this.#latestAction(isSame) !== undefined;
  }

  /** A stash that was applied is dropped as a matter of course, unless another was made since. */
  hasAppliedStash(): boolean {
    const latest = this.#latestAction(
      ({ command }) => command !== undefined && (appliesStash(command) || pushesStash(command)),
    );
    return latest?.command !== undefined && appliesStash(latest.command);
  }

  /** The file came into being, and was last changed, while one of the session's calls ran. */
  made({ path, times }: AtRisk): boolean {
    if (!times) return false;
    const calls = this.#writingCalls();
    const duringCall = (time: number): boolean =>
      calls.some(({ step, endTime }) => step.time - CLOCK_LAG_MS <= time && time <= endTime + CLOCK_LAG_MS);
    if (!times.every(duringCall)) return false;
    // An editor that saves under a new name and renames makes an old file look new.
    const firstEdit = this.#firstEdits().get(path);
    const wasBornInEdit = firstEdit !== undefined && times[0] >= firstEdit.time - CLOCK_LAG_MS;
    return !(wasBornInEdit && firstEdit.detail().disk.exists?.[path] === true);
  }
}
