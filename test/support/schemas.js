import fs from "node:fs";
import path from "node:path";
import * as JsonSchema from "effect/JsonSchema";
import * as Schema from "effect/Schema";
import * as SchemaRepresentation from "effect/SchemaRepresentation";
import { repository } from "./sandbox.js";

export const SCHEMAS = path.join(repository, "schemas");

/** Throws unless the value fits the published file, and has no key that the file lacks. */
export function checkAgainstSchema(name, value) {
  const published = JSON.parse(fs.readFileSync(path.join(SCHEMAS, `${name}.schema.json`), "utf8"));
  const document = JsonSchema.fromSchemaDraft2020_12(published);
  const schema = SchemaRepresentation.fromJsonSchemaDocument(document, { patterns: "apply" });
  Schema.decodeUnknownSync(schema, { onExcessProperty: "error" })(value);
}
