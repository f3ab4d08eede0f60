import { defineConfig } from "vitest/config";
import { viteAssets } from "./scripts/assets.js";
import { constants } from "./scripts/bundle.js";

/** These import the source and start no process, so they need no build: `npm run test:unit`. */
const UNIT_TESTS = [
  "test/connect/formats.test.js",
  "test/redact/{corpus,json,properties,text}.test.js",
  "test/rules/{edit,engine,globs}.test.js",
  "test/shell/{actions,dialects,properties,sql}.test.js",
];

export default defineConfig({
  plugins: [viteAssets],
  define: constants,
  test: {
    // By default vitest leaves one core idle, which on two cores is half of them.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: "unit", include: UNIT_TESTS } },
      { extends: true, test: { name: "program", include: ["test/**/*.test.js"], exclude: UNIT_TESTS } },
    ],
  },
});
