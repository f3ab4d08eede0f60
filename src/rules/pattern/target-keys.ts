// The pattern keys that look at what an action does, and to which path or host.
import { PAST_LIMITS, type Action, type Effect } from "../../event/action.ts";
import { ANY_TEXT } from "../../event/partial-text.ts";
import { compilePaths } from "../glob/path.ts";
import { compileText } from "../glob/text.ts";
import { Counter } from "../../base/collections.ts";
import type { CallStep } from "../../event/step.ts";
import { lazily } from "../../base/lazily.ts";
import type { OneOrMany, TextTest, ValueTest } from "../rule-file.ts";
import { MAYBE, NO, or, some, truthOf, YES, type Truth, every } from "../truth.ts";
import { ALWAYS, negated, type ActionTest, type MatchContext, type Matcher } from "./matcher.ts";

export const EFFECTS_OF_KEY = {
  reads: ["read", "execute"],
  executes: ["execute"],
  writes: ["write", "download", "delete"],
  downloads: ["download"],
  deletes: ["delete"],
  host: ["fetch", "send"],
  sends: ["send"],
  content: ["write", "download"],
  removes: ["write", "download"],
} as const satisfies Record<string, readonly Effect[]>;

export type TargetKey = keyof typeof EFFECTS_OF_KEY;

export function isPathEffect(effect: Effect): boolean {
  return effect !== "none" && effect !== "fetch" && effect !== "send";
}

export function isUnknownProgram(program: string): boolean {
  return program === ANY_TEXT || program === PAST_LIMITS;
}

/** Whether nothing is known of what an action does, as with `eval "$X"`. `$TOOL build` is readable in part. */
export function isUnreadable(action: Action): boolean {
  if (!isUnknownProgram(action.program) || action.effect !== "none") return false;
  return (action.firstArg ?? action.command?.args[0] ?? ANY_TEXT) === ANY_TEXT;
}

const ifUnreadable = (action: Action): Truth => (isUnreadable(action) ? MAYBE : NO);

export function effectMatcher(effects: readonly Effect[], test: () => ActionTest = () => ALWAYS): Matcher {
  const built = lazily(test);
  return (kind) => {
    if (effects.includes(kind.effect)) return built();
    return isUnknownProgram(kind.program) ? ifUnreadable : undefined;
  };
}

export function pathMatcher(key: TargetKey, globs: OneOrMany<string>, context: MatchContext): Matcher {
  return effectMatcher(EFFECTS_OF_KEY[key], () => {
    const fits = compilePaths(globs, context.excuses);
    return ({ target, recursive }, step) => {
      const truth = fits(target, step, recursive);
      // A shell glob that may or may not fit is judged by what it named on the disk.
      const named = truth === MAYBE && step.live ? step.detail().disk.globs?.[target] : undefined;
      if (!named) return truth;
      return (context.excuses ? every : some)(named, (path) => fits(path, step, recursive));
    };
  });
}

export function hostMatcher(key: "host" | "sends", hosts: ValueTest): Matcher {
  if (hosts === false) return negated(effectMatcher(EFFECTS_OF_KEY[key]));
  return effectMatcher(EFFECTS_OF_KEY[key], () => {
    const fits = compileText(hosts === true ? "*" : hosts, { ignoreCase: true });
    return (action) => fits(action.target);
  });
}

export function contentMatcher(entries: OneOrMany<TextTest>): Matcher {
  return effectMatcher(EFFECTS_OF_KEY.content, () => {
    const fits = compileText(entries);
    // `echo` and heredocs add a line break that the tools do not.
    return ({ content = ANY_TEXT }) =>
      or(fits(content), content.endsWith("\n") ? fits(content.slice(0, -1)) : NO);
  });
}

