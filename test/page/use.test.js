import fs from "node:fs";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";
import { inBrowser, listed, open, openPage } from "./browser.js";
import { DEMO, recorded, RULES } from "./history.js";

const MARKUP = "</script><!--<script><img src=x onerror=alert(1)>";
const MARKS = "\u202e\u2066\u001b[31m\u0007\u0085\u2028";

function contrast(first, second) {
  const luminance = (colour) => {
    const channels = colour.match(/\d+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2] + 0.05;
  };
  return Math.max(luminance(first) / luminance(second), luminance(second) / luminance(first));
}

/** Each text's colour, with that of the nearest background. */
function colourPairs() {
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  const texts = [...document.querySelectorAll("main *")].filter((element) => element.textContent);
  return texts.map((element) => [getComputedStyle(element).color, behind(element)]);
}

inBrowser("using the page", () => {
  test("recorded text stays text, and fits a narrow screen", async () => {
    const box = sandbox({ rules: `${RULES}  - { id: odd, match: { tool: "*img*" }, why: "${MARKUP}" }\n` });
    const session = claudeSession(box.app, `__proto__${MARKUP}`);
    box.serve([
      session.prompt(MARKUP + MARKS),
      ...session.ran(`git push --force '${MARKUP}${MARKS}${"w".repeat(400)}'`),
      session.call("<img src=x>", { constructor: MARKUP }).before,
      session.call("__proto__", {}).before,
    ]);
    const { page, file } = await openPage(box, ["report"], { viewport: { width: 320, height: 640 } });
    for (const row of await page.locator("#calls .case, .rule").all()) await open(row);
    const text = await page.locator("main").textContent();
    expect(text).toContain(`You: ${MARKUP}\\u202e\\u2066\\u001b[31m\\u0007\\u0085\\u2028`);
    expect(text).toContain(`git push --force '${MARKUP}\\u202e`);
    expect(text).toContain(`<img src=x> constructor=${MARKUP}`);
    expect(text).not.toMatch(/[\u202e\u2066\u001b\u0007\u0085\u2028]/);
    expect(await page.locator("img").count()).toBe(0);
    expect(fs.readFileSync(file, "utf8").match(/<\/script|<!--/gi)).toEqual(["</script", "</script"]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  });

  test("its policy lets nothing load and no string become markup", async () => {
    const { page, troubles } = await openPage(sandbox(), ["report"]);
    expect(troubles).toEqual([]);
    await expect(page.evaluate(() => fetch("data:,text"))).rejects.toThrow("Failed to fetch");
    await expect(page.evaluate(() => (document.body.innerHTML = "<b>"))).rejects.toThrow("TrustedHTML");
    page.removeAllListeners("console");
    troubles.length = 0;
  });

  test("search, filters and rows work by keyboard", async () => {
    const { page } = await openPage(recorded(), ["report"]);
    expect(await listed(page)).toHaveLength(2);
    await page.keyboard.press("/");
    await page.keyboard.type("ORIGIN force");
    expect(await listed(page)).toEqual(["$ git push --force origin a"]);
    await page.keyboard.type(" (.*");
    expect(await page.locator("#calls [role=status]").innerText()).toBe("No call matches.");
    await page.getByLabel("Search").fill("");

    await page.keyboard.press("Tab");
    await page.keyboard.type("quiet");
    expect(await listed(page)).toEqual(["$ curl https://example.com/ping"]);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.getByRole("list", { name: "Timeline" }).waitFor();

    await page.getByRole("button", { name: "Undecided 1" }).press("Space");
    expect(await listed(page)).toEqual(['$ rm -rf "$TARGET"']);
  });

  test("the chart is one tab stop, and a bar leads to its calls", async () => {
    const box = sandbox();
    const [first] = box.json("report", "--from", DEMO).byDay.filter((day) => day.refused > 0);
    // Days are those of the machine that made the page, wherever it is read.
    const { page } = await openPage(box, ["report", "--from", DEMO], { timezoneId: "Pacific/Kiritimati" });
    await page.locator('.plot [tabindex="0"]').press("Home");
    expect(await page.locator(".readout").innerText()).toContain(first.day);
    await page.keyboard.press("Enter");
    const notes = await page.locator("#calls .case .notes").allInnerTexts();
    expect(notes.length).toBeGreaterThan(0);
    expect(notes.filter((note) => !note.includes(first.day))).toEqual([]);
    await page.getByRole("button", { name: "Remove the filter" }).click();
    expect((await listed(page)).length).toBeGreaterThan(notes.length);
  });

  test("both themes are legible, and every control has a name", async () => {
    const { page } = await openPage(sandbox(), ["report", "--from", DEMO], { colorScheme: "dark" });
    await open(page.locator(".rule").first());
    await open(page.locator("#calls .case").first());
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const faint = async () => (await page.evaluate(colourPairs)).filter((pair) => contrast(...pair) < 4.5);
    expect(contrast(await background(), "rgb(255, 255, 255)")).toBeGreaterThan(10);
    expect(await faint()).toEqual([]);
    await page.getByRole("button", { name: "Dark theme", pressed: true }).click();
    expect(contrast(await background(), "rgb(0, 0, 0)")).toBeGreaterThan(10);
    expect(await faint()).toEqual([]);

    const outline = await page.locator("body").ariaSnapshot();
    expect(outline).toContain('region "Rules"');
    expect(outline).not.toMatch(/- (button|link|img|combobox|searchbox|region)(:|$)/m);
  });
});
