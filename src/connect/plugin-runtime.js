/* global callHook, ENTRY */
import { homedir as userHomeFolder } from "node:os";

/** @type {PluginReply} */
const NO_OPINION = { answer: "pass" };
let lastDelivery = Promise.resolve(NO_OPINION);

async function deliver(payload) {
  try {
    const launcher = ENTRY.launcher.replace(/^~(?=\/)/, userHomeFolder);
    return { ...NO_OPINION, ...JSON.parse(await callHook(launcher, ENTRY.flags, payload)) };
  } catch {
    // hindcast is not installed here. Where it is, it answers for its own failures.
    return NO_OPINION;
  }
}

/** Never rejects. Payloads go one at a time, so that the log has them in the order they happened. */
export function ask(payload) {
  let text;
  try {
    // Taken now: the agent goes on changing these objects.
    text = JSON.stringify(payload, (_, value) => (typeof value === "bigint" ? String(value) : value));
  } catch {
    return Promise.resolve(NO_OPINION);
  }
  lastDelivery = lastDelivery.then(() => deliver(text));
  return lastDelivery;
}
