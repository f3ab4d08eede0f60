import path from "node:path";
import { writeHistory } from "../../scripts/history/write.js";
import { sandbox } from "../support/sandbox.js";

export const FORCE = "git push --force origin topic";

export const noForce = { id: "no-force", match: { run: "git push --force" } };
export const noPublish = { id: "no-publish", match: { run: "npm publish" } };
export const testedPushes = {
  id: "tested-pushes",
  match: { run: "git push" },
  requires: { run: "npm test" },
};

/** A sandbox whose project has these rules. */
export function withRules(...rules) {
  return sandbox({ rules: { rules }, env: { TZ: "UTC" } });
}

/** Writes made-up sessions as transcripts of the project in `root`, and returns their folder. */
export function transcripts(box, sessions, { root = box.app, seed = 1 } = {}) {
  const folder = path.join(box.home, `transcripts-${seed}`);
  writeHistory(folder, sessions, { root, seed });
  return folder;
}

export function imported(box, sessions, options) {
  return box.json("import", transcripts(box, sessions, options));
}

export function ruleOf(result, id) {
  return result.rules.find((rule) => rule.id === id);
}

export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function widestLine(text) {
  return text.split("\n").reduce((widest, line) => Math.max(widest, [...line].length), 0);
}

/** A view as one line, so that a test does not depend on where it wraps. */
export function unwrapped(text) {
  return text.replace(/\s+/g, " ");
}

/** Collects a running program's output. Use it with `expect.poll`. */
export function outputOf({ stdout, stderr }) {
  let text = "";
  for (const stream of [stdout, stderr]) stream?.on("data", (chunk) => (text += chunk));
  return () => text;
}

export const PATIENTLY = { timeout: 30_000, interval: 100 };
