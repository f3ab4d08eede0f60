// Made-up histories with habits planted among calls that follow no order.
import path from "node:path";
import { expect } from "vitest";
import { seededRandom } from "../../scripts/history/random.js";
import { edit, prompt, read, search, shell } from "../../scripts/history/steps.js";
import { writeHistory } from "../../scripts/history/write.js";
import { sandbox } from "../support/sandbox.js";

const FILES = ["src/a.zz", "src/b.zz", "src/deep/c.zz", "src/deep/d.zz"];
const ASIDES = ["ls src", "git status", "git diff", "wibble scan", "wobble index", "cat README.md"];

export function change(random) {
  return edit(random.pick(FILES));
}

export function noise(random, most = 4) {
  const choices = [() => read(random.pick(FILES)), () => search("name"), () => shell(random.pick(ASIDES))];
  return Array.from({ length: random.between(1, most) }, () => random.pick(choices)());
}

/** `stepsOf(random, index)` gives what is planted in each session. */
export function sessions(count, stepsOf, { seed = 1, agent } = {}) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, index) => ({
    agent,
    steps: [prompt("Go on."), ...noise(random), ...stepsOf(random, index), ...noise(random)],
  }));
}

/** The same calls in each session, in a random order. */
export function shuffled(history, seed) {
  const random = seededRandom(seed);
  return history.map((session) => ({
    ...session,
    steps: [prompt("Go on."), ...random.shuffled(session.steps.filter(({ kind }) => kind !== "prompt"))],
  }));
}

/** A sandbox whose project has this history. */
export function imported(history, options) {
  const box = sandbox(options);
  const folder = path.join(box.home, "transcripts");
  writeHistory(folder, history, { root: box.app });
  expect(box.run(["import", folder]).status).toBe(0);
  return box;
}

/** Writes each history as a project of its own, and returns the folder for `--from`. */
export function asProjects(box, histories) {
  const folder = path.join(box.home, "projects");
  for (const [index, history] of histories.entries()) {
    writeHistory(folder, history, { root: `/home/dev/project${index}`, seed: index + 1 });
  }
  return folder;
}

export function ofKind({ suggestions }, kind) {
  return suggestions.filter((suggestion) => suggestion.kind === kind);
}
