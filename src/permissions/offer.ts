// The entry that is safe to offer for a call. Only what harmless.yaml lists gets one.
import { isRedacted } from "../event/markers.ts";
import { wordsOf } from "../suggest/command-names.ts";
import table from "./harmless.yaml";
import { shortName, type Allowance } from "./policy.ts";

/** Calls with the same `name` are counted together. */
export type Offer =
  | { readonly name: string; readonly allowance: Allowance; readonly alsoAllows: string }
  | { readonly name: string; readonly allowance?: undefined; readonly reason: string };

/** Whether an entry may allow whatever follows these words. With `ifVaried`, only if they were typed in many ways. */
type MayBeWidened = (prefix: readonly string[], ifVaried: boolean) => boolean;

type Words = readonly string[];
type CommandList =
  | "looking"
  | "checkers"
  | "checkersThatRunFlags"
  | "exactly"
  | "launchers"
  | "scriptRunners"
  | "workspaceRunners"
  | "taskRunners";
type WordList =
  | "checkWords"
  | "buildWords"
  | "changeWords"
  | "secretWords"
  | "readingVerbs"
  | "toolNouns"
  | "otherToolWords";

const harmless = table as Record<CommandList | WordList, string>;

const NOT_KNOWN = "not known to be harmless";
export const TOO_WIDE = "a prefix would allow too much";
const PROJECT_CODE = "any arguments, so whatever code the project or a flag names";
const AS_DEFINED = "whatever the project defines it to do";
const PROJECT_SCRIPT = /^(\.\/)?(?!\.\.)([\w.-]+\/)*[\w-]+(\.(sh|bash))?$/;
/** Where a project keeps the tools that it depends on. */
const OWN_BINARIES = /^(\.\/)?(node_modules\/\.bin|\.?venv\/bin|vendor\/bin|bin)\//;
const PUBLIC_HOST = /^([a-z0-9-]+\.)+(?!local$|internal$)[a-z]{2,}$/;

export function startsWith(words: Words, start: Words): boolean {
  return start.every((word, index) => words[index] === word);
}

/** The commands of a list with which the words start. */
function startsIn(list: CommandList, words: Words): Words[] {
  const commands = harmless[list].split(",").map((command) => command.trim().split(" "));
  return commands.filter((command) => startsWith(words, command));
}

function mentions(text: string, ...lists: WordList[]): boolean {
  const known = lists.flatMap((list) => harmless[list].trim().split(/\s+/));
  return wordsOf(text)
    .split(" ")
    .some((word) => known.includes(word));
}

function soundsRisky(text: string): boolean {
  return mentions(text, "changeWords", "secretWords");
}

function isOwnTask(name: string): boolean {
  return /^[\w:-]+$/.test(name) && mentions(name, "checkWords", "buildWords") && !soundsRisky(name);
}

/** How a harmless command may be allowed. Without a `prefix`, only exactly as it was typed. */
interface Harmless {
  readonly prefix?: Words;
  readonly ifVaried?: boolean;
  readonly alsoAllows: string;
}

function asTool(words: Words): Harmless | undefined {
  const [looking] = startsIn("looking", words);
  if (looking) return { prefix: looking, alsoAllows: "any arguments" };
  for (const launcher of [[], ...startsIn("launchers", words)]) {
    const [program = "", ...args] = words.slice(launcher.length);
    const rest = [program.replace(OWN_BINARIES, ""), ...args];
    const [checker] = startsIn("checkers", rest);
    const [known = checker] = startsIn("checkersThatRunFlags", rest);
    if (known)
      return {
        prefix: words.slice(0, launcher.length + known.length),
        ifVaried: !checker,
        alsoAllows: PROJECT_CODE,
      };
    if (startsIn("exactly", rest).length > 0) return { alsoAllows: "nothing" };
  }
  return undefined;
}

/** `pnpm --filter web` and its kin, with and without `run`: each starts the scripts of one part of the project. */
function workspaceRunners(words: Words): Words[] {
  const [start] = startsIn("workspaceRunners", words);
  const runner = start && (start.at(-1) === "-r" ? start : words.slice(0, start.length + 1));
  if (!runner?.every(isPlainWord)) return [];
  return [words[runner.length] === "run" ? [...runner, "run"] : runner];
}

