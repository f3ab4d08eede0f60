// Times the commands that a person runs, as whole processes.
import fs from "node:fs";
import path from "node:path";
import { typical } from "./place.js";

const PARSE_LINES = path.join(import.meta.dirname, "parse-lines.cjs");

const timeParse = (place, folders, runs) =>
  typical(runs, () => place.time(process.execPath, [PARSE_LINES, ...folders])).ms;

export function timeImport(place, folders, runs) {
  const parseMs = timeParse(place, folders, runs);
  const first = place.withMemory(["import", ...folders, "--json"]);
  const againMs = typical(3, () => place.hindcast(["import", ...folders])).ms;
  return {
    parseMs,
    ms: first.ms,
    megabytes: first.megabytes,
    againMs,
    bytesPerCall: place.logBytes() / JSON.parse(first.stdout).calls,
  };
}

/** Every run has a rule that no run before it had. */
function withNewRule(place, rulesText, run) {
  let made = 0;
  return () => {
    const rule = `  - { id: new-${++made}, match: { run: make target-${Math.random()} } }\n`;
    fs.writeFileSync(path.join(place.app, "hindcast.yaml"), rulesText + rule);
    return run();
  };
}

export function timeFolds(place, rulesText, runs) {
  const timed = (...args) =>
    typical(
      runs,
      withNewRule(place, rulesText, () => place.withMemory(args)),
    );
  const times = {
    replay: timed("replay"),
    comparison: timed("replay", "--rules", path.join(import.meta.dirname, "candidate.yaml")),
    report: timed("report"),
    page: timed("report", "--html", path.join(place.home, "report.html")),
    suggest: timed("suggest"),
    replayPermissions: timed("replay", "--permissions"),
    suggestPermissions: timed("suggest", "--permissions"),
    secrets: timed("secrets"),
    audit: timed("audit"),
    findText: timed("find", "migration"),
    findPattern: timed("find", "--deletes", "*.ts"),
  };
  const instructions = path.join(place.app, "AGENTS.md");
  fs.copyFileSync(path.join(import.meta.dirname, "instructions.md"), instructions);
  times.suggestInstructions = timed("suggest", "--instructions");
  fs.rmSync(instructions);
  fs.writeFileSync(path.join(place.app, "hindcast.yaml"), rulesText);
  return times;
}

export function timeLookUps(place, seq) {
  const commands = {
    explain: ["explain", String(seq)],
    review: ["review"],
    status: ["status"],
    check: ["check", "git status"],
    "rules test": ["rules", "test"],
    "rules remove": ["rules", "remove", "explicit-staging"],
    connect: ["connect", "claude"],
    mode: ["mode"],
    pause: ["pause", "off"],
  };
  const nodeMs = typical(21, () => place.time(process.execPath, ["-e", "0"])).ms;
  return Object.fromEntries(
    Object.entries(commands).map(([name, args]) => [
      name,
      typical(5, () => place.hindcast(args)).ms / nodeMs,
    ]),
  );
}

/** These read or rewrite the whole log. Erasing comes last, since it empties the cache. */
export function timeWholeLog(place, program, seq) {
  return {
    verify: place.hindcast(["verify"]).ms,
    export: place.time("sh", ["-c", '"$0" "$1" export >/dev/null', process.execPath, program]).ms,
    erase: place.hindcast(["erase", String(seq)]).ms,
    rebuild: place.hindcast(["replay"]).ms,
  };
}
