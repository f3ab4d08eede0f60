// Each row: what is measured, its target, and how to read it from the measurements at one size.
const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 0)}x`;
const seconds = (ms) => `${(ms / 1000).toFixed(ms < 10_000 ? 2 : 0)} s`;
const whole = (value) => Math.round(value).toLocaleString("en");
const megabytes = (value) => `${whole(value)} MB`;

function rowsFor({ hooks, lookUps }) {
  return [
    ["Bare Node (`node -e 0`)", "", (at) => `${at.hooks.nodeMs.toFixed(1)} ms`],
    ["Installed hook, median", "0.25x Node", (at) => times(at.hooks.installed)],
    ["Installed hook, 99th percentile", "1x Node", (at) => times(at.hooks.installedP99)],
    ["Installed hook, 64 KB payload", "0.25x Node", (at) => times(at.hooks.installedLarge)],
    [
      "Installed hook, a call that asks git what is at stake",
      "",
      (at) => times(at.hooks.installedDestructive),
    ],
    ["Installed hook against an empty log", "1.2x", (at) => times(at.hooks.installedGrowth)],
    ["One-shot `hook`", "3x Node", (at) => times(at.hooks.oneShot)],
    ["One-shot `hook` against an empty log", "1.2x", (at) => times(at.hooks.oneShotGrowth)],
    ...Object.keys(hooks.peers).map((peer) => [
      `Hook of \`${peer}\``,
      "",
      (at) => times(at.hooks.peers[peer]),
    ]),
    ["A durable commit", "", (at) => `${at.serve.commit.toFixed(2)} ms`],
    ["`serve`, a piped line beyond the commit", "0.3 ms", (at) => `${at.serve.beyondCommit.toFixed(2)} ms`],
    ["`serve`, a lone line beyond the commit", "0.3 ms", (at) => `${at.serve.inTurn.toFixed(2)} ms`],
    ["Reading and parsing the transcripts", "", (at) => seconds(at.imported.parseMs)],
    [
      "`replay`, calls a second",
      "200,000 from 100,000 up",
      (at) => whole((1000 * at.size) / at.folds.replay.ms),
    ],
    [
      "`replay` against parsing",
      "0.8x from 100,000 up",
      (at) => times(at.folds.replay.ms / at.imported.parseMs),
    ],
    ["`replay`, memory", "300 MB", (at) => megabytes(at.folds.replay.megabytes)],
    ["`replay --rules` against `replay`", "", (at) => times(at.folds.comparison.ms / at.folds.replay.ms)],
    ["`report` against `replay`", "1.5x", (at) => times(at.folds.report.ms / at.folds.replay.ms)],
    ["`report --html` against `replay`", "", (at) => times(at.folds.page.ms / at.folds.replay.ms)],
    ["`suggest` against `replay`", "4x", (at) => times(at.folds.suggest.ms / at.folds.replay.ms)],
    ["`suggest --instructions`, 12 rules", "", (at) => seconds(at.folds.suggestInstructions.ms)],
    ["`replay --permissions`", "", (at) => seconds(at.folds.replayPermissions.ms)],
    ["`suggest --permissions`", "", (at) => seconds(at.folds.suggestPermissions.ms)],
    ["`secrets`", "0.5 s at 37,000", (at) => seconds(at.folds.secrets.ms)],
    ["`audit`, with nothing to import", "", (at) => seconds(at.folds.audit.ms)],
    ["`find TEXT`", "0.5 s at 37,000", (at) => seconds(at.folds.findText.ms)],
    ["`find --deletes GLOB`", "0.5 s at 37,000", (at) => seconds(at.folds.findPattern.ms)],
    ["`import` against parsing", "4x", (at) => times(at.imported.ms / at.imported.parseMs)],
    ["`import`, memory", "flat", (at) => megabytes(at.imported.megabytes)],
    ["`import`, nothing new", "0.5 s", (at) => seconds(at.imported.againMs)],
    ...Object.keys(lookUps).map((name) => [
      `\`${name}\``,
      /explain|review|status/.test(name) ? "8x Node" : "",
      (at) => times(at.lookUps[name]),
    ]),
    ...["verify", "export", "erase"].map((name) => [`\`${name}\``, "", (at) => seconds(at.wholeLog[name])]),
    ["`replay` that rebuilds `cache.db`", "", (at) => seconds(at.wholeLog.rebuild)],
  ];
}

export function markdown(measured, drawn) {
  const header = ["Calls stored", "Target", ...measured.map(({ size }) => whole(size))];
  const rows = rowsFor(measured[0]).map(([what, target, read]) => [what, target, ...measured.map(read)]);
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column].length)));
  const line = (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  return [
    ...[header, widths.map((width) => "-".repeat(width)), ...rows].map(line),
    "",
    `The transcripts as they are: \`import\` takes ${times(drawn.ms / drawn.parseMs)} the time to parse them (target 4x), ` +
      `and \`log.db\` takes ${(drawn.bytesPerCall / 1000).toFixed(1)} KB a call (target 3.5 KB).`,
  ].join("\n");
}
