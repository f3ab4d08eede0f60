// Writes schemas/ from the `published` export of every *.schema.ts file.
// usage: node scripts/schemas.js [FOLDER]
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import glob from "fast-glob";
import { bundleOptions } from "./bundle.js";

const NOT_RESULTS = ["rules", "event", "serve"];

const folder = process.argv[2] ?? "schemas";
const sources = glob.sync("src/**/*.schema.ts").sort();
const bundle = path.resolve(`dist/schemas-${process.pid}.mjs`);
const contents = [
  'export { toJsonSchemaDocument } from "effect/Schema";',
  ...sources.map((source, index) => `import * as module${index} from "./${source}";`),
  `export const modules = [${sources.map((_, index) => `module${index}`)}];`,
].join("\n");

await build({ ...bundleOptions, stdin: { contents, resolveDir: "." }, outfile: bundle });
const { modules, toJsonSchemaDocument } = await import(pathToFileURL(bundle).href);
rmSync(bundle);

mkdirSync(folder, { recursive: true });
for (const [name, schema] of modules.flatMap((module) => Object.entries(module.published ?? {}))) {
  // A rule file is written by people, so an unknown key is an error. Outputs may gain keys.
  const onExcessProperty = name === "rules" ? "error" : "ignore";
  const document = toJsonSchemaDocument(schema, { onExcessProperty });
  const { properties } = document.schema;
  // Every operation may add `warnings` to its result.
  if (properties && !NOT_RESULTS.includes(name))
    properties.warnings = { type: "array", items: { type: "string" } };
  const json = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    ...document.schema,
    $defs: document.definitions,
  };
  writeFileSync(path.join(folder, `${name}.schema.json`), `${JSON.stringify(json, null, 2)}\n`);
}
