// From a value in a secret's position to the spans that are secret in it.
import type { Level } from "../shell/secret-names.ts";
import { plainEnd, readValue, sampleOf, type ValueSpan } from "./read-value.ts";
import { endOf, matchAt, type Scan } from "./span.ts";
import { isSecretValue, SAMPLE } from "./values.ts";

const KINDS: Readonly<Record<Level, string>> = {
  password: "password",
  secret: "secret",
  token: "token",
  auth: "token",
  mention: "secret",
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
  /(?:bearer|basic|token|bot|api-?key|key|negotiate|ntlm|digest(?! \w+=)|oauth|ssws|splunk|dpop|geniekey|jwt|client-id)(?:[ \t]{1,4}|%20)(?=[^\s"'`]{3})/iy;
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
    const sessionLevel = /\d/.test(scan.text.slice(start, end)) ? "secret" : "token";
    if (!COOKIE_ATTRIBUTE.test(name))
      claim(scan, start, end, SESSION_COOKIE.test(name) ? sessionLevel : "cookie");
  }
  return end;
}

/** `Bearer x` ends its line or string, but "Bearer tokens expire" goes on. */
function levelAfterScheme(text: string, credential: ValueSpan, level: Level): Level {
  const goesOn = text[credential.next] === " " || text[credential.next] === "(";
  return goesOn || (level !== "token" && level !== "secret") ? "auth" : "secret";
}

function claimCredential(scan: Scan, value: ValueSpan, level: Level): number {
  const { text } = scan;
  const { start, quote } = value;
  const sample = sampleOf(text, value);
  // To a shell, backticks hold a command.
  if (quote === "`" && !isSecretValue(sample, "mention")) return 0;
  if (sample.length < SAMPLE) return claim(scan, start, value.end, level) ? value.end : 0;
  if (!isSecretValue(sample, level)) return 0;
  const end = quote === "" ? plainEnd(text, start) : value.end;
  if (quote !== "" && /[\s`]|\$\(/.test(text.slice(start, end))) return 0;
  return claim(scan, start, end, level) ? end : 0;
}

/** Claims a value, past any `Bearer` or the like. Returns the end of what it claimed, or 0. */
export function claimValue(scan: Scan, value: ValueSpan, level: Level): number {
  const { text } = scan;
  if (level === "cookie") {
    const end = claimCookies(scan, value.start);
    if (end > value.start) return end;
  }
  const pastScheme = level === "password" ? -1 : afterScheme(text, value.start);
  if (pastScheme < 0) return claimCredential(scan, value, level);
  const credential = readValue(text, pastScheme);
  return credential ? claimCredential(scan, credential, levelAfterScheme(text, credential, level)) : 0;
}

const ITEM_GAP = /,\s{0,80}/y;

/** Claims the items of a list of strings up to the first that is no secret. Returns where they end, or 0. */
export function claimList(scan: Scan, first: ValueSpan, level: Level): number {
  let claimed = 0;
  let item: ValueSpan | undefined = first;
  while (item && claimValue(scan, item, level)) {
    claimed = item.end;
    const start = endOf(ITEM_GAP, scan.text, item.next);
    item = start < 0 ? undefined : readValue(scan.text, start);
  }
  return claimed;
}

export function claimAt(scan: Scan, at: number, level: Level): number {
  const value = readValue(scan.text, at);
  return value ? claimValue(scan, value, level) : 0;
}
