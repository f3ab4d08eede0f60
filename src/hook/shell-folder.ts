// The folder of a shell that outlives its calls, kept in a small file beside the session's pin.
// Each call stores the folder among its facts, so replay needs no such file.
import { existsSync } from "node:fs";
import type { Agent, Reading } from "../agents/agent.ts";
import { folderLeftBy, lastingLineOf } from "../agents/shared/shell-folder.ts";
import { readRecord, replaceFile } from "../base/files.ts";
import { asText } from "../base/json.ts";
import { isWithin } from "../base/path.ts";
import { isKnown } from "../event/partial-text.ts";
import { concealed } from "../home/concealed.ts";
import { shortDigest, type Home } from "../home/home.ts";
import type { Incoming } from "../prepare/arrival.ts";

type Place = Incoming["place"];

/** The place of a call, given where its shell is. A result notes where its line has left the shell. */
export function followShell(home: Home, agent: Agent, reading: Reading, reported: Place): Place {
  const { kind, session, subagent = "", ending } = reading;
  const line = session !== undefined && lastingLineOf(agent, reading);
  if (!line) return reported;
  const file = home.path("sessions", `${shortDigest(`${agent.key}:${session}:${subagent}`)}.shell`);
  try {
    const cwd = asText(readRecord(file).cwd) ?? reported.cwd;
    const left = kind === "result" ? folderLeftBy(line, ending, { ...reported, cwd }) : undefined;
    // A `cd` to a folder that does not exist has failed, and the shell is where it was.
    if (left && left !== cwd && (!isKnown(left) || existsSync(left))) {
      replaceFile(file, JSON.stringify({ cwd: concealed(home, left) }));
    }
    const hasLeftProject = cwd !== reported.cwd && !isWithin(reported.root ?? "", cwd ?? "");
    return { ...reported, cwd, branch: hasLeftProject ? undefined : reported.branch };
  } catch {
    // A fault in this small file must not cost the event.
    return reported;
  }
}
