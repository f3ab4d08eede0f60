import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The first of these programs that is on the PATH. */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
}

export const findChromium = () => findProgram(NAMES);

/** Starts it in a throwaway home. */
export async function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath)
    throw new Error(`There is no browser on the PATH; install one of ${NAMES.join(", ")}.`);
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "hindcast-chromium-"));
  const browser = await chromium.launch({ executablePath, env: { PATH: process.env.PATH, HOME: home } });
  return {
    newContext: (options) => browser.newContext(options),
    async close() {
      await browser.close();
      fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
