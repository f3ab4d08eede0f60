// Opens pages in the Chromium that is installed. Where there is none, only CI fails.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { findChromium, launchChromium } from "../../scripts/chromium.js";
import { startUi } from "./ui.js";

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

/** Any error or dialog on the page fails the test, and so does a request for anything that is not its own. */
async function visit(url, isOwn, contextOptions) {
  const context = await browser.newContext(contextOptions);
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("dialog", (dialog) => (troubles.push(dialog.message()), dialog.dismiss()));
  page.on("request", (request) => isOwn(request.url()) || troubles.push(request.url()));
  onTestFinished(async () => {
    const seen = [...troubles];
    await context.close();
    expect(seen).toEqual([]);
  });
  await page.goto(url);
  return { page, troubles };
}

/** Runs a command with `--html` and opens the page. */
export async function openPage(box, args, contextOptions = {}) {
  const file = path.join(fs.mkdtempSync(path.join(box.home, "page-")), "report.html");
  const { status, stderr } = box.run([...args, "--html", file]);
  expect(status, stderr).toBe(0);
  const url = pathToFileURL(file).href;
  return { ...(await visit(url, (asked) => asked.split("#")[0] === url, contextOptions)), file };
}

export async function openWorkbench(box, contextOptions = {}) {
  const { url } = await startUi(box);
  return visit(url.href, (asked) => asked.startsWith(`${url.origin}/`), contextOptions);
}

/** What axe finds wrong with the page as it stands. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })");
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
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
