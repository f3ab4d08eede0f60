// Retakes docs/images/report.png from the demo history. Build first.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.js";

const WIDTH = 1088;
const RULES_SHOWN = 6;

const repository = path.resolve(import.meta.dirname, "..");
const home = fs.mkdtempSync(path.join(os.tmpdir(), "hindcast-screenshot-"));
const file = path.join(home, "report.html");
const browser = await launchChromium();
try {
  const args = ["demo", "--html", file];
  execFileSync(process.execPath, [path.join(repository, "dist/hindcast.js"), ...args], {
    cwd: home,
    env: { HOME: home, TZ: "UTC" },
  });
  const context = await browser.newContext({
    viewport: { width: WIDTH, height: 1200 },
    deviceScaleFactor: 1.5,
  });
  const page = await context.newPage();
  await page.goto(pathToFileURL(file).href);
  const last = await page
    .locator(".rule")
    .nth(RULES_SHOWN - 1)
    .boundingBox();
  await page.screenshot({
    path: path.join(repository, "docs/images/report.png"),
    clip: { x: 0, y: 0, width: WIDTH, height: last.y + last.height },
  });
} finally {
  await browser.close();
  fs.rmSync(home, { recursive: true, force: true });
}
