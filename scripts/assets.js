// Source imports packaged files in three ways: "./a.yaml" gives parsed data, "./a.sh?raw" gives text,
// and "./a.ts?browser" gives the text of a script or style sheet, bundled with all that it imports.
// Parsing at build time keeps the YAML parser out of the hook's start.
import { readFileSync } from "node:fs";
import path from "node:path";
import { build as bundle } from "esbuild";
import { parse } from "yaml";

const yamlModule = (text) => `export default JSON.parse(${JSON.stringify(JSON.stringify(parse(text)))});`;

async function browserText(file) {
  const { outputFiles } = await bundle({
    entryPoints: [file],
    bundle: true,
    minify: true,
    write: false,
    target: "es2023",
  });
  return outputFiles[0].text;
}

export const esbuildAssets = {
  name: "assets",
  setup(build) {
    build.onLoad({ filter: /\.yaml$/, namespace: "file" }, (file) => ({
      contents: yamlModule(readFileSync(file.path, "utf8")),
    }));
    build.onResolve({ filter: /\?raw$/ }, (request) => ({
      path: path.relative(".", path.resolve(request.resolveDir, request.path.replace(/\?raw$/, ""))),
      namespace: "raw",
    }));
    build.onLoad({ filter: /./, namespace: "raw" }, (file) => ({
      contents: readFileSync(file.path, "utf8"),
      loader: "text",
    }));
    build.onResolve({ filter: /\?browser$/ }, (request) => ({
      path: path.relative(".", path.resolve(request.resolveDir, request.path.replace(/\?browser$/, ""))),
      namespace: "browser",
    }));
    build.onLoad({ filter: /./, namespace: "browser" }, async (file) => ({
      contents: await browserText(path.resolve(file.path)),
      loader: "text",
    }));
  },
};

export const viteAssets = {
  name: "assets",
  transform: (text, id) => (id.endsWith(".yaml") ? yamlModule(text) : undefined),
};
