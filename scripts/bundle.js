import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import glob from "fast-glob";
import { esbuildAssets } from "./assets.js";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));

function digestOf(patterns) {
  const hash = createHash("sha256");
  for (const file of glob.sync(patterns).sort()) hash.update(readFileSync(file));
  return hash.digest("hex").slice(0, 16);
}

export const constants = {
  BUILD_VERSION: JSON.stringify(version),
  BUILD_DIGEST: JSON.stringify(digestOf(["src/**", "package.json"])),
};

/** The esbuild options that every bundle of the source shares. */
export const bundleOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "esm",
  mainFields: ["module", "main"],
  external: ["better-sqlite3"],
  define: constants,
  plugins: [esbuildAssets],
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
};
