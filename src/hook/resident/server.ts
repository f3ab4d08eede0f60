// A process that stays, so that a hook call need not start Node. It is only a cache: it runs the same code
// as `hook`, holds nothing that is not in the log, and may be killed at any moment.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, rmSync, statSync } from "node:fs";
import { createServer, type AddressInfo, type Socket } from "node:net";
import { readTextIfExists, replaceFile } from "../../base/files.ts";
import { userHomeOf, type Home } from "../../home/home.ts";
import { PROGRAM } from "../../home/program.ts";
import { residentFiles, type ResidentFiles } from "../../home/resident-files.ts";
import { HookCaches } from "../caches.ts";
import { readHookFlags } from "../hook-flags.ts";
import { handleDelivery } from "../hook.ts";
import { hookReply, probeReply } from "../replies.ts";
import { encodeReply, RequestReader, type Request } from "./request.ts";

const IDLE_MS = 15 * 60_000;
const CHECK_EVERY_MS = 500;
const SILENCE_MS = 10_000;

function programStamp(): string {
  const stats = statSync(PROGRAM, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.ctimeMs}`;
}

class Resident {
  readonly #files: ResidentFiles;
  readonly #caches: HookCaches;
  readonly #callerToken = randomBytes(16).toString("hex");
  readonly #ownToken = randomBytes(16).toString("hex");
  readonly #stamp = programStamp();
  #address = "";
  #lastUse = Date.now();

  constructor(home: Home) {
    this.#files = residentFiles(home);
    this.#caches = new HookCaches(home);
  }

  #isOwner(): boolean {
    return readTextIfExists(this.#files.address) === this.#address;
  }

  #exit(): never {
    if (this.#isOwner()) rmSync(this.#files.address, { force: true });
    this.#caches.close();
    process.exit(0);
  }

  #exitIfUnwanted(): void {
    const isIdle = Date.now() - this.#lastUse > IDLE_MS;
    if (isIdle || !this.#isOwner() || existsSync(this.#files.offSwitch) || programStamp() !== this.#stamp)
      this.#exit();
  }

  async #answer(socket: Socket, request: Request): Promise<void> {
    this.#lastUse = Date.now();
    const { flags } = readHookFlags(request.args);
    const userHome = userHomeOf({ HOME: request.userHome });
    const delivery = { ...flags, ...request.bytes.decode(), cwd: request.cwd, userHome };
    const reply = flags.probe ? probeReply() : hookReply(await handleDelivery(this.#caches, delivery));
    socket.end(encodeReply(reply));
    this.#caches.tidy();
  }

  #readRequest(socket: Socket): void {
    const reader = new RequestReader();
    const onData = (chunk: Buffer): void => {
      const request = reader.add(chunk);
      // Bash cannot turn off Nagle's algorithm. A byte back acknowledges its chunk at once, not 40 ms later.
      if (!request) return void socket.write(" ");
      socket.off("data", onData);
      this.#answer(socket, request).catch(() => socket.destroy());
    };
    socket.on("data", onData);
  }

  /** The caller proves itself first, so that a stranger who connects learns nothing. */
  #greet(socket: Socket): void {
    socket.on("error", () => socket.destroy());
    socket.setTimeout(SILENCE_MS, () => socket.destroy());
    socket.once("data", (greeting: Buffer) => {
      const expected = Buffer.from(`${this.#callerToken}\n`);
      if (greeting.length !== expected.length || !timingSafeEqual(greeting, expected))
        return void socket.destroy();
      if (programStamp() !== this.#stamp) this.#exit();
      this.#readRequest(socket);
      socket.write(`${this.#ownToken}\n`);
    });
  }

  start(): void {
    const server = createServer({ noDelay: true }, (socket) => this.#greet(socket));
    server.listen(0, "127.0.0.1", () => {
      // Writing the address must not bring back a home that was removed while this process started.
      if (!existsSync(this.#files.lastStart)) process.exit(0);
      const { port } = server.address() as AddressInfo;
      this.#address = `${port} ${this.#callerToken} ${this.#ownToken} ${process.pid}\n`;
      replaceFile(this.#files.address, this.#address);
      setInterval(() => this.#exitIfUnwanted(), CHECK_EVERY_MS);
    });
    process.on("SIGTERM", () => this.#exit());
  }
}

export function runResident(home: Home): void {
  new Resident(home).start();
}
