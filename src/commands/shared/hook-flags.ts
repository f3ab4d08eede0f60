import * as Flag from "effect/cli/Flag";
import { AGENTS } from "../../agents/list.ts";
import { MODES } from "../../event/vocabulary.ts";
import { optionalFlag } from "./output.ts";

const AGENT_KEYS = [...AGENTS.map(({ key }) => key), "generic"];

/** The flags that `hook` and `serve` share. */
export const deliveryFlags = {
  agent: optionalFlag(
    Flag.Literals("agent", AGENT_KEYS),
    "Whose hook this is; by default told from the payload",
  ),
  mode: optionalFlag(Flag.Literals("mode", MODES), "Use this mode in place of the project's and the user's"),
};
