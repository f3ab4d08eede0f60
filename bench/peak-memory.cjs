// Preloaded, it reports the process's peak resident memory, in KiB, on descriptor 3.
const fs = require("node:fs");

function peakKibibytes() {
  // On Linux, getrusage counts the memory of the process that started this one too.
  const status = fs.existsSync("/proc/self/status") ? fs.readFileSync("/proc/self/status", "utf8") : "";
  return /VmHWM:\s*(\d+)/.exec(status)?.[1] ?? String(process.resourceUsage().maxRSS);
}

process.on("exit", () => fs.writeSync(3, peakKibibytes()));
