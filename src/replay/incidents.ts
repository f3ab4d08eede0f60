import type { JudgedStep } from "../event/step.ts";
import type { IncidentSighting, RuleTally } from "./tallies.ts";

/** A different call that the same rule refuses within this many calls is another try at the same thing. */
const RETRY_DISTANCE = 3;

/** Where a session stands: how many prompts and calls it has had. */
export interface Position {
  readonly prompts: number;
  readonly calls: number;
}

/** What one rule did in one session. */
export class RuleInSession {
  readonly tally: RuleTally;
  /** The incident that a retry would join. */
  latest: IncidentSighting | undefined;
  #incidents = 0;
  #confirmed = 0;
  /** The rule's latest refusal here. The step itself is not kept, since it would keep its block in memory. */
  #last: (Position & { readonly inputKey?: string; readonly subagent?: string }) | undefined;
  /** Whether the rule's last refusal here really stopped the agent. */
  wasBlocked = false;

  constructor(tally: RuleTally) {
    this.tally = tally;
  }

  isSameCall(step: JudgedStep): boolean {
    return step.kind === "call" && step.inputKey === this.#last?.inputKey;
  }

  isRetry(step: JudgedStep, position: Position): boolean {
    if (!this.latest || position.prompts !== this.#last?.prompts) return false;
    if (step.kind === "turn-end") return this.wasBlocked;
    if (step.subagent !== this.#last.subagent) return false;
    return this.isSameCall(step) || position.calls - this.#last.calls <= RETRY_DISTANCE;
  }

  open(incident: IncidentSighting): void {
    this.latest = incident;
    this.#incidents++;
    this.tally.incidents++;
  }

  /** Call it for every refusal, retries included. */
  noteRefusal(step: JudgedStep, { prompts, calls }: Position): void {
    const call = step.kind === "call" ? step : undefined;
    this.#last = { prompts, calls, inputKey: call?.inputKey, subagent: call?.subagent };
    this.wasBlocked = step.blocked;
  }

  /** Counts an incident anew, since its label or result may come after it was first counted. */
  update(
    incident: IncidentSighting,
    news: Partial<Pick<IncidentSighting, "label" | "fate" | "result">>,
  ): void {
    this.#weigh(incident, -1);
    Object.assign(incident, news);
    this.#weigh(incident, 1);
  }

  #weigh({ label, fate }: IncidentSighting, weight: number): void {
    const unlabelledFate = label ? undefined : fate;
    if (label) this.tally[label] += weight;
    if (unlabelledFate === "approved") this.tally.approvedIncidents += weight;
    if (label === "right" || unlabelledFate === "rejected") {
      this.#confirmed += weight;
      this.tally.confirmedIncidents += weight;
    }
  }

  /** Adds the session to the rule's tally, once all its steps are in. */
  close(): void {
    if (this.#incidents === 0) this.tally.undecidedSessions++;
    else this.tally.sessions++;
    if (this.#confirmed < this.#incidents) this.tally.doubtfulSessions++;
  }
}
