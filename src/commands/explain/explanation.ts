import { reasoningFor, type RuleReasoning } from "../../engine/reasoning.ts";
import type { Action, Command } from "../../event/action.ts";
import { InputError } from "../../base/errors.ts";
import type { Event } from "../../event/event.schema.ts";
import type { History } from "../../event/history.ts";
import { stringsIn } from "../../base/json.ts";
import { showPartial } from "../../event/partial-text.ts";
import { sessionOf, type CallStep, type ResultStep } from "../../event/step.ts";
import type { RuleSet } from "../../rules/compile.ts";
import { contentsOf } from "../../step/reading.ts";
import { deedOf, focusOf, stepText, targetText } from "../../step/call-text.ts";
import { exampleOf, witnessOf } from "../../replay/examples.ts";
import type { ExplainedAction, ExplainedRule, Explanation } from "./result.schema.ts";
import {
  endingsOf,
  replaySession,
  sessionSubject,
  type SessionSubject,
} from "../../replay/session-replay.ts";
import { endingOf, isMomentStep, type Moment } from "../../replay/timeline.ts";

/** A result, a label or an approval leads to its call. */
function eventToExplain(history: History, seq: number): Event {
  const event = history.event(seq);
  if (!event)
    throw new InputError(
      `There is no event ${seq} in ${history.name}; \`hindcast review\` numbers its calls.`,
    );
  const call = event.kind !== "call" && event.about !== undefined ? history.event(event.about) : undefined;
  return call ?? event;
}

function stepToExplain({ history, steps }: SessionSubject, event: Event): Moment["step"] {
  const own = steps.filter(isMomentStep);
  // An imported call gives way to the hook's own record of it.
  const step =
    own.find(({ seq }) => seq === event.seq) ??
    own.find(({ seq }) => event.kind === "call" && history.event(seq)?.about === event.seq);
  if (step) return step;
  throw new InputError(
    `Event ${event.seq} is of the kind "${event.kind}", which no rule judges; \`hindcast review\` numbers the calls.`,
  );
}

function commandText({ program, args, options }: Command): string {
  const flags = options.map(
    ({ name, value }) => `${name.length > 1 ? "--" : "-"}${name}${value === undefined ? "" : `=${value}`}`,
  );
  return showPartial([program, ...args, ...flags].join(" "));
}

export function explainedAction(action: Action, step: CallStep): ExplainedAction {
  const { program, command, effect, recursive } = action;
  return {
    program: showPartial(program),
    command: command && commandText(command),
    via: command?.via.map(showPartial) ?? [],
    effect,
    target: targetText(action, step),
    recursive,
    deed: deedOf(action, step),
  };
}

function callFields(step: CallStep, actionIndex: number | undefined): Partial<Explanation> {
  const { subagent, cwd, branch, ownTool } = step;
  const { text } = stepText(step);
  const action = step.actions[actionIndex ?? -1];
  return {
    text,
    focus: action && focusOf(text, step, action),
    subagent,
    cwd,
    branch,
    ownTool,
    input: step.detail().input,
    actions: step.actions.map((each) => explainedAction(each, step)),
  };
}

function reasoningAt(subject: SessionSubject, seq: number): ExplainedRule[] {
  const { history, rules } = subject;
  let reasoning: RuleReasoning[] = [];
  replaySession(subject, {
    before(step, state) {
      if (step.seq !== seq || (step.kind !== "call" && step.kind !== "turn-end")) return;
      reasoning = reasoningFor(rules, state, step);
    },
  });
  return rules.rules.flatMap(({ id, index, action, why, fix }) => {
    const found = reasoning[index];
    if (!found) return [];
    const { status, reason, actionIndex, witness } = found;
    return {
      id,
      action,
      status,
      reason,
      why,
      fix,
      actionIndex,
      witness: witness && witnessOf(history, witness),
    };
  });
}

function outputOf(history: History, result: ResultStep | undefined): string | undefined {
  const event = result && history.event(result.seq);
  return (event && stringsIn(contentsOf(event).output).filter(Boolean).join("\n")) || undefined;
}

function givenOf({ given, mode, facts }: Event): Explanation["given"] {
  return (
    given && { answer: given.answer, mode, blocked: given.blocked, fired: given.fired, reason: facts.reason }
  );
}

export function explainStep(history: History, ruleSet: RuleSet, seq: number): Explanation {
  const named = eventToExplain(history, seq);
  const subject = sessionSubject(history, ruleSet, sessionOf(named.agent, named.session));
  const step = stepToExplain(subject, named);
  const event = history.event(step.seq) ?? named;
  const rules = reasoningAt(subject, step.seq);
  const fired = rules.filter((rule) => rule.status === "fired");
  const ending = endingsOf(subject.steps).get(step.seq);
  return {
    ...exampleOf(history, step),
    kind: step.kind,
    source: event.source,
    actions: [],
    ...(step.kind === "call" ? callFields(step, fired[0]?.actionIndex) : stepText(step)),
    given: givenOf(event),
    ...endingOf(history, ending),
    output: outputOf(history, ending?.result),
    label: history.labels().get(step.seq)?.judgement,
    fired: fired.map((rule) => rule.id),
    rules,
  };
}
