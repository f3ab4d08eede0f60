import * as Schema from "effect/Schema";
import { AGENTS } from "../../agents/list.ts";
import type { Workspace } from "../../home/workspace.ts";
import { openRecorder, type LiveRecorder } from "../../hook/embedded.ts";
import { HindcastError } from "../shared/effects.ts";
import { actionableMessage, decodeOptions } from "../shared/operation.ts";
import { AnyMode } from "../shared/options.ts";

const RecorderOptions = Schema.Struct({
  agent: Schema.optional(Schema.Literals([...AGENTS.map(({ key }) => key), "generic"])),
  mode: AnyMode,
});

/** The library's `openRecorder`. It is the one method that returns at once, so it throws where the others reject. */
export function openCheckedRecorder(options: unknown, workspace: Workspace): LiveRecorder {
  try {
    return openRecorder(workspace, decodeOptions(RecorderOptions, options));
  } catch (error) {
    throw new HindcastError({ message: actionableMessage(error) });
  }
}
