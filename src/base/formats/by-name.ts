import path from "node:path";
import type { ConfigFormat } from "./format.ts";
import { json } from "./json.ts";
import { toml } from "./toml.ts";
import { YamlFormat } from "./yaml.ts";

export function formatOf(file: string): ConfigFormat {
  const extension = path.extname(file);
  if (extension === ".toml") return toml;
  return extension === ".yaml" ? new YamlFormat() : json;
}
