#!/usr/bin/env node
// Runs one of the two bundles from V8's compiled form of it, which Node 20 does not keep by itself.
import { readFileSync } from "node:fs";
import path from "node:path";
import { Script } from "node:vm";
import { rewriteFile } from "../../base/files.ts";

function readCompiled(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

function saveCompiled(file: string, script: Script): void {
  try {
    rewriteFile(file, script.createCachedData());
  } catch {
    // An installation that cannot be written only starts more slowly.
  }
}

/**
 * Each bundle has one compiled form for each version of Node. The first run saves it, with the functions
 * that it used; the build's warm-up runs add those of the other common commands.
 */
function runBundle(name: string): void {
  const filename = path.join(__dirname, `${name}.js`);
  const compiledName = `${name}-${BUILD_DIGEST}-${process.version}-${process.arch}`;
  const compiledFile = path.join(__dirname, "compiled", compiledName);
  const cachedData = readCompiled(compiledFile);
  // The build has made each bundle one function, in ASCII.
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData });
  const isWarmUp = process.env.HINDCAST_WARM_UP !== undefined;
  if (isWarmUp || !cachedData) process.once("exit", () => saveCompiled(compiledFile, script));
  script.runInThisContext()(require, filename);
}

const [command, ...args] = process.argv.slice(2);
const wantsHelp = args.includes("--help") || args.includes("-h");
const isHook = (command === "hook" && !wantsHelp) || (command === "resident" && args.length === 1);
runBundle(isHook ? "hook" : "commands");
