// `--by`: counts the hits under each host, program, path and so on.
import { dayOf } from "../../base/calendar.ts";
import { entryOf } from "../../base/collections.ts";
import type { Action } from "../../event/action.ts";
import type { History } from "../../event/history.ts";
import { showPartial } from "../../event/partial-text.ts";
import type { CallStep } from "../../event/step.ts";
import { actionsFitting } from "../../replay/loop.ts";
import type { Hit } from "../../replay/search.ts";
import type { RuleSet } from "../../rules/compile.ts";
import { isPathEffect } from "../../rules/pattern/target-keys.ts";
import { YES } from "../../rules/truth.ts";
import { targetText } from "../../step/call-text.ts";
import type { FoundGroup, GroupKey } from "./result.schema.ts";

/** `pattern` holds the query's rules, if it has any. */
type KeysOf = (step: Hit["step"], history: History, pattern: RuleSet | undefined) => string[];

/** Only the actions that fit count, so that `--deletes '*' --by path` lists no file that the line only read. */
function ofActions(keyOf: (action: Action, step: CallStep) => string | false): KeysOf {
  return (step, _, pattern) => {
    if (step.kind !== "call") return [];
    const actions = pattern ? actionsFitting(pattern, step, YES) : step.actions;
    return actions.flatMap((action) => keyOf(action, step) || []);
  };
}

const KEYS_OF: Record<GroupKey, KeysOf> = {
  host: ofActions(({ effect, target }) => (effect === "fetch" || effect === "send") && showPartial(target)),
  program: ofActions(({ program }) => showPartial(program)),
  path: ofActions((action, step) => isPathEffect(action.effect) && targetText(action, step)),
  tool: (step) => (step.kind === "call" ? [step.tool] : []),
  session: ({ session }) => [session.id],
  agent: ({ session }) => [session.agent],
  project: (_, history) => [history.name],
  day: ({ time }) => [dayOf(time)],
};

export class Groups {
  readonly #by: GroupKey;
  readonly #groups = new Map<
    string,
    { calls: number; prompts: number; sessions: Set<string>; lastTime: number }
  >();

  constructor(by: GroupKey) {
    this.#by = by;
  }

  /** Returns whether the step is in any group: a call that contacts no host is in none by host. */
  add(step: Hit["step"], history: History, pattern: RuleSet | undefined): boolean {
    const keys = new Set(KEYS_OF[this.#by](step, history, pattern));
    for (const key of keys) {
      const group = entryOf(this.#groups, key, () => ({
        calls: 0,
        prompts: 0,
        sessions: new Set<string>(),
        lastTime: 0,
      }));
      if (step.kind === "call") group.calls++;
      if (step.kind === "prompt") group.prompts++;
      group.sessions.add(step.session.key);
      group.lastTime = Math.max(group.lastTime, step.time);
    }
    return keys.size > 0;
  }

  sorted(): FoundGroup[] {
    const latestFirst = [...this.#groups]
      .map(([key, group]) => ({ key, ...group, sessions: group.sessions.size }))
      .sort((a, b) => b.lastTime - a.lastTime);
    return this.#by === "day"
      ? latestFirst
      : latestFirst.sort((a, b) => b.calls + b.prompts - a.calls - a.prompts);
  }
}
