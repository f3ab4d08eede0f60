// Tells the person, once for each, that a secret of a known shape has reached the model.
import { writeFileSync } from "node:fs";
import { makePrivateFolder } from "../base/files.ts";
import { asObject, asText } from "../base/json.ts";
import { printable } from "../base/printable.ts";
import { inWords } from "../base/wording.ts";
import type { EventDraft } from "../event/event.schema.ts";
import { shortDigest, type Home } from "../home/home.ts";
import { isFixturePath, secretTitle } from "../redact/found.ts";
import { contentsOf } from "../step/reading.ts";

/** An empty file stands for each secret that was told of. Creating it succeeds in one process only. */
function isFirstTime(home: Home, fingerprint: string): boolean {
  try {
    makePrivateFolder(home.path("told"));
    writeFileSync(home.path("told", shortDigest(fingerprint)), "", { flag: "wx", mode: 0o600 });
    return true;
  } catch {
    return false;
  }
}

/** Undefined unless a prompt or an output holds a secret that is news. */
export function secretNotice(home: Home, event: EventDraft): string | undefined {
  const { kind, facts, time } = event;
  if (!facts.found || (kind !== "prompt" && kind !== "result")) return undefined;
  const { input: given = null } = contentsOf(event);
  const { file_path, command } = asObject(given);
  const paths = [asText(file_path) ?? "", ...(asText(command)?.match(/\S*\/\S*/g) ?? [])];
  if (paths.some((path) => isFixturePath(path.replace(`${facts.cwd}/`, "")))) return undefined;
  // What the model wrote in the call's input, it had already.
  const input = JSON.stringify(given);
  const news = Object.entries(facts.found).filter(
    ([fingerprint, { byShape, harmless, expires = Infinity, file = "" }]) =>
      byShape &&
      !harmless &&
      expires > time &&
      !isFixturePath(file) &&
      !input.includes(fingerprint) &&
      isFirstTime(home, fingerprint),
  );
  if (news.length === 0) return undefined;
  const titles = inWords(
    news.map(([, note]) => secretTitle(note)),
    "and",
  );
  const source = kind === "prompt" ? "your prompt" : "a tool's output";
  return printable(
    `hindcast: a secret in ${source} went to the model: ${titles}. Rotate ${news.length > 1 ? "them" : "it"}; \`hindcast secrets\` has the details.`,
  );
}
