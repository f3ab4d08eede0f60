import * as Schema from "effect/Schema";
import { InputError } from "../../base/errors.ts";
import type { Event } from "../../event/event.schema.ts";
import type { Log } from "../../log/log.ts";
import { callStepOf } from "../../step/steps.ts";
import { TIMED_APPROVAL } from "../../store/approvals.ts";
import { writeNote } from "../../store/notes.ts";
import { chooseProject, withStore } from "../../store/projects.ts";
import { operation } from "../shared/operation.ts";
import { Text, timeAfter } from "../shared/options.ts";
import type { Approval } from "./result.schema.ts";

const ApproveOptions = Schema.Struct({
  /** By default, the latest refusal. */
  seq: Schema.optional(Schema.Int),
  /** Such as `1h`. The rules that refused the call then pass in its session for that long. */
  for: Text,
  project: Text,
});

const REFUSALS_LOOKED_AT = 100;

/** A refused agent may try the way out by itself. That try is refused too, but it is not what the person means. */
function triesWayOut(call: Event): boolean {
  return callStepOf(call).actions.some(
    ({ program, command }) => program === "hindcast" && ["approve", "pause"].includes(command?.args[0] ?? ""),
  );
}

function latestRefusal(log: Log, name: string): Event {
  for (const { seq } of log.latestRefusals(REFUSALS_LOOKED_AT)) {
    const call = log.event(seq);
    if (call && !triesWayOut(call)) return call;
  }
  throw new InputError(`hindcast has refused no call in ${name}, so there is nothing to approve.`);
}

/** Lets a refused call through once when its session makes it again, or lifts its rules there for a while. */
export const approve = operation(ApproveOptions, (options, { home, cwd }): Approval => {
  const until = options.for === undefined ? undefined : timeAfter(options.for);
  const project = chooseProject(home, cwd, options.project);
  const call = withStore(project, ({ log }) =>
    options.seq === undefined ? latestRefusal(log, project.name) : log.event(options.seq),
  );
  if (!call) throw new InputError(`There is no event ${options.seq} in the log of ${project.name}.`);
  const { given, facts } = call;
  if (call.kind !== "call" || !given || given.answer === "pass") {
    throw new InputError(
      `Event ${call.seq} is not a call that hindcast refused, so there is nothing to approve.`,
    );
  }
  const step = callStepOf(call);
  const { input, uses } = step.detail();
  const text = uses[0]?.kind === "shell" && uses.length === 1 ? uses[0].command : JSON.stringify(input);
  const rules = facts.grounds?.map(({ rule }) => rule) ?? (given.unjudged ? [] : [...given.fired]);
  const terms =
    until === undefined
      ? { inputKey: call.inputKey, payload: {} }
      : { inputKey: TIMED_APPROVAL, payload: { until, rules } };
  const { seq } = writeNote(home, project, { kind: "approval", about: call.seq, ...terms });
  const { tool, time, session } = step;
  return {
    approved: call.seq,
    seq,
    tool,
    call: text,
    fired: given.fired,
    rules,
    time,
    session: session.id,
    until,
  };
});
