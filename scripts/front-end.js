import { build } from "esbuild";

/** Bundles both forms of the front end, each with its styles, as src/page/front-end.ts reads them. */
export function buildFrontEnd() {
  return build({
    entryPoints: ["report", "workbench"].flatMap((name) => [
      { in: `src/page/browser/${name}/main.tsx`, out: `${name}.browser` },
      { in: `src/page/styles/${name}.css`, out: `${name}.browser` },
    ]),
    outdir: "dist",
    bundle: true,
    minify: true,
    target: "es2023",
    logLevel: "warning",
  });
}
