// Source imports packaged files in two ways: "./a.yaml" gives parsed data, and "./a.sh?raw" gives text.
// Parsing at build time keeps the YAML parser out of the hook's start.
import { readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "yaml";

const yamlModule = (text) => `export default JSON.parse(${JSON.stringify(JSON.stringify(parse(text)))});`;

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
  },
};

export const viteAssets = {
  name: "assets",
  transform: (text, id) => (id.endsWith(".yaml") ? yamlModule(text) : undefined),
};
