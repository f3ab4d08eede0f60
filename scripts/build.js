import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";
import glob from "fast-glob";
import { bundleOptions } from "./bundle.js";

for (const file of glob.sync("dist/*")) rmSync(file);

await build({
  ...bundleOptions,
  entryPoints: { hindcast: "src/bin/hindcast.ts", index: "src/index.ts" },
  splitting: true,
  outdir: "dist",
});
chmodSync("dist/hindcast.js", 0o755);
