// Plays typed steps as if Claude Code had sent them to the hook. Nothing is run, and nothing is stored.
import { posix } from "node:path";
import { claude } from "../../agents/claude/index.ts";
import { advance, decide, evolve } from "../../engine/engine.ts";
import { reasoningFor, type RuleReasoning } from "../../engine/reasoning.ts";
import { memoryState } from "../../engine/state.ts";
import type { Event, Facts } from "../../event/event.schema.ts";
import type { JsonObject } from "../../base/json.ts";
import { sessionOf, type CallStep, type Step, type TurnEndStep } from "../../event/step.ts";
import type { Verdict } from "../../event/verdict.ts";
import type { Mode } from "../../event/vocabulary.ts";
import { arrivalOf, withStakes } from "../../prepare/arrival.ts";
import { Preparer } from "../../prepare/prepare.ts";
import type { RuleSet } from "../../rules/rule-set.ts";
import type { TypedCall, TypedStep } from "../../rules/typed-steps.ts";
import { stepsOfEvent } from "../../step/steps.ts";
import { imaginedStakes } from "./imagined-stakes.ts";

export interface Stage {
  readonly cwd: string;
  readonly root: string;
  readonly home: string;
  readonly branch: string | undefined;
  /** Whether the files on disk count. If not, only the paths that an `exists:` step names exist. */
  readonly usesDisk: boolean;
  readonly mode: Mode;
  /** The user's redaction patterns. */
  readonly patterns: readonly string[];
  /** The key under which the rules were redacted. */
  readonly key: Buffer;
}

export interface Played {
  /** Its `seq` is its place among the typed steps, from 1. */
  readonly step: Step | undefined;
  readonly verdict?: Verdict;
  readonly reasoning?: readonly RuleReasoning[];
}

class Rehearsal {
  readonly #rules: RuleSet;
  readonly #stage: Stage;
  readonly #preparer: Preparer;
  readonly #state = memoryState();
  readonly #existing = new Set<string>();
  readonly #unsaved = new Set<string>();
  /** The latest first. */
  readonly #steps: Step[] = [];
  #session = "check";
  #branch: string | undefined;
  #subagent: JsonObject = {};
  #time = 0;

  constructor(rules: RuleSet, stage: Stage) {
    this.#rules = rules;
    this.#stage = stage;
    this.#branch = stage.branch;
    this.#preparer = new Preparer(stage.key, stage.patterns);
  }

  play(typed: TypedStep, seq: number): Played {
    switch (typed.kind) {
      case "call":
        return this.#call(typed, seq);
      case "end":
        return this.#judge(this.#stepOf(seq, "Stop", {}) as TurnEndStep);
      case "prompt":
        return this.#take(this.#stepOf(seq, "UserPromptSubmit", { prompt: typed.text }));
      case "tokens": {
        const tokens = { input: typed.amount, output: 0, cacheRead: 0, cacheWrite: 0 };
        return this.#take({
          kind: "tokens",
          seq,
          time: this.#time,
          session: sessionOf(claude.key, this.#session),
          tokens,
        });
      }
      default:
        this.#setScene(typed);
        return { step: undefined };
    }
  }

  #setScene(typed: Exclude<TypedStep, { kind: "call" | "end" }>): void {
    const { cwd, home } = this.#stage;
    if ("amount" in typed) this.#time += typed.amount;
    else if (typed.kind === "branch") this.#branch = typed.text;
    else if (typed.kind === "session") this.#session = typed.text;
    else if (typed.kind === "subagent")
      this.#subagent = typed.text ? { agent_id: typed.text, agent_type: typed.text } : {};
    else if (typed.kind === "exists" || typed.kind === "unsaved") {
      const path = typed.text.replace(/^~(?=\/|$)/, () => home);
      this.#existing.add(posix.resolve(cwd, path));
      if (typed.kind === "unsaved") this.#unsaved.add(posix.resolve(cwd, path));
    }
  }

  #take(step: Step | undefined): Played {
    if (step) advance(this.#rules, this.#state, step);
    return { step };
  }

  /** A question counts as answered with yes, unless the step says `rejected:`. */
  #judge(proposed: CallStep | TurnEndStep): Played {
    const verdict = decide(this.#rules, this.#state, proposed);
    const reasoning = reasoningFor(this.#rules, this.#state, proposed);
    const step = { ...proposed, blocked: verdict.answer === "deny" };
    evolve(this.#rules, this.#state, step, verdict);
    return { step, verdict, reasoning };
  }

  #call({ tool, input, outcome, output }: TypedCall, seq: number): Played {
    const fields = { tool_name: tool, tool_input: input, ...this.#subagent };
    const played = this.#judge(this.#stepOf(seq, "PreToolUse", fields) as CallStep);
    if (outcome) {
      this.#take(
        this.#stepOf(seq, "PostToolUse", { ...fields, tool_response: output }, { about: seq, outcome }),
      );
    }
    return played;
  }

  #existence(found: Facts["exists"] = {}): Facts["exists"] {
    const { usesDisk } = this.#stage;
    return Object.fromEntries(
      Object.entries(found).map(([path, isOnDisk]) => [
        path,
        this.#existing.has(path) || (usesDisk && isOnDisk),
      ]),
    );
  }

  #stepOf(seq: number, hook: string, fields: JsonObject, more?: Partial<Event>): Step | undefined {
    const { cwd, root, home, mode } = this.#stage;
    const session = this.#session;
    const payload = { hook_event_name: hook, session_id: session, cwd, ...fields };
    const place = { cwd, root, home, branch: this.#branch };
    const incoming = { agent: claude, payload, reading: claude.read(payload), session, parent: undefined };
    const arrival = arrivalOf({ ...incoming, place, mode, delivery: "" }, this.#preparer);
    const { draft, actions = [] } = withStakes(arrival, () => this.#steps);
    const call = { tool: String(fields.tool_name), root, home, actions };
    const stakes = imaginedStakes(call, this.#unsaved, this.#stage.usesDisk ? draft.facts.stakes : undefined);
    const facts = { ...draft.facts, exists: this.#existence(draft.facts.exists), stakes };
    const event = { ...draft, seq, hash: "", time: this.#time, facts, ...more };
    const steps = stepsOfEvent(event, arrival.actions);
    this.#steps.unshift(...steps);
    return steps[0];
  }
}

/** One entry for each typed step. */
export function rehearse(rules: RuleSet, typed: readonly TypedStep[], stage: Stage): Played[] {
  const rehearsal = new Rehearsal(rules, stage);
  return typed.map((step, index) => rehearsal.play(step, index + 1));
}
