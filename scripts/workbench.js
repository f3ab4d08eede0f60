import { createInterface } from "node:readline";

/** The first line that a `hindcast ui` process prints. */
export async function addressOf(child) {
  for await (const line of createInterface(child.stdout)) return line;
  throw new Error("hindcast ui ended before it printed its address.");
}

export const UI_ARGS = ["ui", "--no-open", "--port", "0"];
