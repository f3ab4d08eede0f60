// Installs hindcast outside the checkout, from `npm pack` and from the git URL of the last commit, and
// runs `demo`. It uses the Node that runs it, so run it once for each version.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

const repository = path.resolve(import.meta.dirname, "..");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "hindcast-install-"));
const PATH = `${path.dirname(process.execPath)}:${process.env.PATH}`;
const npm = (args, cwd) =>
  execFileSync("npm", args, { cwd, env: { ...process.env, PATH }, stdio: ["ignore", "ignore", "inherit"] });

function installAndRun(name, source) {
  const folder = path.join(scratch, name);
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, "package.json"), '{ "private": true }');
  npm(["install", source], folder);
  const printed = execFileSync("node_modules/.bin/hindcast", ["demo"], {
    cwd: folder,
    env: { PATH, HOME: folder },
    encoding: "utf8",
  });
  assert.match(printed, /refused/);
  assert.ok(fs.existsSync(path.join(folder, "node_modules/hindcast/dist/types/index.d.ts")));
  console.log(`${name}: demo runs on Node ${process.version}`);
}

try {
  npm(["pack", "--pack-destination", scratch], repository);
  installAndRun("packed", path.join(scratch, fs.readdirSync(scratch)[0]));
  installAndRun("git", `git+${pathToFileURL(repository).href}`);
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
