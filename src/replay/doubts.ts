// Holds the rules that people wrote against the words of a history: tools, commands and paths.
import { existsSync } from "node:fs";
import path from "node:path";
import { appendTo } from "../base/collections.ts";
import type { History } from "../event/history.ts";
import { isKnown } from "../event/partial-text.ts";
import type { CallStep, Step } from "../event/step.ts";
import { doubtsAbout, LEADING_WORDS, rulesToDoubt, type Seen } from "../rules/doubts.ts";
import type { Folders } from "../rules/glob/path-glob.ts";
import type { RuleFile } from "../rules/rule-file.ts";
import type { RuleSet } from "../rules/rule-set.ts";
import type { Subject } from "./loop.ts";

/** Most doubts end within the latest calls, so history is read backwards, in growing parts, up to the last size. */
const SAMPLE_SIZES = [500, 4000];
/** Fewer calls than this have touched too little to cast doubt on a path. */
const MIN_CALLS = 20;

class Vocabulary implements Seen {
  calls = 0;
  readonly tools = new Set<string>();
  readonly commands = new Set<string>();
  readonly paths = new Map<string, Folders>();
  readonly #roots: readonly string[];

  constructor(histories: readonly History[]) {
    this.#roots = histories.flatMap(({ root }) => root ?? []);
  }

  existsInProject(relative: string): boolean {
    return this.#roots.some((root) => existsSync(path.join(root, relative)));
  }

  add({ tool, ownTool, actions, root, home }: CallStep): void {
    this.calls++;
    this.tools.add(tool).add(ownTool);
    for (const { target, command } of actions) {
      for (const place of [target, command?.cwd]) {
        if (place?.startsWith("/") && isKnown(place)) this.paths.set(place, { root, home });
      }
      const words = command ? [command.program, ...command.args.slice(0, LEADING_WORDS - 1)] : [];
      for (let length = 1; length <= words.length; length++)
        this.commands.add(words.slice(0, length).join(" "));
    }
  }
}

function doubtsIn(histories: readonly History[], files: readonly RuleFile[]): string[] {
  const rules = rulesToDoubt(files);
  if (rules.length === 0) return [];
  const sessions = histories
    .flatMap((history) => history.sessions().map((summary) => ({ history, ...summary })))
    .sort((one, other) => one.lastTime - other.lastTime);
  const seen = new Vocabulary(histories);
  /** What is left of the session that is being read. */
  let steps: Step[] = [];
  const isAllRead = (): boolean => steps.length + sessions.length === 0;
  let doubts: string[] = [];
  for (const size of SAMPLE_SIZES) {
    while (seen.calls < size && !isAllRead()) {
      const next = steps.length === 0 ? sessions.pop() : undefined;
      if (next) steps = next.history.stepsOf(next.session);
      const step = steps.pop();
      if (step?.kind === "call") seen.add(step);
    }
    doubts = doubtsAbout(rules, seen.calls < MIN_CALLS ? undefined : seen);
    if (doubts.length === 0 || isAllRead()) break;
  }
  return doubts;
}

/** Projects under the same rule files are taken together, since a rule need fit only one of them. */
export function doubtsInHistories(subjects: readonly Subject[]): string[] {
  const byRules = new Map<RuleSet, Subject[]>();
  for (const subject of subjects) appendTo(byRules, subject.rules, subject);
  return [...byRules.values()].flatMap((alike) =>
    doubtsIn(
      alike.map(({ history }) => history),
      alike[0]?.tried ?? [],
    ),
  );
}
