// The baseline of import and replay: read every transcript in these folders and parse its lines.
const fs = require("node:fs");
const path = require("node:path");

let parsed = 0;
for (const folder of process.argv.slice(2)) {
  for (const name of fs.readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".jsonl"))) {
    for (const line of fs.readFileSync(path.join(folder, name), "utf8").split("\n")) {
      try {
        if (line && JSON.parse(line)) parsed++;
      } catch {
        // Real transcripts have a few lines that are not JSON.
      }
    }
  }
}
console.log(parsed);
