// usage: npm run bench -- [FOLDER] [--sizes 10000,100000] [--only hook,replay,ui,commands] [--runs 3]
//                          [--program FILE] [--no-peers] [--keep]
// FOLDER holds Claude Code and Codex transcripts to draw calls from; by default, the demo history.
// FILE is the dist/hindcast.js of another build, to compare with.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import glob from "fast-glob";
import { sessionsIn, writeHistory } from "./calls.js";
import { timeCommands, timeImport, timeReplay, writeRules } from "./commands.js";
import { installPeers, timeHooks, timeServe } from "./hooks.js";
import { makePlace, PROGRAM, REPOSITORY } from "./place.js";
import { markdown } from "./table.js";
import { timeTyping } from "./typing.js";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: "string", default: "10000,100000,1000000" },
    only: { type: "string", default: "hook,replay,ui,commands" },
    runs: { type: "string", default: "3" },
    program: { type: "string", default: PROGRAM },
    "no-peers": { type: "boolean" },
    keep: { type: "boolean" },
  },
});
const source = path.resolve(positionals[0] ?? path.join(REPOSITORY, "corpus/demo"));
const parts = new Set(options.only.split(","));
const runs = Number(options.runs);
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "hindcast-bench-")));

function connectedPlace(name) {
  const place = makePlace(scratch, name, path.resolve(options.program));
  writeRules(place);
  place.hindcast(["connect", "claude", "--write"]);
  return place;
}

async function measure(size, sessions, peers) {
  console.error(`Measuring at ${size} calls…`);
  const [full, empty] = [connectedPlace(`full-${size}`), connectedPlace(`empty-${size}`)];
  const transcripts = path.join(full.home, "transcripts");
  const calls = sessions.flat().filter((step) => step.tool);
  writeHistory(sessions, size, full.app, transcripts);
  const measured = { size, imported: timeImport(full, [transcripts]) };
  if (parts.has("replay")) measured.replay = timeReplay(full, runs);
  if (parts.has("ui")) measured.typing = await timeTyping(full);
  if (parts.has("commands")) measured.commands = timeCommands(full, runs);
  if (parts.has("hook")) {
    measured.serve = await timeServe(full, calls, size);
    measured.hooks = timeHooks(full, empty, calls, peers, size);
  }
  if (!options.keep) for (const place of [full, empty]) fs.rmSync(place.home, { recursive: true });
  return measured;
}

try {
  const byAgent = glob.sync(["claude*", "codex*"], { cwd: source, onlyDirectories: true, absolute: true });
  // This build draws the calls, so that every build that is compared gets the same ones.
  const drawnFrom = makePlace(scratch, "drawn");
  drawnFrom.hindcast(["import", ...(byAgent.length > 0 ? byAgent : [source])]);
  const sessions = sessionsIn(drawnFrom);
  const peers = options["no-peers"] || !parts.has("hook") ? [] : installPeers(scratch);
  const measured = [];
  for (const size of options.sizes.split(",")) measured.push(await measure(Number(size), sessions, peers));
  console.log(`Node ${process.version}, ${os.cpus().length} cores of ${os.cpus()[0]?.model}\n`);
  console.log(markdown(measured));
} finally {
  // A resident exits when its home is gone.
  if (options.keep) console.error(`The homes are kept in ${scratch}, for profiling.`);
  else fs.rmSync(scratch, { recursive: true, force: true });
}
