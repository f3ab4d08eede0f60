// What is noted about each secret while its value is still at hand, so that `secrets` can list it later.
import { asNumber, asObject, parseJson } from "../base/json.ts";
import type { SecretNote } from "../event/event.schema.ts";
import { FINGERPRINT_LENGTH, isRedacted, MARKER_PREFIX, MARKER_SOURCE } from "../event/markers.ts";
import { isRandom } from "./looks.ts";
import { isSureShape } from "./shapes.ts";
import { lineBefore, type Span } from "./span.ts";
import { isUnlikelyWord } from "./values.ts";

/** By fingerprint. A secret that was a marker already has no note. */
export type Found = Map<string, SecretNote | undefined>;

const STAND_IN =
  /example|placeholder|change.?me|dummy|fake|sample|mock|fixture|not.?(?:a.?)?real|deadbeef|your.?(?:key|token|api)|secret.?(?:key|token|value)|test.?(?:key|token|secret|pass|123)/i;
const COUNTING = /012345|123456|456789|987654|abcdefg|qwerty|a1b2c3d4|abc123|(\w)\1{7}/i;
/** Passwords of local databases and of trials. */
const DEFAULT_PASSWORD =
  /^(?:passw?[a-z]{0,4}|admin|root|test|dev|local|postgres|mysql|redis|guest|minioadmin)[\d!]{0,5}$/i;
/** Tokens that a server hands to every visitor. */
const ANTI_FORGERY = /[cx]srf|authenticity.token|nonce/i;
/** The hosts of a developer's own machine, its containers, and documentation. */
const NO_REAL_HOST =
  /^@(?:localhost|127\.|0\.0\.0\.0|[\w-]+(?![\w.-])|(?:[\w-]+\.)*(?:example\.\w+|example|test|invalid)\b)/;

/** Frameworks send such variables to every browser. */
const PUBLIC_NAME = /^(?:NEXT|NUXT|EXPO)_PUBLIC_|^(?:PUBLIC|VITE|REACT_APP)_|PUBLISHABLE|ANON_KEY/;
/** In a secret file, these hold random values that open nothing. */
const NO_SECRET_NAME =
  /public|publishable|anon|^VITE_|(?:id|ids|url|uri|host|sha|arn|name|bucket|address|version|certificate|cert)$/i;

const NAME_BEFORE =
  /(?:\\[nrt])?([A-Za-z_][\w.-]{1,63})\\*["'\]]{0,2}[ \t]*(?:=>?|:=?)[ \t]*\\*["'`]?(?:[A-Z][a-z]{2,8} |[\w+]{2,20}:\/\/[^\s@]*)?$|(--[a-z][\w-]{1,40})[ =]["']?$/;
const FILE_OF_HIT = /^((?:[\w.@~-]*\/)*[\w@-]*\.[\w.-]*[a-z])(?::|-\d+-)/;

function claimsOfJwt(token: string): Pick<SecretNote, "harmless" | "expires"> {
  const claims = asObject(parseJson(Buffer.from(token.split(".")[1] ?? "", "base64url").toString()));
  const seconds = asNumber(claims.exp);
  // Supabase publishes its demonstration keys and every project's `anon` key, as jwt.io does John Doe's.
  const isPublic = claims.iss === "supabase-demo" || claims.role === "anon" || claims.sub === "1234567890";
  return {
    ...(isPublic && { harmless: true }),
    ...(seconds !== undefined && Math.abs(seconds) < 2 ** 40 && { expires: Math.round(seconds) * 1000 }),
  };
}

/** The name and the file that stand at the end of a text, just before a secret. */
function originAfter(before: string): Pick<SecretNote, "name" | "file"> {
  const line = lineBefore(before, before.length, 300);
  const [, setting, flag] = NAME_BEFORE.exec(line.slice(-120)) ?? [];
  const name = setting ?? flag;
  const file = FILE_OF_HIT.exec(line)?.[1];
  return {
    ...(name && !isRedacted(name) && !isRandom(name) && { name }),
    ...(file && !isRedacted(file) && { file }),
  };
}

/** `before` is the text up to the secret, already redacted, so that a name is never another secret. */
export function noteOf(span: Span, secret: string, before: string, after: string): SecretNote {
  const origin = originAfter(before);
  const isPublic = (span.kind === "file_value" ? NO_SECRET_NAME : PUBLIC_NAME).test(origin.name ?? "");
  const sample = secret.slice(0, 200);
  const isMadeUp =
    STAND_IN.test(sample) || (span.kind !== "private_key" && COUNTING.test(sample.replace(/^A+/, "")));
  const isTrivial = !span.byShape && (DEFAULT_PASSWORD.test(sample) || ANTI_FORGERY.test(before.slice(-40)));
  return {
    kind: span.kind,
    ...((span.kind === "custom" || span.byShape) && { byShape: true }),
    ...origin,
    ...(!span.byShape && !isUnlikelyWord(sample) && { weak: true }),
    ...((isMadeUp || isTrivial || isPublic || (span.kind === "password" && NO_REAL_HOST.test(after))) && {
      harmless: true,
    }),
    ...(span.kind === "jwt" && claimsOfJwt(secret)),
  };
}

const MARKERS = new RegExp(MARKER_SOURCE, "g");

/** What the markers in a stored text still tell of their secrets, by fingerprint. */
export function notesOfMarkers(text: string): [string, SecretNote][] {
  return [...text.matchAll(MARKERS)].map(({ 0: marker, index }) => {
    const kind = marker.slice(MARKER_PREFIX.length, -FINGERPRINT_LENGTH - 1);
    const byShape = kind === "custom" || isSureShape(kind);
    const origin = originAfter(lineBefore(text, index, 300));
    // The value is gone. A password, or a value in source code, is most often a word.
    const weak = !byShape && (kind === "password" || /^[a-z]/.test(origin.name ?? ""));
    const note = { kind, byShape, weak, ...origin };
    return [marker.slice(-FINGERPRINT_LENGTH), note];
  });
}

const FIXTURE_PATH =
  /(?:^|\/)(?:tests?|__\w+__|specs?|e2e|fixtures?|test-?data|testing|mocks?|examples?|samples?|node_modules|site-packages|vendor)\/|(?:^|[/._-])(?:tests?|spec|fixtures?|mocks?|example|sample|template)(?:[._-][^/]*)?$/i;

/** Whether a path within a project is that of a test, an example or a dependency, whose secrets are made up. */
export function isFixturePath(path: string): boolean {
  return FIXTURE_PATH.test(
    path.startsWith("/") || path.startsWith("~") ? path.split("/").slice(-3).join("/") : path,
  );
}

/** `github token GH_TOKEN in .env` */
export function secretTitle({ kind, name, file }: Pick<SecretNote, "kind" | "name" | "file">): string {
  return [kind.replaceAll("_", " "), name, file && `in ${file}`].filter(Boolean).join(" ");
}
