// Finds the word that someone meant. It must seldom take a real but unlisted word for a slip, as `mage` for `make`.
import { spend } from "./effort.ts";

/** What it costs to look one word up, in the units of effort.ts. */
const TRYING = 20;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz-_"];
const MAX_LENGTH = 60;
/** In a shorter word, one other letter too often gives another real word. */
const MIN_LENGTH_FOR_OTHER_LETTER = 6;

/** The words from which one slip of the hand gives this one, the likeliest first. */
function intendedWords(word: string): string[] {
  const cuts = [...word, ""].map((_, at) => [word.slice(0, at), word.slice(at)] as const);
  const swapped = cuts.map(([head, tail]) => head + tail.charAt(1) + tail.charAt(0) + tail.slice(2));
  const isLong = word.length >= MIN_LENGTH_FOR_OTHER_LETTER;
  const shorter = cuts.flatMap(([head, tail]) =>
    isLong || tail[0] === head.at(-1) ? head + tail.slice(1) : [],
  );
  const longer =
    word.length < 4 ? [] : cuts.flatMap(([head, tail]) => LETTERS.map((letter) => head + letter + tail));
  const changed = isLong
    ? cuts.flatMap(([head, tail]) => LETTERS.map((letter) => head + letter + tail.slice(1)))
    : [];
  return [word.toLowerCase(), ...swapped, ...shorter, ...longer, ...changed];
}

/** Undefined if the word is known itself, or is near none that is. */
export function correctionOf(word: string, isKnown: (word: string) => boolean): string | undefined {
  if (word.length < 3 || word.length > MAX_LENGTH || isKnown(word)) return undefined;
  const words = intendedWords(word);
  spend(TRYING * words.length);
  return words.find(isKnown);
}

/** As `correctionOf`, where letter case is a slip too. */
export function correctionAmong(word: string, known: Iterable<string>): string | undefined {
  const byLowerCase = new Map([...known].map((one) => [one.toLowerCase(), one]));
  spend(TRYING * byLowerCase.size);
  if ([...known].includes(word)) return undefined;
  const lower = word.toLowerCase();
  return byLowerCase.get(correctionOf(lower, (one) => byLowerCase.has(one)) ?? lower);
}
