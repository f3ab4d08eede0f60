// usage: node test/faults/soak.js [KILLS] [SEED]
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { killRounds } from "./kills.js";

/** A fresh home for this many kills keeps the log, and so each check of it, small. */
const KILLS_PER_HOME = 100;

const [wanted = 1000, seed = 1] = process.argv.slice(2).map(Number);
const totals = { kills: 0, answered: 0 };

while (totals.kills < wanted) {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "hindcast-soak-")));
  const box = {
    app: path.join(home, "app"),
    dir: path.join(home, ".hindcast"),
    env: { PATH: "/usr/bin:/bin", HOME: home },
  };
  execFileSync("git", ["init", "-q", box.app], { env: box.env });
  // A failure throws, and leaves its home behind to be looked at.
  const result = await killRounds(box, {
    kills: Math.min(KILLS_PER_HOME, wanted - totals.kills),
    seed: seed + totals.kills,
  });
  fs.rmSync(home, { recursive: true, force: true });
  totals.kills += result.kills;
  totals.answered += result.answered;
  console.log(`${totals.kills} kills`, result.byKind);
}
console.log(`${totals.kills} kills, ${totals.answered} answered events, none lost`);
