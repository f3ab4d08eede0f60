// Passwords in addresses: `postgres://app:…@db`, `app:…@db:5432`, `app:…@tcp(db)`.
import { wordSet } from "../base/words.ts";
import { claim } from "./claim.ts";
import { holdsCommand } from "./hidden-commands.ts";
import { isGenerated } from "./looks.ts";
import { type Anchor, endOf, isAlphanumeric, matchAt, type Scan } from "./span.ts";

/** `://user:password@`, but neither `host:8080/…@` nor an image's `name:tag@sha256:…`. */
const USER_INFO =
  /:\/\/([^\s:/?#"'`\\<>]{0,128})(?::(?!\d{1,5}[/?#,])([^\s/"'`<>]{1,256}|[\w+/=-]{1,256}|[^\s"'`]{10,64}))?@(?=[\w[$%{/-])(?!sha\d+:)/y;

/** A password with an unescaped slash or bracket counts only if it looks generated. */
function isPasswordOfAddress(password: string): boolean {
  if (password === "x-oauth-basic" || holdsCommand(password)) return false;
  return /^[^/<>]+$|^[\w+/=-]+$/.test(password) || (isGenerated(password) && !password.includes("://"));
}

function detectUserInfo(scan: Scan, at: number): void {
  const match = matchAt(USER_INFO, scan.text, at);
  if (!match) return;
  const [, user = "", password] = match;
  const userEnd = at + "://".length + user.length;
  const start = userEnd + ":".length;
  if (password && isPasswordOfAddress(password) && claim(scan, start, start + password.length, "password"))
    return;
  // With no password, or a dummy one, the user is often a token.
  if (/^[\w-]+$/.test(user)) claim(scan, userEnd - user.length, userEnd, "key");
}

const ORACLE_LOGIN = /(:thin:\w{1,64}\/)([^\s"'`@]{1,128})@/y;

function detectOracle(scan: Scan, at: number): void {
  const [, leadIn = "", password] = matchAt(ORACLE_LOGIN, scan.text, at) ?? [];
  const start = at + leadIn.length;
  if (password && !holdsCommand(password)) claim(scan, start, start + password.length, "password");
}

export const loginAnchors: readonly Anchor[] = [
  { literal: "://", detect: detectUserInfo },
  { literal: ":thin:", detect: detectOracle },
];

const LOGIN_BEFORE = /(?<=(?:^|[\s"'`=(])([A-Za-z][\w.-]{0,63}):(?!\/\/)([^\s"'`]{3,128}))@/y;
/** What a mail address or a package's version never has after its @. */
const SERVER =
  /(?:tcp|unix)\(|(?:localhost|\d{1,3}(?:\.\d{1,3}){3})\b(?!\.)|(?!sha\d)[a-z][\w.-]{0,100}(?::\d{2,5}\b|\.[a-z]{2,}\/)/y;
const DOMAIN = /[a-z][\w-]{0,63}(?:\.[\w-]{1,63}){0,8}\.[a-z]{2,12}(?![\w.(-])/y;
const ACCOUNTS = wordSet("root admin administrator postgres mysql sa app deploy guest ubuntu pi elastic");
/** Labels and schemes that come before a mail address or a package. */
const LABELS = wordSet("mailto sip sips xmpp acct from to cc author email npm jsr github go git ssh jdbc");

function isLogin(text: string, hostStart: number, user: string, password: string): boolean {
  const isPlaceInFile = /^\d+:|[/\\]/.test(password) && !isGenerated(password);
  const isLabel = LABELS.has(user.toLowerCase()) || /-(?:by|to)$|\.(?:md|txt|json|ya?ml)$/i.test(user);
  if (isLabel || isPlaceInFile || holdsCommand(password)) return false;
  if (endOf(SERVER, text, hostStart) >= 0) return true;
  const couldBeMailbox = /^[<[]?(?:[a-z\d._+%-]+|[A-Za-z._-]+)$/.test(password);
  return !couldBeMailbox || (ACCOUNTS.has(user) && password !== user);
}

/** `user:password@host` with no scheme. It searches by itself, since `@` is too short for an anchor. */
export function findBareLogins(text: string): Scan["spans"] {
  const scan: Scan = { text, spans: [] };
  for (let at = text.indexOf("@"); at >= 0; at = text.indexOf("@", at + 1)) {
    if (!isAlphanumeric(text.charCodeAt(at + 1)) || !(text.charCodeAt(at - 1) > 32)) continue;
    if (endOf(SERVER, text, at + 1) < 0 && endOf(DOMAIN, text, at + 1) < 0) continue;
    const [, user = "", password] = matchAt(LOGIN_BEFORE, text, at) ?? [];
    if (password && isLogin(text, at + 1, user, password)) claim(scan, at - password.length, at, "password");
  }
  return scan.spans;
}
