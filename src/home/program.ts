import path from "node:path";
import { fileURLToPath } from "node:url";

/** The installed program. Every bundle of it lies in the same folder. */
export const PROGRAM = path.join(path.dirname(fileURLToPath(import.meta.url)), "hindcast.js");
