// The labels in the text files are model-labelled.
import fs from "node:fs";
import path from "node:path";
import { parseLines } from "../support/sandbox.js";

/** In `<rule>.txt`, `+` starts a command that the rule fires on, `-` one that it passes, and `#` a kind. */
function parseCases(rule, text) {
  const cases = [];
  let kind = "";
  for (const line of text.split("\n")) {
    const rest = line.slice(2);
    if (line[0] === "#") kind = rest;
    else if (line[0] === " ") cases.at(-1).command += `\n${rest}`;
    else if (line) cases.push({ rule, fires: line[0] === "+", kind, command: rest });
  }
  return cases;
}

function casesIn(fixtures) {
  const folder = path.resolve(import.meta.dirname, "../fixtures", fixtures);
  return fs.readdirSync(folder).flatMap((name) => {
    const text = fs.readFileSync(path.join(folder, name), "utf8");
    return name.endsWith(".txt") ? parseCases(path.basename(name, ".txt"), text) : parseLines(text);
  });
}

/** Commands as they would be typed in /home/dev/app. */
export const cases = casesIn("commands");

/** Steps as `check` takes them, with ` ;; ` between. The last one is judged. */
export const sequences = casesIn("sequences").map(({ rule, fires, command }) => ({
  rule,
  fires,
  steps: command.split(" ;; "),
}));
