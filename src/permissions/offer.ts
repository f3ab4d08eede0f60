// The widest entry that is safe for a call. A prefix allows whatever follows it, so few commands get one.
import { isRedacted } from "../event/markers.ts";
import type { Allowance } from "../agents/allowlist.ts";
import type { Action, Command } from "../event/action.ts";
import { actionsOf } from "../shell/actions.ts";
import { builtInTable } from "../shell/table.ts";
import { runsOtherCode } from "../shell/words.ts";
import { isWord, namesOf, purposeOf, wordsOf } from "../suggest/command-names.ts";

/** Calls with the same `name` are counted together. */
interface Allowed {
  readonly name: string;
  readonly allowance: Allowance;
  readonly alsoAllows: string;
}

interface Declined {
  readonly name: string;
  readonly allowance?: undefined;
  readonly reason: string;
}

export type Offer = Allowed | Declined;

/** No rule could object to anything that starts with these words. */
type MayBeWidened = (prefix: readonly string[]) => boolean;

function anyOf(words: string): RegExp {
  return new RegExp(`\\b(${words.trim().split(/\s+/).join("|")})\\b`);
}

function oneOf(words: string): ReadonlySet<string> {
  return new Set(words.split(" "));
}

const RUNS_CODE = anyOf("exec execute eval evaluate shell ssh repl console dlx sql query awk gawk sed");
const CONSEQUENTIAL = anyOf(`
  push deploy publish release apply ship promote rollout upload migrate commit merge sync send post
  install uninstall upgrade update add create new init edit set write save comment close approve mark
  rm remove delete drop destroy reset clean prune purge wipe nuke truncate kill stop down restart seed
  checkout switch rebase stash restore revert rollback pull force prod production
  login auth secrets? tokens? credentials? passwords? keys? env config vault pass op`);
const LOOKING_VERBS = oneOf("status list ls view show checks diff log logs search info describe tree");
const LOOKING_TOOL = anyOf(`${[...LOOKING_VERBS].join(" ")} get read find`);
const CHECKING_VERB = /^(tests?|lint|check|typecheck|type-check|verify|validate|vet|clippy)(:[\w-]+)*$/;
const CHECKERS = oneOf("pytest jest vitest mocha rspec phpunit eslint tsc mypy pyright flake8 shellcheck");
/** Further words name further tasks, so `make test *` would allow `make test deploy`. */
const TASK_RUNNERS = oneOf("make gmake just task mise rake rails mvn mvnw gradle gradlew turbo nx invoke");
/** Even their listing commands take flags that run a program. */
const BUILD_TOOLS = oneOf("go cargo");
const isPlainWord = (word: string): boolean => /^[\w@%+=:,./-]+$/.test(word) && !isRedacted(word);
const HOST = /^[a-z0-9][a-z0-9.-]*$/;
const HARMLESS_EFFECTS = oneOf("none read execute");
const ANYWHERE = { cwd: "/project", home: "/home" };

const ANY_CODE = "it can run any code";
const MAY_CHANGE = "it may change something or show a secret";
export const TOO_WIDE = "a prefix would allow too much";

/** What a prefix of this name would allow besides; undefined if that is too much. */
function reachOfPrefix(name: string, { program, readOnly }: Command): string | undefined {
  const [, ...verbs] = name.split(" ");
  const verb = verbs.at(-1);
  // `git diff`, `log` and `show` write any file with `--output`.
  if (TASK_RUNNERS.has(program) || (program === "git" && verb !== "status")) return undefined;
  const isChecker =
    verb === undefined ? CHECKERS.has(program) : CHECKING_VERB.test(verb) || name === "golangci-lint run";
  if (isChecker) return "any arguments, so whatever code the project or a flag names";
  const onlyLooks = LOOKING_VERBS.has(verb ?? "") && (readOnly || !builtInTable.find(program));
  return onlyLooks && !BUILD_TOOLS.has(program) ? "any arguments" : undefined;
}

