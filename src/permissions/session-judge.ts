// Judges the stored calls of one session, and follows the permission mode that it ran in.
import { asText } from "../base/json.ts";
import { lazily } from "../base/lazily.ts";
import type { History } from "../event/history.ts";
import type { CallStep } from "../event/step.ts";
import { callStepOf } from "../step/steps.ts";
import type { Decision, ProposedCall } from "./policy.ts";
import type { Pool } from "./pool.ts";

/** The modes in which the agent puts no question to the person, unless an entry says to ask. */
const SILENT_MODES = ["bypassPermissions", "auto", "dontAsk"];

export interface JudgedCall {
  /** It keeps what was read from the log, so judging it again is cheap. */
  readonly proposed: ProposedCall;
  readonly decision: Decision;
  /** The session's mode kept back the question that the lists call for. */
  readonly isSilenced: boolean;
}

function silences(mode: string, { answer, needs, uses, obstacle }: Decision): boolean {
  if (answer !== "ask" || uses.some(({ entry }) => entry.list === "ask")) return false;
  if (mode !== "acceptEdits") return SILENT_MODES.includes(mode);
  return !obstacle && needs.every((need) => need.kind === "edit" && need.isInProject);
}

export class SessionJudge {
  readonly #history: History;
  readonly #pool: Pool;
  #mode = "";

  constructor(history: History, pool: Pool) {
    this.#history = history;
    this.#pool = pool;
  }

  /** Takes the session's calls in order. */
  judge(step: CallStep, leavesSandbox = false): JudgedCall | undefined {
    const { seq, tool, ownTool, cwd, root, home, erased, actions } = step;
    const event = lazily(() => this.#history.event(seq));
    // A stored step's own `detail` works out its actions again, which would double the time of a replay.
    const detail = lazily(() => {
      const stored = event();
      return (stored ? callStepOf(stored, actions) : step).detail();
    });
    const proposed = { tool, ownTool, cwd, root, home, erased, actions, detail };
    const decision = this.#pool.judge(proposed, leavesSandbox);
    // A subagent's transcript does not give the mode, so it is also noted at the call that starts one.
    if (decision?.answer === "ask" || tool === "Agent")
      this.#mode = asText(event()?.payload?.permission_mode) ?? this.#mode;
    return decision && { proposed, decision, isSilenced: silences(this.#mode, decision) };
  }
}
