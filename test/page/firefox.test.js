// A short run in Firefox, over WebDriver BiDi. It is skipped where there is none.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "../../scripts/chromium.js";
import { recorded, RULES } from "./history.js";
import { startUi } from "./ui.js";

const executablePath = findProgram(["firefox-esr", "firefox"]);
const PATIENCE_MS = 120_000;

test.skipIf(!executablePath)(
  "in Firefox, a rule is typed and saved, and the page opens a call",
  { timeout: 300_000 },
  async () => {
    const box = recorded();
    const { url } = await startUi(box);
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath,
      env: box.env,
      timeout: PATIENCE_MS,
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    const shows = (selector, text) =>
      page.waitForFunction(
        (where, what) => document.querySelector(where)?.textContent.includes(what),
        { polling: 200 },
        selector,
        text,
      );

    await page.goto(url.href);
    await shows("[role=status]", "refused 3 calls");
    await page.focus("[aria-label='Rule file']");
    await page.keyboard.type("use: no-sudo ");
    await shows(".read-back", "no-sudo");
    await page.click(".file-bar .primary");
    await (await page.waitForSelector("dialog[open] .primary")).click();
    await shows(".file-bar", "As on disk");
    expect(fs.readFileSync(path.join(box.app, "hindcast.yaml"), "utf8")).toBe(`use: no-sudo ${RULES}`);

    box.run(["report", "--html", "report.html"]);
    await page.goto(pathToFileURL(path.join(box.app, "report.html")).href);
    await page.click("#calls .case summary");
    await shows("#calls .timeline", "git push --force");
  },
);