function runsAnyCode(name: string, command: Command, actions: readonly Action[]): boolean {
  const wraps = actions.some((action) => action.command?.index !== command.index);
  // `go run` takes a program, where `npm run lint` names a task.
  const runsProgram = name.endsWith(" run") && !purposeOf(name);
  return (
    wraps || runsProgram || runsOtherCode(command.program, builtInTable) || RUNS_CODE.test(wordsOf(name))
  );
}

/** The words up to the end of the name, if nothing else comes between: `npm run test` for `npm test`. */
function typedPrefix(name: string, words: readonly string[]): readonly string[] | undefined {
  const [, ...verbs] = name.split(" ");
  const start = words[1] === "run" && verbs[0] !== "run" ? 2 : 1;
  const prefix = words.slice(0, start + verbs.length);
  const isPlain = prefix.slice(start).join(" ") === verbs.join(" ") && prefix.every(isPlainWord);
  return isPlain ? prefix : undefined;
}

/** The project's own task or tool, a check, or what only looks; and no word of it sounds like a change. */
function isHarmlessAsTyped(name: string, { program, readOnly, args, options }: Command): boolean {
  const isTask = TASK_RUNNERS.has(program) || /^\S+ run \S/.test(name);
  const isOfHarmlessKind = readOnly || isTask || purposeOf(name) !== undefined || !builtInTable.find(program);
  const words = [...args.filter(isWord), ...options.flatMap((option) => [option.name, option.value ?? ""])];
  return isOfHarmlessKind && !CONSEQUENTIAL.test(wordsOf(words.join(" ")));
}

function exactOffer(name: string, command: Command, words: readonly string[]): Offer {
  if (!isHarmlessAsTyped(name, command)) return { name, reason: MAY_CHANGE };
  if (!words.every(isPlainWord)) return { name, reason: TOO_WIDE };
  return {
    name: `${words.join(" ")} (exactly)`,
    allowance: { kind: "command", words, exact: true },
    alsoAllows: command.readOnly ? "nothing" : "whatever the project defines it to do",
  };
}

function commandOffer(words: readonly string[], mayBeWidened: MayBeWidened): Offer {
  const [typed = ""] = words;
  if (typed.includes("="))
    return { name: `${typed.split("=")[0]}=…`, reason: "a variable can change what runs" };
  const actions = actionsOf([{ kind: "argv", argv: words }], ANYWHERE);
  const command = actions.find((action) => action.command?.via.length === 0)?.command;
  const names = command ? namesOf(command) : [];
  const name = command && (names.find((one) => reachOfPrefix(one, command)) ?? names[1] ?? names[0]);
  if (!command || !name || runsAnyCode(name, command, actions))
    return { name: name ?? typed, reason: ANY_CODE };
  if (CONSEQUENTIAL.test(wordsOf(name)) || !actions.every(({ effect }) => HARMLESS_EFFECTS.has(effect))) {
    return { name, reason: MAY_CHANGE };
  }
  const [prefix, alsoAllows] = [typedPrefix(name, words), reachOfPrefix(name, command)];
  if (!prefix || !alsoAllows || !mayBeWidened(prefix)) return exactOffer(name, command, words);
  return { name: prefix.join(" "), allowance: { kind: "command", words: prefix, exact: false }, alsoAllows };
}

export function offerFor(request: Allowance, mayBeWidened: MayBeWidened): Offer {
  if (request.kind === "command") return commandOffer(request.words, mayBeWidened);
  const { name } = request;
  if (request.kind === "domain") {
    if (!HOST.test(name)) return { name, reason: TOO_WIDE };
    return { name, allowance: request, alsoAllows: "any page of that host" };
  }
  const words = wordsOf(name.slice(name.lastIndexOf("__")));
  if (RUNS_CODE.test(words)) return { name, reason: ANY_CODE };
  const onlyLooks = LOOKING_TOOL.test(words) && !CONSEQUENTIAL.test(words);
  return onlyLooks ? { name, allowance: request, alsoAllows: "any input" } : { name, reason: MAY_CHANGE };
}
