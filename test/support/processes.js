import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

/** Starts a program with `input` on its stdin. `done` gives what it printed and how it ended. */
export function launch(command, args, { input = "", ...options }) {
  const child = spawn(command, args, options);
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) child[name].on("data", (chunk) => (output[name] += chunk));
  child.stdin.on("error", () => {}).end(input);
  const done = new Promise((resolve) =>
    child.on("close", (status, signal) => resolve({ ...output, status, signal })),
  );
  return { child, done };
}

export async function until(condition, what) {
  for (let tries = 0; tries < 3000; tries++) {
    const result = await condition();
    if (result) return result;
    await sleep(10);
  }
  throw new Error(`gave up waiting until ${what}`);
}

/** A seeded source of numbers from 0 up to 1. */
export function seededRandom(seed) {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
