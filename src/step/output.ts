// A call's output as plain text, whichever agent reported it.
import { asText, isObject, parseJson, stringsIn, type Json } from "../base/json.ts";

const TEXT_KEYS = [
  "stdout",
  "stderr",
  "output",
  "text",
  "content",
  "textResultForLlm",
  "message",
  "file",
  "result",
];

/** What agents put around a shell's output. */
const WRAPPINGS = [
  /^Exit code \d+\n/,
  /^(?:(?:Chunk ID|Wall time|Exit code|Process exited|Original token count|Total output lines)\b.*\n)+Output:\n?/,
  /^(?:Command: [^]*?\nDirectory: .*\n)?Output: (?=[^]*\n(?:Exit Code|Process Group PGID): )/,
  /(?:\nError: \(none\))?(?:\n(?:Exit Code|Signal|Background PIDs|Process Group PGID): .*)+$/,
  /\n?<(?:shellId: \S+ completed|exited) with exit code \d+>$/,
];

/** Codex's scripts print each command's result as JSON, and clipping may have cut that anywhere. */
const CHUNK = /\{"chunk_id":[^{}]*?"output":"((?:[^"\\\n]|\\.)*)(?:"\})?/g;
const TERMINAL_CODES = /\u001b(?:\[[\d;?]*[ -/]*[@-~]|\][^\u0007\u001b]*(?:\u0007|\u001b\\)|\(B)/g;

function textIn(output: Json | undefined): string {
  if (Array.isArray(output)) return output.map(textIn).join("\n");
  if (!isObject(output)) return String(output ?? "");
  const known = TEXT_KEYS.filter((key) => key in output).map((key) => textIn(output[key]));
  return (known.length > 0 ? known : stringsIn(output)).filter(Boolean).join("\n");
}

/** Without colours, carriage returns and the agent's own framing. */
export function outputTextOf(output: Json | undefined): string | undefined {
  if (output === undefined) return undefined;
  const unpacked = textIn(output).replace(
    CHUNK,
    (chunk, text: string) => asText(parseJson(`"${text}"`)) ?? (text && chunk),
  );
  const bare = WRAPPINGS.reduce((text, wrapping) => text.replace(wrapping, ""), unpacked);
  return bare.replace(TERMINAL_CODES, "").replace(/\r\n?/g, "\n");
}
