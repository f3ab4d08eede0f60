import { progressBar } from "../../view/progress.ts";

/** Draws a bar for work that is counted in bytes, if stderr is a terminal. */
export function progressInBytes(verb: string): (bytesDone: number, bytes: number) => void {
  return (bytesDone, bytes) => {
    if (process.stderr.isTTY) process.stderr.write(progressBar(verb, bytesDone / 1e6, bytes / 1e6, "MB"));
  };
}
