import { defineConfig } from "vitest/config";
import { viteAssets } from "./scripts/assets.js";
import { constants } from "./scripts/bundle.js";

export default defineConfig({
  plugins: [viteAssets],
  define: constants,
  test: { include: ["test/**/*.test.js"], testTimeout: 120_000, hookTimeout: 120_000 },
});
