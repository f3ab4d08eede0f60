#!/usr/bin/env node
// Runs one of the two bundles from V8's compiled form of it, which Node 20 does not keep by itself.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Script } from "node:vm";

function readCompiled(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

function saveCompiled(file: string, script: Script): void {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(`${file}.${process.pid}`, script.createCachedData());
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // An installation that cannot be written only starts more slowly.
  }
}

function compiledFile(name: string): string {
  return path.join(__dirname, "compiled", `${name}-${BUILD_DIGEST}-${process.version}-${process.arch}`);
}

/**
 * The build leaves a compiled form for each common command, with just the functions that it uses. Any other
 * command, or another version of Node, gets the form that the first such run saved.
 */
function runBundle(name: string, command = ""): void {
  const filename = path.join(__dirname, `${name}.js`);
  const [own, shared] = [compiledFile(`${name}-${command.replace(/\W/g, "")}`), compiledFile(name)];
  const isWarmUp = process.env.HINDCAST_WARM_UP !== undefined;
  const cachedData = readCompiled(own) ?? (isWarmUp ? undefined : readCompiled(shared));
  // The build has made each bundle one function, in ASCII.
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData });
  // At exit it holds all the functions that this run needed.
  if (isWarmUp || !cachedData) process.once("exit", () => saveCompiled(isWarmUp ? own : shared, script));
  script.runInThisContext()(require, filename);
}

const [command, ...args] = process.argv.slice(2);
const wantsHelp = args.includes("--help") || args.includes("-h");
const isHook = (command === "hook" && !wantsHelp) || (command === "resident" && args.length === 1);
runBundle(isHook ? "hook" : "commands", command);
