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

/**
 * string-width and wrap-ansi build Unicode tables as they load, which would add 30 ms to every command.
 * This builds each table on first use instead; text in ASCII uses none.
 */
const lazyUnicode = {
  name: "lazy-unicode",
  setup(build) {
    build.onLoad({ filter: /[\\/](string-width|wrap-ansi)[\\/]index\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(
        /^const (\w+) = (new Intl\.Segmenter\(\)|\/\^\\p\{RGI_Emoji\}\$\/v);$/gm,
        "let $1Built; const $1 = new Proxy({}, { get: (_, method) => (text) => ($1Built ??= $2)[method](text) });",
      ),
    }));
  },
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
  plugins: [esbuildAssets, lazyUnicode],
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
};
