// Which names say that their value is a secret, and how loudly.
import { wordSet, wordsIn } from "../base/words.ts";
import { isRedacted } from "../event/markers.ts";

/**
 * From the clearest position to the vaguest. The vaguer it is, the more its value must look the part.
 * A `mention` is a place that speaks of a secret without plainly setting one.
 */
export type Level = "password" | "secret" | "token" | "auth" | "mention" | "key" | "vague" | "cookie";

/** Every name that `levelOf` accepts holds one of these. */
export const NAME_STEMS: readonly string[] = (
  "pass pwd _pw -pw .pw bindpw rootpw psk _pin secret token key auth cred cookie sig= signature sessid " +
  "_pat salt pepper mnemonic seed _dsn webhook hmac bearer _jwt licen kennwort senha contrasena"
).split(" ");
/** Stems that are too short to search a text for. An object's key may still be one: `{ "pw": … }`. */
const SHORT_STEMS = ["pw", "pin", "dsn", "jwt"];

function hasStem(name: string): boolean {
  const lower = name.toLowerCase();
  const holds = (stem: string): boolean => lower.includes(stem);
  return NAME_STEMS.some(holds) || SHORT_STEMS.some(holds) || lower.endsWith("pat");
}

const PASSWORD =
  /passw(?:or)?d$|passphrase$|^(?:passcode|psk|mnemonic|passwort|kennwort|senha|contrasena)$|^(?:db|ssh|store|key|smtp|mail|ftp|admin|root|user|bind|app|require|mysql|sql|pg|redis|ldap|proxy|sudo|wifi|vpn|(?:src|dest)(?:store|key))?(?:pass|pwd|pw)$/;
const JOINED_SECRET =
  /secret$|(?:api|access|secret|private|master|auth|license|signing|encryption|preshared|subscription|consumer)key$|^(?:priv|app|account|client|enc|sign|jwt)key$|(?:api|auth|access|refresh|bot|session)token$/;

const SECRET_KEYS = wordSet(`api secret private priv access master encryption encrypt signing sign auth
  license licence account subscription app application client consumer shared admin service deploy
  session hmac jwt aes crypto webhook write ingest integration functions role preshared unseal`);
const PLAIN_KEYS = wordSet(`public pub publishable cache primary foreign sort partition hash range row
  idempotency lookup map object s storage translation i dedup dedupe group index unique host query site
  project issue metadata config routing short hot gpg recv restore state thread message node entity resource`);
/** Words before `token` that make it a credential, since no lexer has such a token. */
const SECRET_TOKENS = wordSet(`api auth oauth access refresh bearer session security secret private personal
  admin root bot app client service deploy registry vault github gitlab npm slack`);
const PLAIN_TOKENS = wordSet(`page next prev previous continuation pagination cursor cancel cancellation sync
  max min num total input output eos bos pad unk sep cls mask start end stop current last first design
  idempotency resume lock progress`);
const PLAIN_PASSES = wordSet(`first second third final last next render shadow single multi one two tests
  test all by depth compute lint low high band to`);
/** A name that opens with one of these is a switch or a question. */
const SWITCHES = wordSet(`no ask with without show hide use skip is has require requires prompt allow enable
  disable should needs generate existing print max min num`);
/** After the secret word, these name something about the secret. */
const ATTRIBUTES = wordSet(`id ids name names file files path paths dir url uri endpoint type types kind count
  length len size limit usage budget ttl expiry expires expiration timeout lifetime header prefix suffix field
  label hint prompt policy pattern regex format env var ref arn hash digest sha checksum fingerprint stdin
  command cmd helper provider method mode store source version error message msg at time date index
  algorithm alg scope scopes enabled required location host user username email domain alias code address
  test tests text description title placeholder class selector fd manager sock`);

function levelOfKey(before: string | undefined, shouted: boolean): Level | undefined {
  if (before === undefined) return shouted ? "key" : "vague";
  if (PLAIN_KEYS.has(before)) return undefined;
  if (before === "api" || before === "secret" || before === "access") return "secret";
  if (SECRET_KEYS.has(before)) return shouted ? "secret" : "auth";
  return "key";
}

/** Words whose level depends on nothing but the name's case: `[level, level in capitals, words]`. */
const WORD_LEVELS: readonly (readonly [Level, Level, ReadonlySet<string>])[] = [
  ["cookie", "cookie", wordSet("cookie cookies")],
  ["token", "token", wordSet("authorization")],
  ["auth", "auth", wordSet("auth bearer credential credentials creds")],
  ["key", "key", wordSet("jsessionid phpsessid jwt salt pepper hmac")],
  ["vague", "key", wordSet("keys tokens secrets passwords license webhook dsn")],
];

