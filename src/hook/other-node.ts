// After an upgrade of Node, an earlier one is often still installed, and the SQLite module loads in that.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import path from "node:path";
import type { Reply } from "../agents/agent.ts";
import { PROGRAM } from "../home/program.ts";

/** Where version managers and Homebrew keep their Nodes. `*` stands for each version's folder. */
const INSTALLATIONS = [
  "~/.nvm/versions/node/*",
  "~/.local/share/fnm/node-versions/*/installation",
  "~/Library/Application Support/fnm/node-versions/*/installation",
  "~/.volta/tools/image/node/*",
  "~/.asdf/installs/nodejs/*",
  "~/.local/share/mise/installs/node/*",
  "~/.nodenv/versions/*",
  "/usr/local/n/versions/node/*",
  "/opt/homebrew/Cellar/node/*",
  "/opt/homebrew/opt/node@*",
  "/usr/local/opt/node@*",
  "/usr/local",
  "/usr",
];
/** The whole search ends in time for an agent that gives the hook three seconds. */
const SEARCH_MS = 2000;
/** Keeps the other Node from searching in its turn. */
const IS_SECOND_TRY = "HINDCAST_OTHER_NODE";

function expand(pattern: string): string[] {
  const [start = "", end] = pattern.split("*");
  if (end === undefined) return [pattern];
  const folder = path.dirname(`${start}*`);
  try {
    const entries = readdirSync(folder).map((name) => path.join(folder, name));
    return entries.filter((entry) => entry.startsWith(start)).map((entry) => entry + end);
  } catch {
    return [];
  }
}

function otherNodes(userHome: string): Set<string> {
  const onPath = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const installed = INSTALLATIONS.flatMap((pattern) =>
    expand(pattern.replace("~", () => userHome)).reverse(),
  );
  const files = [...onPath, ...installed.map((folder) => `${folder}/bin`)].map((folder) => `${folder}/node`);
  const nodes = new Set(files.filter((file) => existsSync(file)).map((file) => realpathSync(file)));
  nodes.delete(realpathSync(process.execPath));
  return nodes;
}

/** Runs this hook call in a Node that fits, which then also starts the resident. Undefined if there is none. */
export function replyFromOtherNode(
  args: readonly string[],
  input: string,
  userHome: string,
): Reply | undefined {
  if (process.env[IS_SECOND_TRY]) return undefined;
  const env = { ...process.env, [IS_SECOND_TRY]: "1", HINDCAST_EXIT_BASE: "" };
  const deadline = Date.now() + SEARCH_MS;
  for (const node of otherNodes(userHome)) {
    const timeout = deadline - Date.now();
    if (timeout <= 0) break;
    const probe = spawnSync(node, [PROGRAM, "hook", "--probe"], { env, timeout, encoding: "utf8" });
    if (!probe.stdout?.startsWith('{"hindcast"')) continue;
    const { status, stdout, stderr } = spawnSync(node, [PROGRAM, "hook", ...args], {
      env,
      input,
      encoding: "utf8",
    });
    if (status === 0 || status === 2) return { stdout, stderr, exitCode: status };
  }
  return undefined;
}
