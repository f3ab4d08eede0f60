// The --html page keeps a person's place, and hides nothing that it counts.
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";
import { accessibilityFaults, figure, inBrowser, listed, open, openPage } from "./browser.js";
import { DEMO, numbered } from "./history.js";

const pushes = { id: "tested-pushes", match: { run: "git push" }, requires: { run: "npm test" } };

inBrowser("the page's lists", () => {
  test("filters add up, find a retry, and last over a reload and Back", async () => {
    const box = sandbox({ rules: { rules: [pushes, { id: "no-ls", match: { run: "ls" } }] } });
    const prompt = `${"Push it. ".repeat(200)}The end.`;
    const [first, ...others] = numbered("s", 21).map((id) => claudeSession(box.app, id));
    box.serve([
      first.prompt(prompt),
      ...first.ran("git push origin a", "git push origin retried", "ls"),
      ...others.flatMap((session, index) => session.ran(`git push origin b${index}`)),
    ]);
    const { page } = await openPage(box, ["report"]);
    await page.getByLabel("Search").fill("retried");
    expect(await listed(page)).toEqual(["$ git push origin a"]);

    await page.getByRole("button", { name: "Dark theme" }).click();
    await page.getByLabel("Search").fill("origin");
    await page.getByLabel("Rule", { exact: true }).selectOption("tested-pushes");
    await page.locator("#breakdowns").getByRole("link", { name: "Bash" }).click();
    await page.locator("#calls").getByRole("button", { name: "Next" }).press("Enter");
    expect(await page.locator(":focus").innerText()).toContain("origin b4");
    const incident = await open(page.locator("#calls .case").last());
    const address = page.url();
    expect(address).toContain("q=origin&rule=tested-pushes&kind=incident&tool=Bash&page=2");

    await page.reload();
    await page.getByRole("link", { name: /^Calls refused/ }).click();
    await page.goBack();
    await incident.getByRole("button", { name: "Show the whole prompt" }).click();
    const text = await incident.innerText();
    for (const part of [prompt, "it does not follow npm test", "origin retried"])
      expect(text).toContain(part);
    expect(await page.getByRole("button", { name: "Dark theme" }).getAttribute("aria-pressed")).toBe("true");
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("where the lists are cut, every bar of the chart still leads to a call", async () => {
    const { page } = await openPage(sandbox(), ["report", "--from", DEMO, "--examples", "1"]);
    const bars = await page.locator(".plot a").all();
    expect(bars.length).toBeGreaterThan(5);
    for (const bar of bars) {
      await bar.press("Enter");
      expect(await listed(page)).not.toEqual([]);
    }
  });

  test("a comparison shows send-backs that are gone, labels, and with --examples every call", async () => {
    const box = sandbox({ rules: { rules: [{ id: "tested", finally: { run: "npm test" } }] } });
    const session = claudeSession(box.app);
    const calls = numbered("git push origin b", 1600).map((command) => session.shell(command).before);
    const answers = box.serve([...calls, session.stop()]);
    box.write("next.yaml", { rules: [{ ...pushes, requires: undefined }] });
    box.run(["label", String(answers.at(-2).seq), "right", "--rules", "next.yaml"]);
    const { page } = await openPage(box, ["replay", "--rules", "next.yaml", "--examples", "1600"]);
    expect((await figure(page, "No longer sent back"))[0]).toBe("1");
    await page.getByRole("link", { name: "Newly refused: 1,600" }).click();
    expect(await page.locator("#calls [role=status]").innerText()).toBe("1,600 calls, newest first.");
    expect(await page.locator("#calls .case").first().innerText()).toContain("labelled right");
  });
});