function asProjectTask(words: Words): Harmless | undefined {
  const exactly = { alsoAllows: AS_DEFINED };
  const [program = ""] = words;
  for (const runner of [...startsIn("scriptRunners", words), ...workspaceRunners(words)]) {
    const script = words[runner.length] ?? "";
    // Without `run`, `ci` is the package manager's own command, as is all but `test` for npm.
    const isBuiltIn = runner.at(-1) !== "run" && (program === "npm" ? script !== "test" : script === "ci");
    if (isBuiltIn || !isOwnTask(script)) continue;
    return mentions(script, "checkWords")
      ? { prefix: [...runner, script], alsoAllows: PROJECT_CODE }
      : exactly;
  }
  for (const runner of startsIn("taskRunners", words)) {
    const rest = words.slice(runner.length);
    const tasks = rest
      .slice(rest[0] === "-C" ? 2 : 0)
      .filter((word) => !/^(-j\d*|-s|-q|--quiet|--silent)$/.test(word));
    if (tasks.length > 0 && tasks.every(isOwnTask)) return exactly;
  }
  const isScript = program.includes("/") && PROJECT_SCRIPT.test(program) && !program.includes("/../");
  const name = program.slice(program.lastIndexOf("/") + 1).replace(/\.\w+$/, "");
  return isScript && isOwnTask(name) ? exactly : undefined;
}

function harmlessAs(words: Words): Harmless | undefined {
  return asTool(words) ?? asProjectTask(words);
}

export function isHarmless(words: Words): boolean {
  return harmlessAs(words) !== undefined;
}

/** A word that may stand in an exact entry: no quote, wildcard, secret, address or path that leaves the project. */
function isPlainWord(word: string): boolean {
  return /^[\w@%+=:,./-]+$/.test(word) && !isRedacted(word) && !/(^|=)(\/|\.\.(\/|$))|:\/\//.test(word);
}

function commandOffer(words: Words, mayBeWidened: MayBeWidened, name: string): Offer {
  const found = harmlessAs(words);
  if (!found) return { name, reason: NOT_KNOWN };
  const { prefix, ifVaried = false, alsoAllows } = found;
  if (prefix && mayBeWidened(prefix, ifVaried)) {
    return {
      name: prefix.join(" "),
      allowance: { kind: "command", words: prefix, exact: false },
      alsoAllows,
    };
  }
  // A tool's other words are paths and test names. A task's may be anything.
  const args = words
    .slice(1)
    .filter((word) => word.startsWith("-") || !asTool(words))
    .join(" ");
  if (!words.every(isPlainWord) || soundsRisky(args)) return { name, reason: TOO_WIDE };
  const allowance = { kind: "command", words, exact: true } as const;
  return {
    name: `${words.join(" ")} (exactly)`,
    allowance,
    alsoAllows: asTool(words) ? "nothing" : AS_DEFINED,
  };
}

/** The name may repeat the server's first, as in `mcp__slack__slack_list_channels`. */
function onlyReads(tool: string): boolean {
  const server = wordsOf(tool.slice(0, tool.lastIndexOf("__"))).split(" ");
  const name = tool.slice(tool.lastIndexOf("__") + 2);
  const verb = wordsOf(name)
    .split(" ")
    .find(
      (word) => !(server.includes(word) || mentions(word, "toolNouns")) || mentions(word, "readingVerbs"),
    );
  const holdsSecrets =
    mentions(server.join(" "), "secretWords") || /pass|bitwarden|keychain/.test(server.join(" "));
  return (
    mentions(verb ?? "", "readingVerbs") && !mentions(name, "otherToolWords", "secretWords") && !holdsSecrets
  );
}

export function offerFor(need: Allowance, mayBeWidened: MayBeWidened): Offer {
  if (need.kind === "command") return commandOffer(need.words, mayBeWidened, shortName(need));
  const { kind, name } = need;
  if (kind === "edit" && need.isInProject)
    return { name: shortName(need), reason: "the agent has a mode that accepts edits" };
  if (kind === "domain" && PUBLIC_HOST.test(name))
    return { name, allowance: need, alsoAllows: "any page of that host" };
  const isReading = kind === "tool" && (name === "WebSearch" || onlyReads(name));
  return isReading
    ? { name, allowance: need, alsoAllows: "any input" }
    : { name: shortName(need), reason: NOT_KNOWN };
}
