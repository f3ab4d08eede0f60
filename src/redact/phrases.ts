// Secrets in a fixed place of a fixed phrase: addresses, SQL, password files and the like.
import { claim, claimAt } from "./claim.ts";
import type { Level } from "./names.ts";
import { holdsCommand } from "./read-value.ts";
import { type Anchor, type Detector, endOf, matchAt, type Scan } from "./span.ts";

/** Each pattern runs from its anchor to the start of the secret. */
const LEAD_INS: readonly (readonly [anchors: readonly string[], leadIn: RegExp, level: Level])[] = [
  [["authorization"], /authorization\\?["']?: ?\\?["']?[a-z][\w-]{1,24} (?![\w-]{1,20}=[^=\s])/iy, "key"],
  [[", signature="], /, Signature=/y, "key"],
  [["AKIA", "ASIA"], /A[KS]IA[A-Z\d]{16}["']?[,:\s]{1,8}(?=["']?[A-Za-z\d+/]{40}(?![\w+/]))/y, "key"],
  [["bw_session", "op_session"], /[BO][WP]_SESSION\w{0,40}=/y, "key"],
  [['"d":', '"p":', '"q":', '"k":', '"dp":', '"dq":', '"qi":'], /"\w\w?": ?(?="[\w-]{42})/y, "vague"],
  [["sonar.login"], /sonar\.login ?= ?/y, "key"],
  [["net user "], /net user \S{1,64} (?=[^\s/]{1,128} \/add)/iy, "password"],
  [["bearer "], /bearer {1,4}/iy, "key"],
  [
    ["identified "],
    /identified (?:with \S{1,40} )?(?:by|as) (?:password )?(?=\\*["']|\w{1,64};)/iy,
    "password",
  ],
  [["password for "], /password for \S{1,100} ?= ?(?:password\()?(?=')/iy, "password"],
  [["password("], /(?<== ?)password\((?=')/iy, "password"],
  [["requirepass", "masterauth"], /\w{10,11}["']? {1,4}/y, "password"],
  [["pass:"], /(?<=-(?:pass\w{0,4}|k)[ =]["']?)pass:/y, "password"],
  [["securestring "], /(?<=To-)SecureString (?:-String )?(?=["'])/iy, "password"],
  [
    ["auth(", "auth=(", "auth = (", "login(", "credential(", "credentials("],
    /[a-z =]{4,11}\(\\?["'][^"'\n]{1,100}["'], ?(?=\\?["'])/iy,
    "password",
  ],
  [["getconnection("], /\w{13}\((?:[^,()\n]{1,200}, ?){2}(?=\\?")/y, "password"],
  [
    [":5432:", ":5433:", ":6432:", ":6543:", ":5439:", ":25060:", ":*:"],
    /(?<=(?:^|[\s"'→]|\\n)(?:\*|[A-Za-z][\w.-]{0,200}|[\d.]{7,15})):(?:\d{4,5}|\*):(?:\*|[A-Za-z_][\w-]{0,63}):[\w*.@-]{1,64}:/y,
    "password",
  ],
];

const USER_INFO =
  /:\/\/([^\s:/?#"'`\\<>]{0,128})(?::(?!\d{1,5}[/?#,])((?:[^\s/"'`<>]{1,256}|[\w+/=-]{1,256})))?@(?=[\w[$%{/-])(?!sha\d+:)/y;

function detectUserInfo(scan: Scan, at: number): void {
  const match = matchAt(USER_INFO, scan.text, at);
  if (!match) return;
  const [, user = "", password] = match;
  const userEnd = at + "://".length + user.length;
  const isPassword = password !== undefined && password !== "x-oauth-basic" && !holdsCommand(password);
  // With no password, or a dummy one, the user is often a token.
  if (!isPassword || !claim(scan, userEnd + 1, userEnd + 1 + password.length, "password")) {
    if (/^[\w-]+$/.test(user)) claim(scan, userEnd - user.length, userEnd, "key");
  }
}

/** Connection strings with no `://`. The group is the password, which ends at the anchor or an @. */
const GO_SOURCE = /(?<=(?:^|[\s"'`=(])\w{1,64}:([^\s"'`]{1,128}))@/y;
const ORACLE_SOURCE = /:thin:\w{1,64}\/([^\s"'`@]{1,128})(?=@)/y;

function passwordIn(pattern: RegExp, passwordEnd: (match: RegExpExecArray) => number): Detector {
  return (scan, at) => {
    const match = matchAt(pattern, scan.text, at);
    if (!match?.[1] || holdsCommand(match[1])) return;
    claim(scan, passwordEnd(match) - match[1].length, passwordEnd(match), "password");
  };
}

export function phraseAnchors(): Anchor[] {
  const goSource = passwordIn(GO_SOURCE, (match) => match.index);
  const leadIns = LEAD_INS.flatMap(([literals, leadIn, level]) => {
    const detect: Detector = (scan, at) => {
      const start = endOf(leadIn, scan.text, at);
      return start < 0 ? 0 : claimAt(scan, start, level);
    };
    return literals.map((literal) => ({ literal, detect }));
  });
  return [
    ...leadIns,
    { literal: "://", detect: detectUserInfo },
    { literal: "@tcp(", detect: goSource },
    { literal: "@unix(", detect: goSource },
    { literal: ":thin:", detect: passwordIn(ORACLE_SOURCE, (match) => match.index + match[0].length) },
  ];
}
