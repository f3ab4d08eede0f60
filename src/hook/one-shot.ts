// The hook as a process of its own: one payload in, one reply out.
import { readSync, writeSync } from "node:fs";
import type { Reply } from "../agents/agent.ts";
import { codeOf } from "../base/errors.ts";
import { Home, userHomeOf } from "../home/home.ts";
import { sqliteProblem } from "../log/native.ts";
import { sleep } from "../log/sqlite.ts";
import { HookCaches } from "./caches.ts";
import { readHookFlags } from "./hook-flags.ts";
import { handleDelivery } from "./hook.ts";
import { PayloadBytes } from "./payload.ts";
import { hookReply, PROBE_REPLY } from "./replies.ts";

const CHUNK_BYTES = 64 * 1024;

/** Retries a read or write, since an agent may hand over a non-blocking pipe. Node's streams are too slow to load. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") return 0;
      sleep(1);
    }
  }
}

function readInput(): PayloadBytes {
  const bytes = new PayloadBytes();
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (;;) {
    const size = whenReady(() => readSync(0, buffer));
    if (size === 0) return bytes;
    bytes.add(Buffer.from(buffer.subarray(0, size)));
  }
}

function write(descriptor: number, text: string): void {
  for (let rest = Buffer.from(text); rest.length > 0;) {
    const written = whenReady(() => writeSync(descriptor, rest));
    if (written === 0) return;
    rest = rest.subarray(written);
  }
}

/** Falls back on `$PWD`, since the agent may have deleted the folder that it starts its hooks in. */
function currentFolder(): string {
  try {
    return process.cwd();
  } catch {
    return process.env.PWD ?? "/";
  }
}

function send({ stdout, stderr, exitCode }: Reply): void {
  write(1, stdout);
  write(2, stderr);
  // The launcher has a number added to the exit code, so that it can tell an answer from a crash.
  process.exitCode = (Number(process.env.HINDCAST_EXIT_BASE) || 0) + exitCode;
}

/** Answers the payload on stdin. */
export async function runHook(args: readonly string[]): Promise<void> {
  const { flags, problem } = readHookFlags(args);
  if (problem) write(2, `hindcast: ${problem}; see \`hindcast hook --help\`.\n`);
  const cwd = currentFolder();
  const userHome = userHomeOf(process.env);
  const payload = (flags.probe ? new PayloadBytes() : readInput()).decode();
  const noSqlite = sqliteProblem();
  if (noSqlite !== undefined) {
    const { replyFromOtherNode } = await import("./other-node.ts");
    const reply = payload.isTooLarge ? undefined : replyFromOtherNode(args, payload.text, userHome);
    if (reply) return send(reply);
    write(2, `${noSqlite}\n`);
  }
  if (flags.probe) return noSqlite === undefined ? send(PROBE_REPLY) : undefined;

  // Without SQLite the event is spooled, and the rules that need no history still decide.
  const home = Home.locate(flags.dir, process.env, cwd);
  const caches = new HookCaches(home);
  send(hookReply(await handleDelivery(caches, { ...flags, ...payload, cwd, userHome })));
  caches.tidy();
  caches.close();
  if (flags.startResident && noSqlite === undefined)
    (await import("./resident/start.ts")).startResident(home);
}
