// Runs a glob's tokens as a set of states, in one pass over the text. State n has matched n tokens.
import { ANY_CHARACTER, ANY_DEPTH, ANY_NAME, ANY_TEXT } from "../../event/partial-text.ts";
import { spend } from "../effort.ts";
import { ANYTHING, literalRuns, NAME, OPTIONAL_SLASH, type Token } from "./tokens.ts";

/** Whether a token can stand for the next piece of the text. */
type Takes = (token: Token) => boolean;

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
const canStartVisibleName: Takes = (token) => token !== "." && canBeInName(token);
const always: Takes = () => true;
const isAnything: Takes = (token) => token === ANYTHING;
const isWildcard: Takes = (token) => isRun(token) || (typeof token === "object" && token.ranges.length === 0);
const isFolders: Takes = (token) => token === ANYTHING || token === OPTIONAL_SLASH;

/** In ascending order, without repeats. */
type States = readonly number[];

/** Adds the states that follow by matching nothing, or any number of the pieces that `takes` stands for. */
function spread(tokens: readonly Token[], from: States, takes?: Takes): States {
  const states: number[] = [];
  // One state leads only to the next, or past an optional slash to the one after.
  let [isNextAlive, isSecondAlive] = [false, false];
  for (let at = 0, state = 0; at < from.length || isNextAlive || isSecondAlive; state++) {
    if (!isNextAlive && !isSecondAlive) state = from[at] as number;
    const isAlive: boolean = isNextAlive || from[at] === state;
    while (from[at] === state) at++;
    const token = isAlive ? tokens[state] : undefined;
    if (isAlive) states.push(state);
    isNextAlive = isSecondAlive || (token !== undefined && (isRun(token) || takes?.(token) === true));
    isSecondAlive = token === OPTIONAL_SLASH;
  }
  spend(states.length);
  return states;
}

/** Matches one piece: a known character, or what `piece` says that a token can stand for. */
function step(tokens: readonly Token[], from: States, piece: string | Takes): States {
  const next: number[] = [];
  for (const state of from) {
    const token = tokens[state];
    if (token === undefined) continue;
    const isTaken = typeof piece === "string" ? takesCharacter(token, piece) : piece(token);
    if (isTaken) next.push(isRun(token) ? state : state + 1);
  }
  return spread(tokens, next);
}

function union(one: States, other: States): States {
  return [...new Set([...one, ...other])].sort((a, b) => a - b);
}

/** `ANY_DEPTH` stands for no folder too, so it takes the slash before it along. */
function piecesOf(text: string): string {
  return text.replaceAll(`/${ANY_DEPTH}`, ANY_DEPTH);
}

/** How many characters at one end are the same literal text in both, or -1 if they differ. */
function sharedEnd(tokens: readonly Token[], text: string, end: "head" | "tail"): number {
  const most = Math.min(tokens.length, text.length);
  for (let length = 0; length < most; length++) {
    const token = tokens[end === "head" ? length : tokens.length - 1 - length];
    const character = text.charAt(end === "head" ? length : text.length - 1 - length);
    if (token === character) continue;
    return typeof token === "string" && token.length === 1 && character > ANY_DEPTH ? -1 : length;
  }
  return most;
}

type Move = (states: States, piece: string, before: string | undefined, after: string | undefined) => States;

function run(tokens: readonly Token[], whole: string, move: Move): boolean {
  const text = piecesOf(whole);
  const start = sharedEnd(tokens, text, "head");
  if (start < 0 || sharedEnd(tokens, text, "tail") < 0) return false;
  let states = spread(tokens, [start]);
  for (let at = start; at < text.length && states.length > 0;) {
    const piece = String.fromCodePoint(text.codePointAt(at) ?? 0);
    states =
      piece > ANY_DEPTH || piece < ANY_TEXT
        ? step(tokens, states, piece)
        : move(states, piece, text[at - 1], text[at + 1]);
    at += piece.length;
  }
  return states.at(-1) === tokens.length;
}

/** Whether the tokens fit the text, whatever its unknown parts are. */
export function mustFit(tokens: readonly Token[], text: string): boolean {
  return run(tokens, text, (states, piece) => {
    if (piece === ANY_TEXT) return step(tokens, states, isAnything);
    if (piece === ANY_NAME) return step(tokens, states, isRun);
    if (piece === ANY_CHARACTER) return step(tokens, states, isWildcard);
    // A slash and then anything can take these folders along with the name that follows.
    const waiting = states.filter((state) => tokens[state] === "/" && tokens[state + 1] === ANYTHING);
    return union(waiting, step(tokens, states, isFolders));
  });
}

/**
 * Whether the tokens fit the text for some value of its unknown parts. The shell's `*` passes over
 * dotfiles; that of `find -name` does not.
 */
export function mayFit(
  tokens: readonly Token[],
  text: string,
  skipsDotfiles = !text.includes(ANY_DEPTH),
): boolean {
  return run(tokens, text, (states, piece, before, after) => {
    if (piece === ANY_TEXT) return spread(tokens, states, always);
    if (piece === ANY_CHARACTER) return step(tokens, states, canBeInName);
    if (piece === ANY_DEPTH) return union(states, spread(tokens, step(tokens, states, "/"), always));
    if (!skipsDotfiles || before !== "/") return spread(tokens, states, canBeInName);
    const visible = spread(tokens, step(tokens, states, canStartVisibleName), canBeInName);
    return after === "." ? visible : union(states, visible);
  });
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
