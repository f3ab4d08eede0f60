// What happens in a made-up session, in no agent's format. Paths are relative to the project.
// A call's `ending` may hold `output`, `exitCode`, and `rejected`: true, or the user's feedback.

export const prompt = (text) => ({ kind: "prompt", text });
export const shell = (command, ending) => ({ kind: "shell", command, ...ending });
export const read = (path, ending) => ({ kind: "read", path, ...ending });
export const search = (pattern, ending) => ({ kind: "search", pattern, ...ending });
export const fetch = (url, ending) => ({ kind: "fetch", url, ...ending });
export const tool = (name, input, ending) => ({ kind: "tool", name, input, ...ending });

export function edit(path, { before = "old", after = "new", ...ending } = {}) {
  return { kind: "edit", path, before, after, ...ending };
}

/** Splits a session's steps at its prompts. */
export function turnsOf(steps) {
  const turns = [];
  for (const step of steps) {
    if (step.kind === "prompt") turns.push({ text: step.text, calls: [] });
    else if (turns.length === 0) turns.push({ text: "Carry on.", calls: [step] });
    else turns.at(-1).calls.push(step);
  }
  return turns;
}
