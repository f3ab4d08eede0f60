// usage: node bench/redaction.js [FOLDER]
// FOLDER holds transcripts (*.jsonl) to time; by default, the demo history.
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import glob from "fast-glob";
import { bundleOptions } from "../scripts/bundle.js";
import { HOSTILE_UNITS, lookAlikes, placedSecrets } from "../test/support/redaction-cases.js";

const MARKER = /REDACTED_[a-z\d_]+?_[\da-f]{12}/g;
const MEGABYTE = 1e6;

async function loadRedactor() {
  const { outputFiles } = await build({
    ...bundleOptions,
    entryPoints: ["src/redact/redactor.ts"],
    banner: {},
    write: false,
  });
  const { createRedactor } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  return createRedactor({ key: Buffer.alloc(32) });
}

/** The least CPU time of three runs. */
function secondsFor(work) {
  const runs = Array.from({ length: 3 }, () => {
    const before = process.cpuUsage();
    work();
    return process.cpuUsage(before).user / 1e6;
  });
  return Math.min(...runs);
}

function recordsIn(folder) {
  const lines = glob
    .sync("**/*.jsonl", { cwd: folder, absolute: true, dot: true })
    .flatMap((file) => fs.readFileSync(file, "utf8").split("\n"))
    .filter((line) => line.startsWith("{") && line.endsWith("}"));
  const megabytes = lines.reduce((sum, line) => sum + Buffer.byteLength(line), 0) / MEGABYTE;
  return { records: lines.map((line) => JSON.parse(line)), megabytes };
}

const redactor = await loadRedactor();

const { records, megabytes } = recordsIn(path.resolve(process.argv[2] ?? "corpus/demo"));
const seconds = secondsFor(() => records.forEach((record) => redactor.json(record)));
console.log(`${megabytes.toFixed(1)} MB of transcripts: ${(megabytes / seconds).toFixed(0)} MB/s`);

const hostile = HOSTILE_UNITS.map((unit) => {
  const text = unit.repeat(MEGABYTE / unit.length);
  return secondsFor(() => redactor.text(text));
});
console.log(`Hostile text, at worst: ${Math.max(...hostile).toFixed(2)} s a megabyte`);

for (const [style, cases] of Object.entries(placedSecrets(2, 20))) {
  const exact = cases.filter(({ place, text }) => redactor.text(text).replace(MARKER, "§") === place);
  console.log(
    `${style}: ${((100 * exact.length) / cases.length).toFixed(1)}% of ${cases.length} replaced exactly`,
  );
}
const changed = lookAlikes.filter((text) => redactor.text(text) !== text);
console.log(`Look-alikes changed: ${changed.length} of ${lookAlikes.length}`);
