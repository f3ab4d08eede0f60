import fs from "node:fs";
import path from "node:path";
import { claudeTranscript } from "./claude.js";
import { codexTranscript } from "./codex.js";
import { seededRandom } from "./random.js";

const FORMATS = { claude: claudeTranscript, codex: codexTranscript };
const FIRST_START = Date.UTC(2026, 9, 5, 9);
const HOUR = 3_600_000;

/**
 * Writes each session, `{ steps, agent?, branch?, start? }`, as a transcript in its agent's own format.
 * Sessions without a `start` follow each other by half a day.
 */
export function writeHistory(folder, sessions, { root, seed = 1 }) {
  const random = seededRandom(seed);
  for (const [index, session] of sessions.entries()) {
    let time = session.start ?? FIRST_START + index * 12 * HOUR;
    const clock = () => new Date((time += random.between(800, 14_000))).toISOString();
    const format = FORMATS[session.agent ?? "claude"];
    const { file, records } = format({ branch: "topic", ...session }, { root, random, clock });
    const target = path.join(folder, file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  }
}
