// From a value in a secret's position to the spans that are secret in it.
import { isRandom } from "./looks.ts";
import type { Level } from "./names.ts";
import { plainEnd, readValue, type Value } from "./read-value.ts";
import { endOf, matchAt, type Scan } from "./span.ts";
import { isSecretValue, SAMPLE } from "./values.ts";

const KINDS: Readonly<Record<Level, string>> = {
  password: "password",
  secret: "secret",
  token: "token",
  key: "key",
  vague: "key",
  cookie: "cookie",
};

/** The secret as its owner knows it, so that it has one fingerprint however it was written down. */
function decoded(written: string): string {
  if (written.includes("\\")) return written.replace(/\\+([^\w\s]|$)?/g, (_, escaped = "\\") => escaped);
  if (!/%[2-7][\dA-F]/.test(written)) return written;
  return written.replace(/%([2-7][\dA-F])/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

/** Records the text from `start` to `end` if it is a secret. */
export function claim({ text, spans }: Scan, start: number, end: number, level: Level): boolean {
  const written = text.slice(start, end);
  if (!isSecretValue(written, level)) return false;
  spans.push({ start, end, kind: KINDS[level], secret: decoded(written) });
  return true;
}

const SCHEME =
  /(?:bearer|basic|token|bot|api-?key|key|negotiate|ntlm|oauth|ssws|splunk|dpop|geniekey|jwt|client-id)(?:[ \t]{1,4}|%20)(?=[\w+/.~=-]{3})/iy;
const COOKIE_NAME = /([\w.%$-]{1,80})=/y;
const COOKIE_GAP = /; ?(?=[\w.%$-]{1,80}=)/y;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|_ga.*|_gid)$/i;
const SESSION_COOKIE = /sess|sid|auth|token|jwt|[cx]srf|remember|login|key|secret/i;

/** Where the credential starts in `Bearer x` and the like, or -1. */
export function afterScheme(text: string, at: number): number {
  return endOf(SCHEME, text, at);
}

/** Claims the values of `a=1; b=2` that are credentials, and returns where the list ends. */
function claimCookies(scan: Scan, from: number): number {
  let end = from;
  for (let at = from; at >= 0; at = endOf(COOKIE_GAP, scan.text, end)) {
    const name = matchAt(COOKIE_NAME, scan.text, at)?.[1];
    if (name === undefined) break;
    const start = at + name.length + 1;
    end = plainEnd(scan.text, start);
    const level = SESSION_COOKIE.test(name) && /\d/.test(scan.text.slice(start, end)) ? "secret" : "cookie";
    if (!COOKIE_ATTRIBUTE.test(name)) claim(scan, start, end, level);
  }
  return end;
}

/** Claims a value, past any `Bearer` or the like. Returns the end of what it claimed, or 0. */
export function claimValue(scan: Scan, value: Value, level: Level): number {
  const { text } = scan;
  if (level === "cookie") {
    const end = claimCookies(scan, value.start);
    if (end > value.start) return end;
  }
  const pastScheme = level === "password" ? -1 : afterScheme(text, value.start);
  const credential = pastScheme < 0 ? value : readValue(text, pastScheme);
  if (!credential) return 0;
  const { start, quote } = credential;
  const sample = text.slice(start, Math.min(credential.end, start + SAMPLE));
  // To a shell, backticks hold a command.
  if (quote === "`" && (/\s/.test(sample) || !isRandom(sample))) return 0;
  const judgedAs = pastScheme < 0 ? level : "token";
  if (!isSecretValue(sample, judgedAs)) return 0;
  const end = quote === "" && sample.length === SAMPLE ? plainEnd(text, start) : credential.end;
  if (quote !== "" && sample.length === SAMPLE && /[\s`]|\$\(/.test(text.slice(start, end))) return 0;
  return claim(scan, start, end, judgedAs) ? end : 0;
}

export function claimAt(scan: Scan, at: number, level: Level): number {
  const value = readValue(scan.text, at);
  return value ? claimValue(scan, value, level) : 0;
}
