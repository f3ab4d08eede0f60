// Writes the history that `hindcast demo` plays.
// usage: node scripts/demo-history.js [FOLDER]
import { rmSync } from "node:fs";
import path from "node:path";
import { seededRandom } from "./history/random.js";
import { tidetableSessions } from "./history/tidetable.js";
import { writeHistory } from "./history/write.js";

const folder = process.argv[2] ?? path.resolve(import.meta.dirname, "../corpus/demo");

for (const agent of ["claude", "codex"]) rmSync(path.join(folder, agent), { recursive: true, force: true });
writeHistory(folder, tidetableSessions(seededRandom(7)), { root: "/home/dev/tidetable" });
