// The reader of what the text of a commit or a pull request must have or lack.
import type { Pattern } from "../../rules/rule-file.ts";
import { oneOrMany } from "../candidate.ts";
import { has, KNOWN, regexOf, type Groups } from "./grammar.ts";
import { BESIDE_THE_POINT } from "./patterns.ts";
import type { Meaning, Scene } from "./scene.ts";

const PLACES = [
  { name: "commit", says: "\\b(commit|git\\b)", noun: "commit", run: "git commit" },
  { name: "pr", says: "\\bPRs?\\b", noun: "pull request", run: "gh pr create" },
] as const;
type Place = (typeof PLACES)[number];

function placesNamedIn(text: string): Place[] {
  const plain = text.replace(regexOf("conventional[- ]commits?(?!(-style)? messages)", "g"), "");
  return PLACES.filter(({ says }) => has(plain, says));
}

/** Those that the clause names. If it names none it is about commits, unless the nearest title names only PRs. */
function placesOf(clause: string, { titles }: Scene): Place[] {
  const [named = []] = [clause, ...titles].map(placesNamedIn).filter((places) => places.length > 0);
  if (placesNamedIn(clause).length > 0) return named;
  return [named[0] ?? PLACES[0]];
}

export function readMessage(key: string, clause: string, groups: Groups, scene: Scene): Meaning[] {
  const test = KNOWN.messages[key];
  if (!test || scene.isNarrowed || scene.reach.globs) return [];
  const filled = (text: string): string =>
    text.replace(/\$(\w+)/g, (_, group: string) => groups[group] ?? "");
  const { name, claim, reading, fix, needs, bans, only, orFlag } = test;
  const places = only ? PLACES.filter((place) => place.name === only) : placesOf(clause, scene);
  return places.map(({ name: place, noun, run }) => {
    const all = { match: { run, message: "*" }, except: BESIDE_THE_POINT };
    const kept: Pattern[] = [
      { message: { regex: filled(needs ?? "") } },
      ...(orFlag ? [{ options: orFlag }] : []),
    ];
    return {
      name: `${place} ${filled(name)}`,
      claim: `${filled(claim)} in a ${noun}${place === "commit" ? "'s message" : ""}`,
      reading,
      fix: filled(fix),
      clause:
        bans === undefined
          ? { ...all, except: oneOrMany([...kept, ...all.except]) }
          : { ...all, match: { run, message: { regex: filled(bans) } } },
      occasions: { noun, clause: all },
    };
  });
}
