import { AGENTS } from "../../agents/list.ts";
import { MODES } from "../../event/vocabulary.ts";
import { choiceFlag, switchFlag } from "./flags.ts";

/** The flags that `hook` and `serve` share. */
export const deliveryFlags = {
  agent: choiceFlag(
    "agent",
    [...AGENTS.map(({ key }) => key), "generic"],
    "Whose hook this is; by default told from the payload",
  ),
  mode: choiceFlag("mode", MODES, "Use this mode in place of the project's and the user's"),
  observe: switchFlag("observe", "Same as --mode observe"),
  enforce: switchFlag("enforce", "Same as --mode enforce"),
  off: switchFlag("off", "Same as --mode off"),
};
