import * as Schema from "effect/Schema";
import { writeNote } from "../../store/notes.ts";
import { callStepOf } from "../../step/steps.ts";
import type { Approval } from "./result.schema.ts";
import { chooseProject, withStore } from "../../store/projects.ts";
import { InputError } from "../../base/errors.ts";
import { operation } from "../shared/operation.ts";
import { Text } from "../shared/options.ts";

const ApproveOptions = Schema.Struct({ seq: Schema.Int, project: Text });

/** Lets a refused call through once, when its session makes it again. */
export const approve = operation(ApproveOptions, (options, { home, cwd }): Approval => {
  const project = chooseProject(home, cwd, options.project);
  const call = withStore(project, (store) => store.log.event(options.seq));
  if (!call) throw new InputError(`There is no event ${options.seq} in the log of ${project.name}.`);
  if (call.kind !== "call" || !call.given?.blocked) {
    throw new InputError(
      `Event ${call.seq} is not a call that hindcast refused, so there is nothing to approve.`,
    );
  }
  const step = callStepOf(call);
  const { input, uses } = step.detail();
  const text = uses[0]?.kind === "shell" && uses.length === 1 ? uses[0].command : JSON.stringify(input);
  const { seq } = writeNote(home, project, {
    kind: "approval",
    about: call.seq,
    inputKey: call.inputKey,
    payload: {},
  });
  return { approved: call.seq, seq, tool: step.tool, call: text, fired: call.given.fired };
});
