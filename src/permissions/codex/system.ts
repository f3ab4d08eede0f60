// Codex's rule files.
import path from "node:path";
import glob from "fast-glob";
import { parse } from "shell-quote";
import { wiring } from "../../agents/codex/wiring.ts";
import { lineEndOf } from "../../base/formats/format.ts";
import { fitsNothing } from "../policy.ts";
import type {
  ListEntry,
  ListFile,
  PermissionList,
  PermissionSystem,
  EntryReach,
  ReadList,
} from "../policy.ts";
import { judgeBy, WORD_BREAK } from "./judge.ts";
import { runStarlark, StarlarkProblem, type StarlarkCall, type StarlarkValue } from "./starlark.ts";

/** For each leading word of a command, the words that fit there. */
type WordChoices = readonly (readonly string[])[];

const LIST_OF: Record<string, PermissionList> = { allow: "allow", prompt: "ask", forbidden: "deny" };
const PARAMETERS = ["pattern", "decision", "match", "not_match", "justification"];
const MOST_SAMPLES = 64;

function ruleText(pattern: WordChoices, decision: string): string {
  const listOf = (items: readonly string[]): string => `[${items.join(", ")}]`;
  const quoted = pattern.map((choices) => choices.map((word) => JSON.stringify(word)));
  const words = quoted.map((choices) => (choices.length > 1 ? listOf(choices) : choices.join()));
  return `prefix_rule(pattern=${listOf(words)}, decision="${decision}")`;
}

function fitsWords(pattern: WordChoices, words: readonly unknown[]): boolean {
  return pattern.every((choices, index) => choices.some((choice) => choice === words[index]));
}

function flawIn(pattern: WordChoices): string | undefined {
  if (pattern[0]?.some((program) => program.includes(" "))) return "Each word must be a string of its own.";
  const hasStar = pattern.flat().some((word) => /^[\w:./-]*\*$/.test(word));
  return hasStar ? "A rule has no wildcards, so the star is plain text." : undefined;
}

function reachOf(pattern: WordChoices): EntryReach {
  const spellings = pattern.reduce<string[][]>(
    (starts, choices) =>
      starts.flatMap((start) => choices.map((word) => [...start, word])).slice(0, MOST_SAMPLES),
    [[]],
  );
  return {
    tool: "Bash",
    flaw: flawIn(pattern),
    prefix: spellings.length === 1 ? spellings[0]?.join(" ") : undefined,
    fits: (subject) => fitsWords(pattern, subject.split(WORD_BREAK)),
    samples: () => spellings.map((words) => words.join(WORD_BREAK)),
  };
}

function listIn(value: StarlarkValue): readonly StarlarkValue[] {
  return typeof value === "object" ? value : [];
}

/** Checks a `prefix_rule` as Codex does, its examples included. */
function ruleOf({ positional, named, line }: StarlarkCall): { pattern: WordChoices; decision: string } {
  const refuse = (message: string): never => {
    throw new StarlarkProblem(message, line, true);
  };
  const unknown = Object.keys(named).find((key) => !PARAMETERS.includes(key));
  if (unknown) refuse(`\`prefix_rule\` takes no \`${unknown}\``);
  const [written, given = "allow", match, notMatch] = PARAMETERS.map(
    (key, index) => positional[index] ?? named[key],
  );
  const decision = String(given);
  if (!Object.hasOwn(LIST_OF, decision)) refuse("`decision` must be allow, prompt or forbidden");
  const pattern = listIn(written).map((word) =>
    typeof word === "string" ? [word] : listIn(word).map(String),
  );
  if (pattern.length === 0 || pattern.some((choices) => choices.length === 0))
    refuse("`pattern` must be a list of words");
  const fits = (example: StarlarkValue): boolean =>
    fitsWords(pattern, typeof example === "string" ? parse(example) : listIn(example));
  if (!listIn(match).every(fits) || listIn(notMatch).some(fits))
    refuse("a `match` or `not_match` example fails");
  return { pattern, decision };
}

function read(file: ListFile, redact: (text: string) => string): ReadList {
  const entries: ListEntry[] = [];
  function addRule(call: StarlarkCall): undefined {
    const { pattern: written, decision } = ruleOf(call);
    // A word such as the value after `--password` is a secret only in its place, so whole commands are redacted.
    const command = redact(written.map(([first]) => first).join(" "));
    const marker = /REDACTED_\w+/.exec(command)?.[0];
    const cleaned = (word: string): string =>
      redact(word) !== word || !marker || command.includes(word) ? redact(word) : marker;
    const pattern = written.map(([first = "", ...others]) => [cleaned(first), ...others.map(redact)]);
    const text = ruleText(pattern, decision);
    const holdsSecret = text !== ruleText(written, decision);
    entries.push({
      ...reachOf(pattern),
      text,
      list: LIST_OF[decision] ?? "allow",
      file: file.path,
      holdsSecret,
    });
  }
  try {
    runStarlark(file.text, {
      prefix_rule: addRule,
      host_executable: () => undefined,
      network_rule: () => undefined,
    });
    return { path: file.path, scope: file.scope, entries };
  } catch (error) {
    if (!(error instanceof StarlarkProblem)) throw error;
    const message = redact(error.message);
    if (!error.isError) {
      const problem = `hindcast cannot read ${message} on line ${error.line}, so the rules from there on are left out.`;
      return { path: file.path, scope: file.scope, entries, problem };
    }
    const problem = `Codex does not load the file, and \`codex exec\` does not start: on line ${error.line}, ${message}.`;
    return {
      path: file.path,
      scope: file.scope,
      entries: entries.map((entry) => ({ ...entry, ...fitsNothing(problem) })),
      problem,
    };
  }
}

function rulesIn(folder: string): string[] {
  return glob
    .sync("*.rules", { cwd: path.join(folder, "rules"), absolute: true, suppressErrors: true })
    .sort();
}

export const codexPermissions: PermissionSystem = {
  agent: "codex",
  title: "Codex",
  files: (site) => ({ user: rulesIn(wiring.folder(site)), project: rulesIn(path.join(site.root, ".codex")) }),
  read,
  judgeBy,
  ownFile: ".codex/rules/default.rules",
  caution: "Codex runs an allowed command outside its sandbox.",
  entryOf(allowance) {
    if (allowance.kind !== "command" || allowance.exact) return undefined;
    return ruleText(
      allowance.words.map((word) => [word]),
      "allow",
    );
  },
  withEntries(text, entries) {
    const lineEnd = lineEndOf(text);
    const gap = text === "" || text.endsWith("\n") ? "" : lineEnd;
    return text + gap + entries.map((entry) => entry + lineEnd).join("");
  },
};
