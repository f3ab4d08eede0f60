// The ways in which a call can be described with its particulars left out.
import type { Action, Command } from "../event/action.ts";
import { isKnown } from "../event/partial-text.ts";
import type { CallStep } from "../event/step.ts";
import { isRedacted } from "../event/markers.ts";
import { escapeGlob } from "../rules/glob/tokens.ts";
import type { Pattern } from "../rules/rule-file.ts";
import { quoted } from "./candidate.ts";
import { awkwardness, commandsOf, isWord, namesOf } from "./command-names.ts";
import { extensionGlob, fileGlob, folderGlob, locationOf, targetKeyOf } from "./places.ts";

export interface Trait {
  /** Completes "the agent …", and tells the trait from every other. */
  readonly deed: string;
  readonly pattern: Pattern;
  /** Of traits that fit the same calls, the one with the least is the most natural. */
  readonly strangeness: number;
}

const MOST_PARTS = 8;
const isPlainValue = (value: string): boolean => /^\w[\w.:/@-]{0,59}$/.test(value) && !isRedacted(value);
const VERBS = { reads: "reads", writes: "changes", deletes: "deletes", host: "contacts" };

/** A flag, an argument or a variable may be all that sets the unwanted calls apart. */
function narrowings(name: string, { args, options, env }: Command): Omit<Trait, "strangeness">[] {
  const runs = `runs ${quoted(name)}`;
  const flags = options.slice(0, MOST_PARTS).filter((option) => isWord(option.name));
  const plain = (values: [string, string][]): [string, string][] =>
    values.filter(([key, value]) => isWord(key) && isPlainValue(value));
  const dashed = (flag: string): string => (flag.length > 1 ? `--${flag}` : `-${flag}`);
  return [
    ...flags
      .map((flag) => `${name} ${dashed(flag.name)}`)
      .map((run) => ({ deed: `runs ${quoted(run)}`, pattern: { run } })),
    ...plain(flags.map((flag) => [flag.name, flag.value ?? ""])).map(([flag, value]) => ({
      deed: `${runs} with ${quoted(`${dashed(flag)} ${value}`)}`,
      pattern: { run: name, options: { [flag]: value } },
    })),
    ...args
      .slice(name.split(" ").length - 1, MOST_PARTS)
      .filter(isPlainValue)
      .map((arg) => ({ deed: `${runs} on ${quoted(arg)}`, pattern: { run: name, args: arg } })),
    ...plain(Object.entries(env).slice(0, MOST_PARTS)).map(([variable, value]) => ({
      deed: `${runs} with ${quoted(`${variable}=${value}`)}`,
      pattern: { run: name, env: { [variable]: value } },
    })),
  ];
}

function commandTraits(command: Command): Trait[] {
  // A read-only command, such as a closing `tail`, ranks last: it is seldom why the line was rejected.
  const aside = command.readOnly || command.program === "cd" ? 10 : 0;
  const wrappers = command.via.filter(isWord);
  return [
    ...namesOf(command).flatMap((name) => [
      { deed: `runs ${quoted(name)}`, pattern: { run: name }, strangeness: aside + awkwardness(name) },
      ...narrowings(name, command).map((trait) => ({ ...trait, strangeness: aside + 4 + awkwardness(name) })),
    ]),
    ...wrappers.map((via) => ({
      deed: `runs anything under ${quoted(via)}`,
      pattern: { via },
      strangeness: 3,
    })),
  ];
}

/** Globs that fit the path, the narrowest first. */
function pathGlobs(path: string, step: CallStep): string[] {
  const location = locationOf(path, step);
  if (!location || location.segments.length === 0) return [];
  const depths = [3, 2, 1].filter((depth) => depth < location.segments.length);
  const globs = [
    fileGlob(location),
    ...depths.map((depth) => folderGlob(location, depth)),
    extensionGlob(location),
  ];
  return globs.filter((glob) => glob !== undefined);
}

function targetTraits(action: Action, step: CallStep): Trait[] {
  const key = targetKeyOf(action);
  if (!key || !isKnown(action.target)) return [];
  const globs = key === "host" ? [escapeGlob(action.target)] : pathGlobs(action.target, step);
  return globs.map((glob, breadth) => ({
    deed: `${VERBS[key]} ${quoted(glob)}`,
    pattern: { [key]: glob },
    // A host describes a call better than its command does (`curl`), and a path worse (`rm`).
    strangeness: (key === "host" ? -1 : 3) + breadth / 10,
  }));
}

export function traitsOf(step: CallStep): Trait[] {
  const { tool, actions } = step;
  return [
    { deed: `uses ${quoted(tool)}`, pattern: { tool: escapeGlob(tool) }, strangeness: 2 },
    ...commandsOf(step).flatMap(commandTraits),
    ...actions.flatMap((action) => targetTraits(action, step)),
  ];
}
