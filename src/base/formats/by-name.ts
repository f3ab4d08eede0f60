import path from "node:path";
import type { Format } from "./format.ts";
import { json } from "./json.ts";
import { toml } from "./toml.ts";
import { YamlFormat } from "./yaml.ts";

export function formatOf(file: string): Format {
  const extension = path.extname(file);
  if (extension === ".toml") return toml;
  return extension === ".yaml" ? new YamlFormat() : json;
}