/** The lines of `replaced` that `content` does not put back. One that only moves, or is indented anew, stays. */
function linesRemoved(replaced: string, content: string): string[] {
  const putBack = new Counter();
  for (const line of content.split("\n")) putBack.add(line.trim());
  const taken = new Counter();
  const lines = replaced.split("\n").map((line) => line.trim());
  return lines.filter((line) => line !== "" && taken.add(line) > putBack.get(line));
}

/** A write that creates a file, adds to its end, or only touches it, takes nothing out. */
function mayOverwrite(action: Action, step: CallStep, actions: readonly Action[]): boolean {
  const { command, content } = action;
  if (command?.options.some(({ name }) => name === "append")) return false;
  if (command && content === "" && command.program !== ":") return false;
  return existsTest(true)(action, step, actions) !== NO;
}

export function removesMatcher(entries: OneOrMany<TextTest>): Matcher {
  return effectMatcher(EFFECTS_OF_KEY.removes, () => {
    const fits = compileText(entries);
    return (action, step, actions) => {
      const { replaced, content = "" } = action;
      if (replaced === undefined) return mayOverwrite(action, step, actions) ? MAYBE : NO;
      return some(linesRemoved(replaced, content), fits);
    };
  });
}

export function cwdMatcher(globs: OneOrMany<string>, context: MatchContext): Matcher {
  const fits = lazily(() => compilePaths(globs, context.excuses));
  return () => (action, step) => fits()(action.command?.cwd ?? step.cwd ?? ANY_TEXT, step, false);
}

function existsTest(wanted: boolean): ActionTest {
  return ({ target, existed }, step) => {
    // No transcript records whether a path existed, so an imported call's costly detail is not read.
    if (!step.live || existed === null) return MAYBE;
    if (existed !== undefined) return truthOf(existed === wanted);
    const { exists = {} } = step.detail().disk;
    return Object.hasOwn(exists, target) ? truthOf(exists[target] === wanted) : MAYBE;
  };
}

export function existsMatcher(wanted: boolean): Matcher {
  const test = existsTest(wanted);
  const ofPath = effectMatcher([...EFFECTS_OF_KEY.reads, ...EFFECTS_OF_KEY.writes], () => test);
  // A target without an effect is a word that is a path only if it is known to exist: `git checkout docs`.
  const ofWord: ActionTest = (action, step, actions) =>
    truthOf(action.target !== "" && test(action, step, actions) === YES);
  return (kind) => ofPath(kind) ?? (wanted && kind.effect === "none" ? ofWord : undefined);
}

export function flagMatcher(flag: "shown" | "recursive", wanted: boolean): Matcher {
  const effects = flag === "shown" ? [...EFFECTS_OF_KEY.reads, "none" as const] : EFFECTS_OF_KEY.deletes;
  const holds = effectMatcher(effects, () => (action) => (action[flag] ? YES : ifUnreadable(action)));
  return wanted ? holds : negated(holds);
}

export function revealsMatcher(kinds: ValueTest): Matcher {
  const holds = effectMatcher(["none"], () => {
    const fits = compileText(typeof kinds === "boolean" ? "*" : kinds);
    return (action) => (action.reveals ? fits(action.reveals) : ifUnreadable(action));
  });
  return kinds === false ? negated(holds) : holds;
}

const READING_TOOLS = ["Read", "NotebookRead", "Grep", "Glob", "LS", "WebFetch", "WebSearch", "ToolSearch"];
const HARMLESS_EFFECTS: readonly Effect[] = ["none", "read", "fetch"];

/** Only what is known to change nothing fits, so code that could not be read is a plain no. */
export function readOnlyMatcher(wanted: boolean): Matcher {
  const holds: Matcher = (kind) => {
    if (!HARMLESS_EFFECTS.includes(kind.effect) || isUnknownProgram(kind.program)) return undefined;
    if (kind.program !== "") return (action) => truthOf(action.command?.readOnly === true);
    return READING_TOOLS.includes(kind.tool) || kind.effect === "read" ? ALWAYS : undefined;
  };
  return wanted ? holds : negated(holds);
}
