// Where and under what a delivery is judged: its project, mode, root, branch and rules.
import path from "node:path";
import type { Agent, Reading } from "../agents/agent.ts";
import { toPosixPath } from "../base/path.ts";
import type { Mode } from "../event/vocabulary.ts";
import type { Home } from "../home/home.ts";
import { findProject, identify, rootOf, type Project } from "../home/projects.ts";
import { createPin, findPin, NO_SESSION, whereIn, type Pin, type SessionAt } from "../home/sessions.ts";
import { readMode } from "../home/settings.ts";
import { Preparer } from "../prepare/prepare.ts";
import { patternsOf, RuleLoader, type GoodRules } from "../home/rule-files.ts";
import { rulesInForce, type RulesInForce } from "../store/live/rules-in-force.ts";

interface Compiled {
  readonly good: readonly GoodRules[];
  readonly rules: RulesInForce;
  readonly preparer: Preparer;
}

export interface Setting extends Compiled {
  readonly at: SessionAt;
  readonly pin: Pin | undefined;
  readonly mode: Mode;
  readonly root: string;
  readonly branch: string | undefined;
  /** Why some of the rules to be enforced are unknown. */
  readonly doubt: string | undefined;
}

const COMPILED_RULE_SETS = 32;
/** No system has a longer path, and looking for the repository around one would take very long. */
const MAX_PATH_LENGTH = 4096;

function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

function sessionAt(
  agent: Agent,
  { session = NO_SESSION, parentSession, cwd = "" }: Reading,
  from: string,
): SessionAt {
  const folder = cwd.length > MAX_PATH_LENGTH ? "" : toPosixPath(cwd).replaceAll("\0", "");
  return { agent: agent.key, session, parent: parentSession, cwd: path.resolve(from, folder) };
}

/** A fault in hindcast's own small files must cost neither the record nor the rules' verdict. */
function unlessItFails<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export class Settings {
  readonly #home: Home;
  readonly #loader: RuleLoader;
  #compiled: Compiled[] = [];

  constructor(home: Home) {
    this.#home = home;
    this.#loader = new RuleLoader(home, true);
  }

  #compile(good: readonly GoodRules[]): Compiled {
    const known = this.#compiled.find((compiled) => isSameList(compiled.good, good));
    if (known) return known;
    const preparer = new Preparer(this.#home.keyOrStandIn(true), patternsOf(good.map(({ file }) => file)));
    const compiled = { good, rules: rulesInForce(good), preparer };
    this.#compiled = [compiled, ...this.#compiled.slice(0, COMPILED_RULE_SETS)];
    return compiled;
  }

  #modeOf(project: Project | undefined): Mode {
    const setting =
      unlessItFails(() => readMode(this.#home, project)) ??
      unlessItFails(() => readMode(this.#home, undefined));
    return setting?.mode ?? "observe";
  }

  /** Undefined where hindcast is off, and then nothing has been written. */
  async of(
    agent: Agent,
    reading: Reading,
    caller: { readonly cwd: string; readonly mode?: Mode | undefined },
  ): Promise<Setting | undefined> {
    const home = this.#home;
    const at = sessionAt(agent, reading, caller.cwd);
    const known = unlessItFails(() => findPin(home, at));
    const project = known?.project ?? unlessItFails(() => findProject(home, identify(at.cwd)));
    const mode = caller.mode ?? this.#modeOf(project);
    if (mode === "off") return undefined;
    const pin =
      known ??
      unlessItFails(() => createPin(home, at)) ??
      (project && { project, root: rootOf(at.cwd), parent: at.parent });
    const { root, branch } = whereIn(pin, at.cwd);
    const { good, unread } = await this.#loader.load(pin?.project, root);
    const doubt = mode === "enforce" ? unread : undefined;
    return { at, pin, mode, root, branch, doubt, ...this.#compile(good) };
  }
}
