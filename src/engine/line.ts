// The actions of the call being judged, as history for its later actions.
import { appendTo } from "../base/collections.ts";
import type { Action, Command } from "../event/action.ts";
import type { CallStep } from "../event/step.ts";
import type { RuleGroup } from "../rules/group.ts";
import type { KeyedCounter } from "../rules/rule-set.ts";
import { claimsOf } from "./claims.ts";
import { listsToWrite, markOf, type Mark } from "./marks.ts";

/** The actions of the call come after every position that has been given out. */
const START = Number.MAX_SAFE_INTEGER - 2 ** 32;

export class CallLine {
  readonly step: CallStep;
  readonly actions: readonly Action[];
  readonly #group: RuleGroup;
  #marks: Map<string, Mark[]> | undefined;
  #commands: Map<number, Command> | undefined;

  constructor(group: RuleGroup, step: CallStep, actions: readonly Action[]) {
    this.#group = group;
    this.step = step;
    this.actions = actions;
  }

  /** The marks of one list that count for the action at `index`, latest first. */
  *marksBefore(index: number, counter: KeyedCounter, list: string): Generator<Mark> {
    const marks = (this.#marks ??= this.#allMarks()).get(list);
    if (!marks || counter.same === "input") return;
    const current = this.actions[index]?.command;
    const counts = this.#commandTest(counter, current);
    for (let at = marks.length - 1; at >= 0; at--) {
      const mark = marks[at] as Mark;
      if (mark.at >= START + index) continue;
      const earlier = this.actions[mark.at - START]?.command;
      const isSameCommand = earlier?.index === current?.index;
      if (isSameCommand ? counter.splitsCommands : !earlier || counts(earlier.index)) yield mark;
    }
  }

  #allMarks(): Map<string, Mark[]> {
    const lists = new Map<string, Mark[]>();
    for (const { counter, index, keys, truth } of claimsOf(this.#group, this.step, this.actions)) {
      for (const key of truth ? keys : []) {
        const mark = markOf(this.step, START + index, truth, key, false);
        for (const list of listsToWrite(counter, key)) appendTo(lists, list, mark);
      }
    }
    return lists;
  }

  /** Which earlier commands count for `current`: in `a && b`, `a` succeeded; in `a; b` it finished; in `a || b` it only ran. */
  #commandTest({ counts }: KeyedCounter, current: Command | undefined): (earlier: number) => boolean {
    if (!current || counts === "ran") return () => true;
    const indexes = counts === "finished" ? new Set(current.lacksSuccessOf) : this.#needed(current);
    return (earlier) => indexes.has(earlier) === (counts === "succeeded");
  }

  #needed(current: Command): Set<number> {
    this.#commands ??= new Map(
      this.actions.flatMap(({ command }) => (command ? [[command.index, command]] : [])),
    );
    const needed = new Set(current.needsSuccessOf);
    for (const index of needed) {
      for (const further of this.#commands.get(index)?.needsSuccessOf ?? []) needed.add(further);
    }
    return needed;
  }
}
