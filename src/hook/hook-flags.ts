import { agentByKey } from "../agents/list.ts";
import { MODES } from "../event/vocabulary.ts";
import { parseMode } from "../home/settings.ts";
import type { Delivery } from "./payload.ts";

interface HookFlags extends Pick<Delivery, "agent" | "mode" | "entry" | "id"> {
  readonly dir?: string | undefined;
  readonly probe?: boolean | undefined;
  readonly startResident?: boolean | undefined;
}

const VALUE_FLAGS = ["--agent", "--mode", "--entry", "--delivery", "--dir"];
const SWITCHES = ["--probe", "--start-resident"];

/**
 * A hook cannot stop at a wrong flag, since exit code 2 would refuse the agent's call.
 * So this reads what it can, and names the first thing that it could not. Of several modes, the last counts.
 */
export function readHookFlags(args: readonly string[]): { flags: HookFlags; problem: string | undefined } {
  const values = new Map<string, string>();
  let problem: string | undefined;
  for (let at = 0; at < args.length; at++) {
    const [name = "", ...attached] = (args[at] ?? "").split("=");
    if (VALUE_FLAGS.includes(name))
      values.set(name, attached.length > 0 ? attached.join("=") : (args[++at] ?? ""));
    else if (MODES.some((mode) => name === `--${mode}`)) values.set("--mode", name.slice(2));
    else if (!SWITCHES.includes(name)) problem ??= `${name} is not a flag of hook`;
  }
  const modeText = values.get("--mode");
  const mode = modeText === undefined ? undefined : parseMode(modeText);
  if (modeText !== undefined && !mode) problem ??= `"${modeText}" is not a mode`;
  const agent = values.get("--agent")?.toLowerCase();
  if (agent !== undefined && !agentByKey(agent)) problem ??= `"${agent}" is not an agent's key`;
  const flags = {
    agent,
    mode,
    entry: values.get("--entry"),
    id: values.get("--delivery"),
    dir: values.get("--dir"),
    probe: args.includes("--probe"),
    startResident: args.includes("--start-resident"),
  };
  return { flags, problem };
}
