// Reads what `erase --secret` is given: one secret, or a list of them.
import { InputError } from "../../base/errors.ts";
import { isObject, parseJson } from "../../base/json.ts";

/** The fewest characters of a secret to erase. A shorter text would be found all over the log. */
const SHORTEST_SECRET = 6;
const KEY_BLOCK_OR_LINE = /-----BEGIN [^\n]*[^]*?-----END [^\n]*|[^\r\n]+/g;

/** Each line is a secret. A key block is one secret, and so is a text that is one JSON object. */
export function secretsIn(given: string): string[] {
  const text = given.trim();
  const pieces = isObject(parseJson(text)) ? [text] : (text.match(KEY_BLOCK_OR_LINE) ?? [""]);
  const secrets = pieces.map((piece) => piece.trim()).filter((piece) => piece !== "" || text === "");
  const short = secrets.findIndex((secret) => secret.length < SHORTEST_SECRET);
  if (short === -1) return secrets;
  const which =
    secrets.length > 1 ? ` Number ${short + 1} in the list has fewer, so nothing was erased.` : "";
  throw new InputError(`A secret to erase must have at least ${SHORTEST_SECRET} characters.${which}`);
}
