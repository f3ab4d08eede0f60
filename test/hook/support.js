import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { claudeSession } from "../support/claude.js";
import { launch, until } from "../support/processes.js";
import { launcherIn, residentOf } from "../support/resident.js";

export const enforced = (rule) => ({ ...rule, mode: "enforce" });
export const NO_DEPLOY = enforced({ id: "no-deploy", match: { run: "make deploy" } });
export const TESTED = enforced({ id: "tested", match: { run: "git push" }, requires: { run: "npm test" } });

let sessions = 0;
/** A shell line that Claude Code proposes in a session of its own. */
export const proposed = (cwd, line) => claudeSession(cwd, `fresh${++sessions}`).shell(line).before;

export const answersTo = (box, payloads, ...flags) =>
  box.serve(payloads, ...flags).map(({ answer }) => answer);

/** The answer in a reply to Claude Code. */
export const answerIn = ({ stdout }) =>
  stdout === "" ? "pass" : JSON.parse(stdout).hookSpecificOutput.permissionDecision;

export function repository(box, name, rules) {
  const folder = path.join(box.home, name);
  execFileSync("git", ["init", "-q", "-b", "main", folder], { env: box.env });
  if (rules) fs.writeFileSync(path.join(folder, "hindcast.yaml"), JSON.stringify(rules));
  return folder;
}

/** Sends a payload through the installed hook of the home `dir`. */
export function installedHook(box, payload, dir = box.dir) {
  const options = { cwd: box.app, env: box.env, input: JSON.stringify(payload) };
  return launch(launcherIn(dir), ["--agent", "claude"], options).done;
}

export async function startResident(box) {
  box.run(["connect", "claude", "--write", "--hooks-only"]);
  await installedHook(box, proposed(box.app, "ls"));
  return until(() => residentOf(box.dir), "the resident listens");
}
