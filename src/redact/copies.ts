// A secret that one position gave away is often echoed where nothing marks it: in an error, in output.
import { isDigest, isRandom } from "./looks.ts";
import { isAlphanumeric, type Span, startsWord } from "./span.ts";

/** Limits the secrets that are followed, since each costs one more search of the payload. */
const MAX_SECRETS = 32;

/** Secrets met in one text or payload, with their kinds. */
export type Copies = Map<string, string>;

/** Only random secrets are followed: a weak password may also be a program's or a folder's name. */
export function noteSecret(copies: Copies, secret: string, kind: string): void {
  if (copies.size >= MAX_SECRETS || copies.has(secret)) return;
  // Under a vague name, a digest may be a commit that the rest of the payload needs.
  if (kind === "key" && isDigest(secret)) return;
  if (/^[\w+/=!@#%^*~-]{12,512}$/.test(secret) && isRandom(secret)) copies.set(secret, kind);
}

export function findCopies(copies: Copies, text: string): Span[] {
  const spans: Span[] = [];
  for (const [secret, kind] of copies) {
    for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + secret.length)) {
      const end = start + secret.length;
      if (startsWord(text, start) && !isAlphanumeric(text.charCodeAt(end))) spans.push({ start, end, kind });
    }
  }
  return spans;
}