function levelOfWord(word: string, before: string | undefined, shouted: boolean): Level | undefined {
  if (PASSWORD.test(word)) return word === "pass" && PLAIN_PASSES.has(before ?? "") ? undefined : "password";
  if (JOINED_SECRET.test(word)) return "secret";
  if (word === "token" && SECRET_TOKENS.has(before ?? "")) return "secret";
  if (word.endsWith("token")) return PLAIN_TOKENS.has(before ?? "") ? undefined : "token";
  if (word === "key") return levelOfKey(before, shouted);
  if (word === "phrase") return ["pass", "seed", "secret"].includes(before ?? "") ? "password" : undefined;
  if (word === "pin") return shouted && before !== undefined ? "auth" : undefined;
  if (word === "pat") return shouted && before !== undefined ? "mention" : "key";
  if (before === "api" && (word === "keys" || word === "tokens")) return "mention";
  return WORD_LEVELS.find(([, , words]) => words.has(word))?.[shouted ? 1 : 0];
}

/** What follows the secret word without changing what it is: `SECRET_KEY_BASE`, `DB_PASSWORD_PROD`. */
const VARIANTS =
  wordSet(`base value data b string str plain plaintext raw hex prod production dev staging live
  old new confirm confirmation v`);

/** The same, in a name without separators: `APIKEYPROD`. */
const JOINED_VARIANT = /(?<=[a-z]key|secret|password|token)(?:base|value|prod|dev|live|staging)$/;

function classify(name: string): Level | undefined {
  if (!hasStem(name) || isRedacted(name)) return undefined;
  // git's `user.signingkey` holds a key's id, not the key.
  if (name === "user.signingkey") return undefined;
  // `--secret` often takes a secret's name, as in `gcloud secrets versions access --secret db`.
  if (name === "--secret") return "auth";
  const words = wordsIn(name);
  const ownWords = wordsIn(name.replace(/^(?:this|self)\./, ""));
  if (ownWords.length > 1 && SWITCHES.has(ownWords[0]!)) return undefined;
  const shouted = !/[a-z]/.test(name);
  let exact = true;
  for (let i = words.length - 1; i >= 0; i--) {
    const word = words[i]!.replace(JOINED_VARIANT, "");
    const level = levelOfWord(word, words[i - 1], shouted);
    if (level && exact) return level;
    if (level) return shouted && level !== "vague" ? "key" : "vague";
    if (ATTRIBUTES.has(word)) return word === "id" && words[i - 1] === "secret" ? "key" : undefined;
    if (word === "key" || word === "token") return undefined;
    exact &&= VARIANTS.has(word);
  }
  return undefined;
}

export const MAX_NAME = 100;
const MAX_REMEMBERED = 20_000;
const levels = new Map<string, Level | undefined>();

export function levelOf(name: string): Level | undefined {
  const known = levels.get(name);
  if (known || name.length > MAX_NAME || levels.has(name)) return known;
  if (levels.size >= MAX_REMEMBERED) levels.clear();
  const level = classify(name);
  // A slice of a payload would keep all of it in memory, so the map gets a copy.
  levels.set(Buffer.from(name).toString(), level);
  return level;
}

/** Variables that hold a folder, a socket or a file's path, whatever their words suggest. */
const PLAIN_VARIABLE =
  /^(?:OLD)?PWD$|^(?:SSH_|GPG_)?KEY$|^GOOGLE_APPLICATION_CREDENTIALS$|^(?:NEXT_PUBLIC|VITE)_/;
const SURE_LEVELS: readonly (Level | undefined)[] = ["password", "secret", "token", "mention"];

/** Whether a variable of the environment holds a credential, by its name: `NPM_TOKEN`, but not `MAX_TOKENS`. */
export function isSecretVariable(name: string): boolean {
  if (/[a-z]/.test(name) || PLAIN_VARIABLE.test(name)) return false;
  const level = levelOf(name);
  return SURE_LEVELS.includes(level) || (level !== undefined && /_(?:KEY|CREDENTIALS|AUTH|JWT)$/.test(name));
}

/** Services whose variables are mostly credentials, so that a search for the service's name finds one. */
const SERVICES =
  /api|aws|azure|openai|anthropic|gemini|github|gitlab|gh_|npm_|stripe|slack|supabase|vault|database|db_|postgres|mysql|redis|mongo/i;

/** Whether a search pattern may pick a credential out of the environment. */
export function mayPickSecrets(pattern: string): boolean {
  return (
    (hasStem(pattern) && !/^\^?(?:OLD)?PWD=?$/.test(pattern)) ||
    SERVICES.test(pattern) ||
    !/[a-z]{2}/i.test(pattern)
  );
}
