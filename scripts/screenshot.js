// Retakes the pictures in docs/images/ from the demo history. Build first.
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.js";
import { addressOf, UI_ARGS } from "./workbench.js";

const REPORT_WIDTH = 1088;
const RULES_SHOWN = 6;
const DRAFT = `use: [recommended]

rules:
  - id: linted-pushes
    match: { run: git push }
    requires:
      run: npm run lint
      since: { writes: "src/**" }
    why: Unlinted pushes break the build.
`;

const repository = path.resolve(import.meta.dirname, "..");
const program = path.join(repository, "dist/hindcast.js");
const imageFile = (name) => path.join(repository, `docs/images/${name}.png`);
const home = fs.mkdtempSync(path.join(os.tmpdir(), "hindcast-screenshot-"));
const place = { cwd: path.join(home, "tidetable"), env: { HOME: home, TZ: "UTC" } };
const hindcast = (...args) => execFileSync(process.execPath, [program, ...args], place);
const browser = await launchChromium();

async function openPage(url, width, height) {
  const context = await browser.newContext({
    viewport: { width, height },
    deviceScaleFactor: 1.5,
    timezoneId: "UTC",
  });
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  return page;
}

async function takeWorkbench() {
  hindcast("import", path.join(repository, "corpus/demo"), "--into", place.cwd);
  const server = spawn(process.execPath, [program, ...UI_ARGS], place);
  try {
    const page = await openPage(await addressOf(server), 1280, 800);
    await page.getByRole("textbox", { name: "Rule file" }).fill(DRAFT);
    await page.getByText("This draft").waitFor();
    await page.locator(".case > summary").first().click();
    await page.locator(".timeline").waitFor();
    await page.screenshot({ path: imageFile("workbench") });
  } finally {
    server.kill();
  }
}

async function takeReport() {
  const file = path.join(home, "report.html");
  hindcast("demo", "--html", file);
  const page = await openPage(pathToFileURL(file).href, REPORT_WIDTH, 1200);
  const last = await page
    .locator(".rule")
    .nth(RULES_SHOWN - 1)
    .boundingBox();
  await page.screenshot({
    path: imageFile("report"),
    clip: { x: 0, y: 0, width: REPORT_WIDTH, height: last.y + last.height },
  });
}

try {
  fs.mkdirSync(path.join(place.cwd, ".git"), { recursive: true });
  await takeWorkbench();
  await takeReport();
} finally {
  await browser.close();
  fs.rmSync(home, { recursive: true, force: true });
}
