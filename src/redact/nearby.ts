// A key with no known shape, a few words after a secret's name or a service's: `the token for staging is …`.
import { MARKER_PREFIX } from "../event/markers.ts";
import { claim, claimAt } from "./claim.ts";
import { isBase64Like, isDigest } from "./looks.ts";
import { type Anchor, endOf, matchAt, type Scan } from "./span.ts";

/** Services whose keys, or whose older keys, have no shape. */
const SERVICES = `abuseipdb airbrake airtable algolia amplitude asana assemblyai auth0 bitfinex bitly bittrex
  browserstack bugsnag civo cloudflare cloudinary codecov cohere coinbase contentful coveralls datadog deepgram
  deepl disqus dropbox etherscan exoscale facebook fastly finnhub flickr freshbooks freshdesk gitea gumroad heroku
  honeycomb hubspot intercom jfrog jumpcloud kraken kucoin mailgun mailjet mapbox mattermost meraki mistral
  mixpanel netlify newrelic nytimes okta openweather pagerduty plivo postmark rapidapi rollbar scaleway sendbird
  serpapi shodan snyk sumologic travis trello twilio twitch twitter vonage wandb yandex zendesk`;

/** The first long word with a digit that starts within 48 characters, on the same line. */
const LONG_WORD =
  /([^\n]{0,48}?[\s"'`(=:,>{[|])(?=[\w+/-]{20})(?=[A-Za-z_+/-]{0,60}\d)([A-Za-z\d][\w+/-]{19,255}={0,2})(?![\w+/=(@-]|\.\w)/y;
/** Words that say that what follows them is an id or a digest. */
const NAMES_AN_ID =
  /(?<![a-z])(?:u?u?ids?|sid|sha\d*|md5|commit|pub|etag|ssh|user|org|team|site|zone|app|run|job|agent|task)(?![a-z])|hash|digest|fingerprint|public|version|integrity|nonce|request|session|trace|account|project|name|address/i;
/** Between the name and the word, another field, line or sentence has begun. */
const NEXT_FIELD = /[a-z]Id\b|\\n|[,;&|)].*\w\W{0,3}[:=]|[:=].*\w.*[:=]|\. [A-Z]|\?\w+=/;

function isBareKey(word: string): boolean {
  const hasIdPrefix = /^[a-z]{1,12}[_-]/.test(word);
  if (hasIdPrefix || isDigest(word) || !/[A-Za-z\d]{16}/.test(word)) return false;
  if (word.includes("/")) return isBase64Like(word);
  return /^[A-Za-z\d]+$/.test(word) || (/[A-Z]/.test(word) && /[a-z]/.test(word));
}

function claimNear(scan: Scan, from: number, isKey: (word: string) => boolean): void {
  const [, gap, word] = matchAt(LONG_WORD, scan.text, from) ?? [];
  if (gap === undefined || word === undefined || !isKey(word)) return;
  if (NAMES_AN_ID.test(gap) || NEXT_FIELD.test(gap) || gap.includes(MARKER_PREFIX)) return;
  claim(scan, from + gap.length, from + gap.length + word.length, "key");
}

/** Here 32 hex digits count too. After a service's name they are more often an account's id. */
export function claimNearName(scan: Scan, nameEnd: number): void {
  claimNear(scan, nameEnd, (word) => isBareKey(word) || /^[\da-f]{32}$/.test(word));
}

/** A setting that is named after the service, or a call that sets up its client. */
const SETTING =
  /(?:[ _.-]?(?:api|access|private|team|prod|live|dev|test)){0,2}(?:\\*["']? ?[:=] ?|(?:\.(?:init|initialize|configure|setup|start))?\((?=\\*["']))(?![\w-]{0,40}[./@])/iy;

export function serviceAnchors(): Anchor[] {
  return SERVICES.split(/\s+/).map((literal) => ({
    literal,
    detect(scan, at) {
      if (/[A-Za-z\d]/.test(scan.text[at - 1] ?? "")) return 0;
      const nameEnd = at + literal.length;
      const start = endOf(SETTING, scan.text, nameEnd);
      const claimed = start < 0 ? 0 : claimAt(scan, start, "key");
      if (!claimed) claimNear(scan, nameEnd, isBareKey);
      return claimed;
    },
  }));
}
