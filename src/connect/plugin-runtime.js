// @ts-nocheck -- a part of each plugin, which has `ENTRY` and `callHook` before it
/* global callHook, ENTRY */
import { homedir as userHomeFolder } from "node:os";

const NO_OPINION = { answer: "pass" };
let lastDelivery = Promise.resolve();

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
// oxlint-disable-next-line no-unused-vars -- the agent's plugin follows in the same file
function ask(payload) {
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
