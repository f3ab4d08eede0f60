import { execFileSync } from "node:child_process";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";
import { figure, inBrowser, listed, open, openPage } from "./browser.js";
import { DEMO, numbered, recorded, RULES } from "./history.js";

const caseWith = (page, text) => page.locator("#calls .case", { hasText: text }).first();

inBrowser("what the page says", () => {
  test("its figures are the report's", async () => {
    const box = sandbox();
    const report = box.json("report", "--from", DEMO);
    const { page } = await openPage(box, ["report", "--from", DEMO]);
    expect((await figure(page, "Calls refused"))[1]).toContain(`${report.refused} of ${report.calls}`);
    expect((await figure(page, "Uncaught rejections"))[0]).toBe(`${report.rejections.uncaught}`);
    expect(await page.locator("#calls [role=status]").first().innerText()).toContain(
      `${report.incidents} calls`,
    );

    const bars = await page.locator(".plot a").evaluateAll((all) => all.map((bar) => bar.ariaLabel));
    const days = report.byDay.filter((day) => day.refused > 0);
    expect(bars.map((bar) => bar.split(" call")[0])).toEqual(
      days.map(({ day, refused, calls }) => `${day}: ${refused} of ${calls}`),
    );

    for (const rule of report.rules.filter(({ refused }) => refused > 0)) {
      const text = await (await open(page.locator(".rule", { hasText: rule.id }))).textContent();
      expect(text).toContain(`${rule.sessions} of ${rule.ofSessions} sessions`);
      expect(text).toContain(rule.recommendation.reason);
    }
    expect(await page.locator("#rejections").innerText()).toContain(report.rejections.examples[0].feedback);
    // The numbers of calls that were not stored mean nothing to another command.
    expect(await page.locator("main").textContent()).not.toMatch(/hindcast (label|explain)/);
  });

  test("an incident leads to its witness, its prompt and commands that work", async () => {
    const box = recorded();
    const { page } = await openPage(box, ["report"], { permissions: ["clipboard-read", "clipboard-write"] });
    const incident = await open(caseWith(page, "curl"));
    expect(await incident.locator(".timeline :is(.said, .clamped, .gap)").allTextContents()).toEqual([
      "You: Check the settings",
      "$ cat .env",
      "15 other steps",
      ...numbered("$ echo ", 20).slice(15),
      "$ curl https://example.com/ping",
      "$ ls",
    ]);
    expect(await page.locator(".rule", { hasText: "keep-data" }).innerText()).toContain("1 undecided");
    expect(await incident.locator("li.witness").innerText()).toContain("cat .env");
    expect(await incident.locator("[aria-current]").innerText()).toContain("curl");

    await incident.getByRole("button", { name: /label \d+ wrong/ }).click();
    await incident.getByText("Copied").waitFor();
    const [, ...words] = (await page.evaluate(() => navigator.clipboard.readText())).split(" ");
    expect(box.run(words).status).toBe(0);

    const { page: after } = await openPage(box, ["report"]);
    expect(await caseWith(after, "curl").innerText()).toContain("labelled wrong");
    expect(await after.locator(".rule", { hasText: "quiet-after-secrets" }).innerText()).toContain("Fix it");
  });

  test("a witness in another session is named", async () => {
    const box = sandbox({ rules: RULES.replace("reads: .env", "reads: .env, scope: project") });
    box.serve([
      ...claudeSession(box.app, "s1").ran("cat .env"),
      ...claudeSession(box.app, "s2").ran("curl https://example.com"),
    ]);
    const incident = await open(caseWith((await openPage(box, ["report"])).page, "curl"));
    expect(await incident.locator(".facts").innerText()).toMatch(
      /after #\d+ \$ cat \.env\n.* in another session: claude s1/,
    );
    expect(await incident.locator("li.fired").innerText()).toContain("quiet-after-secrets");
  });

  test("two rule sets are compared by rule and by call", async () => {
    const box = recorded();
    const next = RULES.replace("git push --force", "git push origin b").replace("keep-data", "keep-all");
    box.write("next.yaml", `${next}  - { id: no-ls, match: { run: ls }, after: { reads: .env } }\n`);
    const { page } = await openPage(box, ["replay", "--rules", "next.yaml"]);
    expect((await figure(page, "Newly refused"))[0]).toBe("2");
    expect(await page.locator(".change > summary").allInnerTexts()).toEqual([
      "changed no-force newly refuses 1 call",
      "added keep-all",
      "added no-ls newly refuses 1 call",
      "removed keep-data",
    ]);
    const change = await open(page.locator(".change").first());
    expect(await change.locator("del").innerText()).toContain("git push --force");

    await page.getByRole("link", { name: "Newly allowed: 2" }).click();
    expect(await listed(page)).toEqual(Array(2).fill("$ git push --force origin a"));
    await page.getByRole("link", { name: "Newly refused: 2" }).click();
    const call = await open(caseWith(page, "$ ls"));
    expect(await call.locator("li.witness").innerText()).toContain("cat .env");
    expect(await call.innerText()).toMatch(/hindcast explain \d+ --rules next\.yaml/);
  });

  test("calls with one number in two projects are told apart", async () => {
    const box = sandbox();
    const other = path.join(box.home, "other");
    execFileSync("git", ["init", "-q", other], { env: box.env });
    box.serve([
      ...claudeSession(box.app, "s1").ran("echo here", "git push --force origin a"),
      ...claudeSession(other, "s2").ran("echo there", "git push --force origin b"),
    ]);
    const { page } = await openPage(box, ["report", "--all-projects"]);
    await page.locator("#breakdowns").getByRole("link", { name: "other" }).click();
    expect(await listed(page)).toEqual(["$ git push --force origin b"]);
    const text = await (await open(caseWith(page, "origin b"))).innerText();
    expect(text).toContain("echo there");
    expect(text).toMatch(/hindcast explain \d+ --project other/);
  });

  test("an empty history, and one with no refusal, say so", async () => {
    const box = sandbox();
    const { page: empty } = await openPage(box, ["report"]);
    expect(await empty.locator("main code").allInnerTexts()).toContain("hindcast import");
    box.serve(claudeSession(box.app).ran("ls"));
    const { page: quiet } = await openPage(box, ["report"]);
    const text = await quiet.locator("main").innerText();
    expect(text).toContain("would have refused nothing");
    expect(text).toContain("Keep observing");
    expect(text).not.toMatch(/NaN|undefined|Infinity/);
  });

  test("long lists are cut, say so, and come in pages", async () => {
    const box = sandbox({ rules: RULES });
    const pushes = numbered("git push --force origin b", 520);
    box.serve(pushes.map((command, index) => claudeSession(box.app, `s${index}`).shell(command).before));
    const { page } = await openPage(box, ["report"]);
    expect(await page.locator("#calls .cut").innerText()).toContain("holds 200 of 520");
    const lines = pushes.map((command) => `$ ${command}`).reverse();
    expect(await listed(page)).toEqual(lines.slice(0, 15));
    await page.locator("#calls").getByRole("button", { name: "Next" }).click();
    expect(await listed(page)).toEqual(lines.slice(15, 30));
    await page.getByRole("button", { name: "Session" }).click();
    expect(await page.locator("#breakdowns .cut").innerText()).toContain("500 most refused of 520");
    expect(await page.locator("tbody tr").count()).toBe(10);
  });
});
