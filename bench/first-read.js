// usage: npm run bench:first-read -- FOLDER… [--megabytes 400] [--runs 3] [--program FILE]
// Times the first read of a large history against parsing its lines. FOLDER holds untrimmed transcripts.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { writeCopies } from "./copies.js";
import { makePlace, PROGRAM, typical } from "./place.js";

const { values: options, positionals: sources } = parseArgs({
  allowPositionals: true,
  options: {
    megabytes: { type: "string", default: "400" },
    runs: { type: "string", default: "3" },
    program: { type: "string", default: PROGRAM },
  },
});
if (sources.length === 0) throw new Error("Name one or more folders of transcripts.");
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "hindcast-bench-")));

try {
  const place = makePlace(scratch, "home");
  // `audit` reads only the agents' own folders.
  const history = path.join(place.home, ".claude/projects");
  const bytes = writeCopies(
    sources.map((source) => path.resolve(source)),
    Number(options.megabytes),
    history,
  );
  const node = (...args) =>
    place.time(process.execPath, ["--require", path.join(import.meta.dirname, "peak-memory.cjs"), ...args]);
  const hindcast = (...args) => node(path.resolve(options.program), ...args, "--json");
  const timed = (run) => typical(Number(options.runs), run);
  const afresh = (...args) => {
    fs.rmSync(path.join(place.home, ".hindcast"), { recursive: true, force: true });
    return hindcast(...args);
  };

  const parse = timed(() => node(path.join(import.meta.dirname, "parse-lines.cjs"), history));
  const rows = {
    "Reading and parsing the lines": parse,
    "`replay --from`": timed(() => hindcast("replay", "--from", history)),
    "`import` of the first copy alone": afresh("import", path.join(history, "0")),
    ...(options.program === PROGRAM && { "`audit`, first run": timed(() => afresh("audit")) }),
    "`import`": timed(() => afresh("import", history)),
    "`import`, nothing new": timed(() => hindcast("import", history)),
  };
  const { calls } = JSON.parse(rows["`import`"].stdout);
  const audited = rows["`audit`, first run"] && JSON.parse(rows["`audit`, first run"].stdout).calls;
  if (audited !== undefined && audited !== calls) console.error(`audit read ${audited} of ${calls} calls.`);
  console.log(
    `Node ${process.version}, ${os.cpus().length} cores; ${Math.round(bytes / 1e6)} MB, ${calls} calls\n`,
  );
  console.log("| Job | Seconds | Against parsing | Memory |\n| --- | --- | --- | --- |");
  for (const [job, { ms, megabytes }] of Object.entries(rows))
    console.log(
      `| ${job} | ${(ms / 1000).toFixed(2)} | ${(ms / parse.ms).toFixed(1)}x | ${Math.round(megabytes)} MB |`,
    );
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
