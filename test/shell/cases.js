import fs from "node:fs";
import path from "node:path";
import { parseLines } from "../support/sandbox.js";

const folder = path.resolve(import.meta.dirname, "../fixtures/commands");
const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");

/** In `<rule>.txt`, `+` starts a command that the rule fires on, `-` one that it passes, and `#` a kind. */
function casesOf(name) {
  const cases = [];
  let kind = "";
  for (const line of read(name).split("\n")) {
    const text = line.slice(2);
    if (line[0] === "#") kind = text;
    else if (line[0] === " ") cases.at(-1).command += `\n${text}`;
    else if (line)
      cases.push({ rule: path.basename(name, ".txt"), fires: line[0] === "+", kind, command: text });
  }
  return cases;
}

/** Commands as they would be typed in /home/dev/app. The labels in the text files are model-labelled. */
export const cases = fs
  .readdirSync(folder)
  .flatMap((name) => (name.endsWith(".txt") ? casesOf(name) : parseLines(read(name))));
