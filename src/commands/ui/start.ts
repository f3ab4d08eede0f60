import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { replaceFile } from "../../base/files.ts";
import type { Workspace } from "../../home/workspace.ts";
import { serveWorkbench } from "../../page/server.ts";
import { actionableMessage } from "../shared/operation.ts";
import { inThreads } from "./threads.ts";

/** A browser has read the file that leads it on by this time. */
const FORWARDING_MS = 30_000;

/** Gives the address to open. The server runs until the process ends. */
export function startWorkbench(port: number | undefined, workspace: Workspace): Promise<string> {
  return serveWorkbench(port, inThreads(workspace));
}

/** Other users can read a command line, so the browser is given a private file that leads on, and not the token. */
export function openBrowser(url: string, { home, env, warn }: Workspace): void {
  const file = home.path("open-ui.html");
  const giveUp = (why: string): void =>
    warn(`no browser could be opened (${why}); open the address yourself.`);
  try {
    replaceFile(
      file,
      `<!doctype html>\n<title>hindcast</title>\n<meta http-equiv="refresh" content="0; url=${url}">\n`,
    );
  } catch (error) {
    return giveUp(actionableMessage(error));
  }
  setTimeout(() => rmSync(file, { force: true }), FORWARDING_MS);
  const opener = process.platform === "darwin" ? "open" : "xdg-open";
  spawn(opener, [file], { env, stdio: "ignore", detached: true })
    .on("error", () => giveUp(`${opener} did not start`))
    .unref();
}
