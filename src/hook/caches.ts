// What a process keeps from one delivery to the next: compiled rules and open logs. None of it changes an answer.
import { entryOf } from "../base/collections.ts";
import type { Home } from "../home/home.ts";
import type { Project } from "../home/projects.ts";
import { patternsOf, RuleLoader, type GoodRules, type LoadedRules } from "../home/rule-files.ts";
import { Preparer } from "../prepare/prepare.ts";
import { rulesInForce, type RulesInForce } from "../store/live/rules-in-force.ts";
import { ProjectLog } from "./project-log.ts";

interface Compiled {
  readonly good: readonly GoodRules[];
  readonly rules: RulesInForce;
  readonly preparer: Preparer;
}

const COMPILED_RULE_SETS = 32;

function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

export class HookCaches {
  readonly home: Home;
  readonly loader: RuleLoader;
  readonly #logs = new Map<string, ProjectLog>();
  #compiled: Compiled[] = [];
  #lastLoad: Promise<unknown> = Promise.resolve();

  constructor(home: Home) {
    this.home = home;
    this.loader = new RuleLoader(home, true);
  }

  compile(good: readonly GoodRules[]): Compiled {
    const known = this.#compiled.find((compiled) => isSameList(compiled.good, good));
    if (known) return known;
    const preparer = new Preparer(this.home.keyOrStandIn(true), patternsOf(good.map(({ file }) => file)));
    const compiled = { good, rules: rulesInForce(good), preparer };
    this.#compiled = [compiled, ...this.#compiled.slice(0, COMPILED_RULE_SETS)];
    return compiled;
  }

  /** Loads take turns, so that a delivery that waits for the rule parser is not overtaken by a later one. */
  inTurn<Result>(load: () => Promise<Result>): Promise<Result> {
    const loading = this.#lastLoad.then(load);
    this.#lastLoad = loading.catch(() => {});
    return loading;
  }

  async rulesAt(project: Project | undefined, root: string): Promise<Compiled & Pick<LoadedRules, "unread">> {
    const { good, unread } = await this.inTurn(() => this.loader.load(project, root));
    return { ...this.compile(good), unread };
  }

  logIn(folder: string): ProjectLog {
    return entryOf(this.#logs, folder, () => new ProjectLog(folder));
  }

  /** Work that can wait until the answers have gone out. */
  tidy(): void {
    for (const log of this.#logs.values()) log.tidy();
  }

  get isLagging(): boolean {
    return [...this.#logs.values()].some((log) => log.isLagging);
  }

  /** Reads a little of the history that answers had to do without. True while there is more. */
  catchUp(): boolean {
    return [...this.#logs.values()].filter((log) => log.catchUp()).length > 0;
  }

  close(): void {
    for (const log of this.#logs.values()) log.close();
  }
}
