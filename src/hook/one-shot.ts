// The hook as a process of its own: one payload in, one reply out.
import { readSync, writeSync } from "node:fs";
import { codeOf } from "../base/errors.ts";
import { Home, userHomeOf } from "../home/home.ts";
import { sleep } from "../log/sqlite.ts";
import { HookCaches } from "./caches.ts";
import { readHookFlags } from "./hook-flags.ts";
import { handleDelivery } from "./hook.ts";
import { PayloadBytes } from "./payload.ts";
import { hookReply, probeReply } from "./replies.ts";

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

/** Answers the payload on stdin. */
export async function runHook(args: readonly string[]): Promise<void> {
  const { flags, problem } = readHookFlags(args);
  if (problem) write(2, `hindcast: ${problem}; see \`hindcast hook --help\`.\n`);
  const cwd = currentFolder();
  const home = Home.locate(flags.dir, process.env, cwd);
  const caches = new HookCaches(home);
  const caller = { ...flags, cwd, userHome: userHomeOf(process.env) };
  const reply = flags.probe
    ? probeReply()
    : hookReply(await handleDelivery(caches, { ...caller, ...readInput().decode() }));
  write(1, reply.stdout);
  write(2, reply.stderr);
  // The launcher has a number added to the exit code, so that it can tell an answer from a crash.
  process.exitCode = (Number(process.env.HINDCAST_EXIT_BASE) || 0) + reply.exitCode;
  caches.tidy();
  caches.close();
  if (flags.startResident && !flags.probe) (await import("./resident/start.ts")).startResident(home);
}
