// The quick lint: the source's imports against scripts/layers.js, and then oxlint.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import glob from "fast-glob";
import { MAY_IMPORT, MAY_IMPORT_TYPES, PURE_CODE, PURE_PACKAGES } from "./layers.js";

const IMPORT =
  /^(?:import|export) (?<type>type )?(?:[\w\s{},*$]+ from )?"(?<eager>[^"]+)"|\bimport\("(?<lazy>[^"]+)"\)/gm;

/** A target is a path from src/, or the name of a package. */
function importsOf(file) {
  return Array.from(readFileSync(`src/${file}`, "utf8").matchAll(IMPORT), ({ groups }) => {
    const written = groups.eager ?? groups.lazy;
    const isLocal = written.startsWith(".");
    const target = isLocal ? posix.join(posix.dirname(file), written) : written;
    return { target, isLocal, isType: groups.type !== undefined };
  });
}

const files = glob.sync("**/*.{ts,tsx,js}", { cwd: "src", ignore: ["*.d.ts"] });
const imports = new Map(files.map((file) => [file, importsOf(file)]));
const folderOf = (file) => file.split("/")[0];
const isPure = (file) => PURE_CODE.test(file);

function* tableProblems() {
  const lower = new Set();
  for (const [folder, allowed] of Object.entries(MAY_IMPORT)) {
    for (const other of allowed) {
      if (!lower.has(other)) yield `scripts/layers.js: ${folder} names ${other}, which is not a lower layer`;
    }
    lower.add(folder);
  }
}

function* layerProblems() {
  for (const file of files) {
    const folder = folderOf(file);
    if (!MAY_IMPORT[folder]) yield `src/${file}: ${folder} has no row in scripts/layers.js`;
    for (const { target, isLocal, isType } of imports.get(file)) {
      const other = folderOf(target);
      if (isType && MAY_IMPORT_TYPES[folder]?.includes(other)) continue;
      if (isLocal && other !== folder && !MAY_IMPORT[folder]?.includes(other)) {
        yield `src/${file}: imports ${target}, but scripts/layers.js does not let ${folder} import ${other}`;
      }
    }
  }
}

/** Follows imports out of the pure code. Of agents/ it uses only the tool tables, which are pure too. */
function* purityProblems() {
  const routes = new Map(files.filter(isPure).map((file) => [file, `src/${file}`]));
  for (const [file, route] of routes) {
    for (const { target, isLocal, isType } of imports.get(file) ?? []) {
      if (isType || target.startsWith("agents/")) continue;
      if (isLocal && !routes.has(target)) routes.set(target, `${route} -> ${target}`);
      if (!isLocal && !PURE_PACKAGES.includes(target)) {
        yield `${route}: imports ${target}, but this code must do no I/O (see scripts/layers.js)`;
      }
    }
  }
}

const problems = [...tableProblems(), ...layerProblems(), ...purityProblems()];
for (const problem of problems) console.error(problem);
const oxlint = spawnSync("node_modules/.bin/oxlint", ["--deny-warnings"], { stdio: "inherit" });
process.exitCode = problems.length > 0 || oxlint.status !== 0 ? 1 : 0;
