// A process that stays, so that a hook call need not start Node. It is only a cache: it runs the same code
// as `hook`, holds nothing that is not in the log, and may be killed at any moment.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, realpathSync, rmSync, statSync } from "node:fs";
import { createServer, type AddressInfo, type Socket } from "node:net";
import path from "node:path";
import { readTextIfExists, replaceFile } from "../../base/files.ts";
import { userHomeOf, type Home } from "../../home/home.ts";
import { PROGRAM } from "../../home/program.ts";
import { residentFiles } from "../../home/resident-files.ts";
import { sqliteProblem } from "../../log/native.ts";
import { HookCaches } from "../caches.ts";
import { readHookFlags } from "../hook-flags.ts";
import { handleDelivery } from "../hook.ts";
import { hookReply, PROBE_REPLY } from "../replies.ts";
import { encodeReply, RequestReader, type Request } from "./request.ts";

const IDLE_MS = 15 * 60_000;
const CHECK_EVERY_MS = 500;
const CATCH_UP_PAUSE_MS = 15;
const SILENCE_MS = 10_000;

function programStamp(): string {
  const stats = statSync(PROGRAM, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.ctimeMs}`;
}

function isSameFolder(one: string, other: string): boolean {
  return one === other || realpathSync.native(one) === realpathSync.native(other);
}

export function runResident(home: Home): void {
  const files = residentFiles(home);
  const caches = new HookCaches(home);
  const callerToken = randomBytes(16).toString("hex");
  const ownToken = randomBytes(16).toString("hex");
  const stamp = programStamp();
  let address = "";
  let lastUse = Date.now();
  const isOwner = (): boolean => readTextIfExists(files.address) === address;

  function exit(): never {
    if (isOwner()) rmSync(files.address, { force: true });
    caches.close();
    process.exit(0);
  }

  function exitIfUnwanted(): void {
    const isIdle = Date.now() - lastUse > IDLE_MS;
    if (isIdle || !isOwner() || existsSync(files.offSwitch) || programStamp() !== stamp) exit();
  }

  async function answer(socket: Socket, { cwd, userHome, args, bytes }: Request): Promise<void> {
    lastUse = Date.now();
    const { flags } = readHookFlags(args);
    // Without SQLite the resident gives up. The launcher then runs the hook itself, which looks for a Node that fits.
    if (sqliteProblem() !== undefined) exit();
    // A copy of a home holds this one's address too. Its launcher then starts a resident of its own.
    if (flags.dir && !isSameFolder(path.resolve(cwd, flags.dir), home.folder)) return void socket.destroy();
    const delivery = { ...flags, ...bytes.decode(), cwd, userHome: userHomeOf({ HOME: userHome }) };
    socket.end(encodeReply(flags.probe ? PROBE_REPLY : hookReply(await handleDelivery(caches, delivery))));
    caches.tidy();
    if (caches.isLagging) catchingUp.refresh();
  }

  /** After an upgrade or a change of rules, earlier history is read between answers, a little at a time. */
  const catchingUp = setTimeout(() => caches.catchUp() && catchingUp.refresh(), CATCH_UP_PAUSE_MS);

  function readRequest(socket: Socket): void {
    const reader = new RequestReader();
    socket.on("data", (chunk: Buffer) => {
      const request = reader.add(chunk);
      // Bash cannot turn off Nagle's algorithm. A byte back acknowledges its chunk at once, not 40 ms later.
      if (!request) return void socket.write(" ");
      socket.removeAllListeners("data");
      answer(socket, request).catch(() => socket.destroy());
    });
  }

  /** The caller proves itself first, so that a stranger who connects learns nothing. */
  function greet(socket: Socket): void {
    socket.on("error", () => socket.destroy());
    socket.setTimeout(SILENCE_MS, () => socket.destroy());
    socket.once("data", (greeting: Buffer) => {
      const expected = Buffer.from(`${callerToken}\n`);
      if (greeting.length !== expected.length || !timingSafeEqual(greeting, expected))
        return void socket.destroy();
      if (programStamp() !== stamp) exit();
      readRequest(socket);
      socket.write(`${ownToken}\n`);
    });
  }

  const server = createServer({ noDelay: true }, greet).listen(0, "127.0.0.1", () => {
    // Writing the address must not bring back a home that was removed while this process started.
    if (!existsSync(files.lastStart)) process.exit(0);
    const { port } = server.address() as AddressInfo;
    address = `${port} ${callerToken} ${ownToken} ${process.pid}\n`;
    replaceFile(files.address, address);
    setInterval(exitIfUnwanted, CHECK_EVERY_MS);
  });
  process.on("SIGTERM", exit);
}
