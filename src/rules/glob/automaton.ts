// Runs a glob's tokens as a set of states, in one pass over the text. State n has matched n tokens.
import { ANY_CHARACTER, ANY_DEPTH, ANY_NAME, ANY_TEXT } from "../../event/partial-text.ts";
import { spend } from "../effort.ts";
import { ANYTHING, literalRuns, NAME, OPTIONAL_SLASH, type Token } from "./tokens.ts";

/** Whether a token can stand for the next piece of the text. */
type Takes = (token: Token, state: number) => boolean;

function isRun(token: Token): boolean {
  return token === NAME || token === ANYTHING;
}

function takesCharacter(token: Token, character: string): boolean {
  if (typeof token === "string") return token === character;
  if (token === ANYTHING) return true;
  if (token === NAME) return character !== "/";
  if (token === OPTIONAL_SLASH) return character === "/";
  if (character === "/" && !token.takesSlash) return false;
  return token.ranges.some(([first, last]) => first <= character && character <= last) !== token.negated;
}

const canBeInName: Takes = (token) => token !== "/" && token !== OPTIONAL_SLASH;
const canStartVisibleName: Takes = (token, state) => token !== "." && canBeInName(token, state);
const always: Takes = () => true;

class States {
  readonly #tokens: readonly Token[];
  #alive: boolean[];

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
    this.#alive = [true];
    this.repeat();
  }

  get isDead(): boolean {
    return !this.#alive.includes(true);
  }

  get accepts(): boolean {
    return this.#alive[this.#tokens.length] === true;
  }

  /** Adds the states that are reached by matching nothing, or any number of pieces. */
  repeat(takes?: Takes): this {
    const alive = this.#alive;
    spend(alive.length);
    for (let state = 0; state < alive.length; state++) {
      const token = this.#tokens[state];
      if (!alive[state] || token === undefined) continue;
      if (isRun(token) || takes?.(token, state)) alive[state + 1] = true;
      if (token === OPTIONAL_SLASH) alive[state + 2] = true;
    }
    return this;
  }

  /** Matches one piece. A state for which `stays` holds also survives it. */
  step(takes: Takes, stays?: Takes): this {
    const next: boolean[] = [];
    for (let state = 0; state < this.#alive.length; state++) {
      const token = this.#tokens[state];
      if (!this.#alive[state] || token === undefined) continue;
      if (stays?.(token, state)) next[state] = true;
      if (takes(token, state)) next[isRun(token) ? state : state + 1] = true;
    }
    this.#alive = next;
    return this.repeat();
  }

  /** Makes a move, or does not. */
  perhaps(move: () => void): void {
    const before = [...this.#alive];
    move();
    before.forEach((isAlive, state) => (this.#alive[state] ||= isAlive));
  }
}

/** `ANY_DEPTH` stands for no folder too, so it takes the slash before it along. */
function piecesOf(text: string): string {
  return text.replaceAll(`/${ANY_DEPTH}`, ANY_DEPTH);
}

/** Whether the tokens fit the text, whatever its unknown parts are. */
export function mustFit(tokens: readonly Token[], text: string): boolean {
  const states = new States(tokens);
  const isAnything: Takes = (token) => token === ANYTHING;
  const isWildcard: Takes = (token) => isRun(token) || (typeof token === "object" && !token.ranges[0]);
  const opensFolders: Takes = (token, state) => token === "/" && tokens[state + 1] === ANYTHING;
  for (const piece of piecesOf(text)) {
    if (piece === ANY_TEXT) states.step(isAnything);
    else if (piece === ANY_NAME) states.step(isRun);
    else if (piece === ANY_CHARACTER) states.step(isWildcard);
    else if (piece === ANY_DEPTH) {
      states.step((token) => token === ANYTHING || token === OPTIONAL_SLASH, opensFolders);
    } else states.step((token) => takesCharacter(token, piece));
    if (states.isDead) return false;
  }
  return states.accepts;
}

/** Whether the tokens fit the text for some value of its unknown parts. */
export function mayFit(tokens: readonly Token[], text: string): boolean {
  const states = new States(tokens);
  spend(text.length);
  const pieces = [...piecesOf(text)];
  // The shell's `*` passes over dotfiles. That of `find -name` does not.
  const skipsDotfiles = !text.includes(ANY_DEPTH);
  for (const [at, piece] of pieces.entries()) {
    if (piece === ANY_NAME && skipsDotfiles && pieces[at - 1] === "/") {
      const visibleName = (): States => states.step(canStartVisibleName).repeat(canBeInName);
      if (pieces[at + 1] === ".") visibleName();
      else states.perhaps(visibleName);
    } else if (piece === ANY_NAME) states.repeat(canBeInName);
    else if (piece === ANY_TEXT) states.repeat(always);
    else if (piece === ANY_CHARACTER) states.step(canBeInName);
    else if (piece === ANY_DEPTH) {
      states.perhaps(() => states.step((token) => takesCharacter(token, "/")).repeat(always));
    } else states.step((token) => takesCharacter(token, piece));
    if (states.isDead) return false;
  }
  return states.accepts;
}

function fitsRuns(runs: readonly string[], text: string): boolean {
  const first = runs[0] ?? "";
  const last = runs[runs.length - 1] ?? "";
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  if (runs.length > 2) spend(runs.length + (text.length >> 3));
  let at = first.length;
  for (let index = 1; index < runs.length - 1; index++) {
    const run = runs[index] ?? "";
    const found = text.indexOf(run, at);
    if (found < 0) return false;
    at = found + run.length;
  }
  return at <= text.length - last.length;
}

/** Literal text and stars that stand for anything. */
export function isSimple(tokens: readonly Token[]): boolean {
  return tokens.every((token) => typeof token === "string" || token === ANYTHING);
}

/** A test for text that is wholly known. Most globs are simple, and need no states. */
export function knownTextTest(tokens: readonly Token[]): (text: string) => boolean {
  const runs = literalRuns(tokens);
  const [literal] = runs;
  if (runs.length === 1) return (text) => text === literal;
  if (isSimple(tokens)) return (text) => fitsRuns(runs, text);
  return (text) => fitsRuns(runs, text) && mustFit(tokens, text);
}

/** Partly unknown text as a glob, to compare two such texts. */
export function tokensOfPartial(text: string): Token[] {
  return [...piecesOf(text)].flatMap((piece): Token | Token[] => {
    if (piece === ANY_TEXT) return ANYTHING;
    if (piece === ANY_NAME) return NAME;
    if (piece === ANY_DEPTH) return [OPTIONAL_SLASH, ANYTHING];
    return piece === ANY_CHARACTER ? { negated: true, ranges: [], takesSlash: false } : piece;
  });
}
