import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { repository } from "./support/sandbox.js";

const inDocs = fs.readdirSync(path.join(repository, "docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", ...inDocs.map((name) => `docs/${name}`)];

const proseOf = (file) => fs.readFileSync(file, "utf8").replace(/^```.*?^```/gms, "");

function anchorsOf(file) {
  const headings = proseOf(file).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function leadsSomewhere(page, link) {
  const [name, anchor] = link.split("#");
  const target = name ? path.resolve(path.dirname(page), name) : page;
  return fs.existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

test.each(PAGES)("the links of %s lead somewhere", (name) => {
  const page = path.join(repository, name);
  const links = proseOf(page).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
  expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
});

test("the README lists every page", () => {
  const readme = proseOf(path.join(repository, "README.md"));
  expect(inDocs.filter((name) => !readme.includes(`(docs/${name})`))).toEqual([]);
});
