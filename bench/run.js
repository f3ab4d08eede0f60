// usage: npm run bench -- [FOLDER] [--sizes 10000,100000] [--no-peers] [--keep]
// FOLDER holds Claude Code and Codex transcripts to draw calls from; by default, the demo history.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import glob from "fast-glob";
import { sessionsIn, writeHistory } from "./calls.js";
import { timeFolds, timeImport, timeLookUps, timeWholeLog } from "./commands.js";
import { installPeers, timeHooks, timeServe } from "./hooks.js";
import { makePlace, PROGRAM, REPOSITORY } from "./place.js";
import { markdown } from "./table.js";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: "string", default: "10000,100000,1000000" },
    "no-peers": { type: "boolean" },
    keep: { type: "boolean" },
  },
});
const source = path.resolve(positionals[0] ?? path.join(REPOSITORY, "corpus/demo"));
const rulesText = fs.readFileSync(path.join(import.meta.dirname, "rules.yaml"), "utf8");
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "hindcast-bench-")));

function connectedPlace(name) {
  const place = makePlace(scratch, name);
  fs.writeFileSync(path.join(place.app, "hindcast.yaml"), rulesText);
  place.hindcast(["connect", "claude", "--write"]);
  return place;
}

async function measure(size, sessions, peers) {
  console.error(`Measuring at ${size} calls…`);
  const [full, empty] = [connectedPlace(`full-${size}`), connectedPlace(`empty-${size}`)];
  const transcripts = path.join(full.home, "transcripts");
  const calls = sessions.flat().filter((step) => step.tool);
  const runs = size > 100_000 ? 3 : 5;
  writeHistory(sessions, size, full.app, transcripts);
  const imported = timeImport(full, [transcripts], runs);
  const folds = timeFolds(full, rulesText, runs);
  const { rules } = JSON.parse(full.hindcast(["replay", "--json"]).stdout);
  const { seq } = rules.flatMap((rule) => rule.examples).at(-1);
  const lookUps = timeLookUps(full, seq);
  const serve = await timeServe(full, calls);
  const hooks = timeHooks(full, empty, calls, peers);
  const wholeLog = timeWholeLog(full, PROGRAM, seq);
  if (!options.keep) for (const place of [full, empty]) fs.rmSync(place.home, { recursive: true });
  return { size, imported, folds, lookUps, serve, hooks, wholeLog };
}

try {
  const byAgent = glob.sync(["claude*", "codex*"], { cwd: source, onlyDirectories: true, absolute: true });
  const drawnFrom = makePlace(scratch, "drawn");
  const drawn = timeImport(drawnFrom, byAgent.length > 0 ? byAgent : [source], 5);
  const sessions = sessionsIn(drawnFrom);
  const peers = options["no-peers"] ? [] : installPeers(scratch);
  const measured = [];
  for (const size of options.sizes.split(",")) measured.push(await measure(Number(size), sessions, peers));
  console.log(`Node ${process.version}, ${os.cpus().length} cores of ${os.cpus()[0]?.model}\n`);
  console.log(markdown(measured, drawn));
} finally {
  // A resident exits when its home is gone.
  if (options.keep) console.error(`The homes are kept in ${scratch}, for profiling.`);
  else fs.rmSync(scratch, { recursive: true, force: true });
}
