// Opens pages in the Chromium that is installed. Where there is none, only CI fails.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { findChromium, launchChromium } from "../../scripts/chromium.js";

const isSkipped = !findChromium() && !process.env.CI;
if (isSkipped) console.warn("The page's browser tests are skipped: there is no Chromium on the PATH.");

let browser;

/** `describe`, with a browser running for its tests. */
export function inBrowser(name, tests) {
  describe.skipIf(isSkipped)(name, () => {
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());
    tests();
  });
}

/** Runs a command with `--html` and opens the page. Any error, dialog or request on it fails the test. */
export async function openPage(box, args, contextOptions = {}) {
  const file = path.join(fs.mkdtempSync(path.join(box.home, "page-")), "report.html");
  const { status, stderr } = box.run([...args, "--html", file]);
  expect(status, stderr).toBe(0);
  const url = pathToFileURL(file).href;
  const context = await browser.newContext(contextOptions);
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("dialog", (dialog) => (troubles.push(dialog.message()), dialog.dismiss()));
  page.on("request", (request) => request.url() !== url && troubles.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(troubles).toEqual([]);
  });
  await page.goto(url);
  return { page, file, troubles };
}

/** Opens a row, and waits for what is built inside it. */
export async function open(row) {
  await row.locator("> summary").click();
  await row.locator("> .inside > *").first().waitFor();
  return row;
}

/** The values of one large figure. */
export function figure(page, title) {
  return page
    .locator(".figures > div", { has: page.getByText(title, { exact: true }) })
    .locator("dd")
    .allInnerTexts();
}

export function listed(page) {
  return page.locator("#calls .case > summary > code").allTextContents();
}
