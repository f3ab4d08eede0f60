// The launcher's hand-over, for plugins that run inside an agent. They embed this text.
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

const PROOF_WAIT_MS = 1000;
const ANSWER_WAIT_MS = 5000;
const ONE_SHOT_WAIT_MS = 20_000;

/**
 * @param {string} home
 * @param {string[]} flags
 * @param {string} payload
 * @returns {Promise<string>}
 */
function askResident(home, flags, payload) {
  return new Promise((resolve, reject) => {
    if (process.env.HINDCAST_RESIDENT === "off" || existsSync(join(home, "no-resident")))
      throw new Error("off");
    const [port, ourToken, itsToken] = readFileSync(join(home, "resident", "address"), "utf8").split(" ");
    const socket = connect({ host: "127.0.0.1", port: Number(port), noDelay: true });
    const fields = [process.cwd(), process.env.HOME || homedir(), "--dir", home, ...flags];
    let heard = "";
    let isProven = false;
    socket.setEncoding("utf8").setTimeout(PROOF_WAIT_MS, () => socket.destroy());
    socket.on("error", reject).on("close", () => reject(new Error("no answer")));
    socket.on("data", (text) => {
      heard += text;
      if (!isProven && heard.includes("\n")) {
        isProven = heard === `${itsToken}\n`;
        if (!isProven) return void socket.destroy();
        heard = "";
        socket.setTimeout(ANSWER_WAIT_MS);
        socket.write([fields.length, ...fields, Buffer.byteLength(payload), payload].join("\0"));
      }
      const reply = isProven ? /^ *\d+\n([^\0]*)\0[^\0]*\0/.exec(heard)?.[1] : undefined;
      if (reply !== undefined) resolve(reply);
    });
    socket.write(`${ourToken}\n`);
  });
}

/**
 * Gives the hook's standard output, or nothing where hindcast could not run.
 *
 * @param {string} launcher
 * @param {string[]} flags
 * @param {string} payload
 * @returns {Promise<string>}
 */
export async function callHook(launcher, flags, payload) {
  // With one id for both tries, an event is recorded once even if the resident died after committing it.
  const once = [...flags, "--delivery", `${process.pid}-${Math.random().toString(36).slice(2)}`];
  try {
    return await askResident(dirname(dirname(launcher)), once, payload);
  } catch {
    return new Promise((resolve) => {
      const child = execFile(launcher, once, { timeout: ONE_SHOT_WAIT_MS }, (_error, stdout) =>
        resolve(stdout),
      );
      child.stdin?.on("error", () => {}).end(payload);
    });
  }
}
