import path from "node:path";
import type { Agent, Reading } from "../../agents/agent.ts";
import { agentFor } from "../../agents/list.ts";
import { InputError, messageOf } from "../../event/errors.ts";
import type { JsonObject } from "../../event/json.ts";
import { toPosixPath } from "../../event/path.ts";
import type { Mode } from "../../event/vocabulary.ts";
import type { Home } from "../../home/home.ts";
import { findProject, identify } from "../../home/projects.ts";
import { createPin, findPin, NO_SESSION, whereIn, type Pin, type SessionAt } from "../../home/sessions.ts";
import { readMode } from "../../home/settings.ts";
import { noteGap } from "../gaps.ts";
import { Preparer } from "../prepare.ts";
import { keyOrRandom, patternsOf, RuleLoader, type GoodRules } from "../rule-files.ts";
import { arrivalOf } from "./arrival.ts";
import { failSafe, type Ruling } from "./judge.ts";
import { enforcedRulesMessage } from "./message.ts";
import { parsePayload, salvage } from "./payload.ts";
import { ProjectRecorder } from "./project-recorder.ts";
import { rulesInForce, type RulesInForce } from "./rules-in-force.ts";

/** One payload, with all that matters about the process that delivered it. */
export interface Delivery {
  readonly text: string;
  readonly isTooLarge?: boolean | undefined;
  readonly agent?: string | undefined;
  readonly mode?: Mode | undefined;
  /** Which of an agent's hook entries this came through. */
  readonly entry?: string | undefined;
  /** The same for a delivery and its retry. */
  readonly id?: string | undefined;
  readonly cwd: string;
  readonly userHome: string;
}

export interface Handled {
  readonly agent: Agent;
  readonly payload: JsonObject;
  readonly seq?: number | undefined;
  readonly ruling?: Ruling | undefined;
  /** The enforced rules, for an event whose reply can tell the agent. */
  readonly context?: string | undefined;
  /** Why the payload could not be read or judged. */
  readonly error?: string | undefined;
}

interface Setting {
  readonly at: SessionAt;
  readonly pin: Pin | undefined;
  readonly mode: Mode;
  readonly root: string;
  readonly branch: string | undefined;
  readonly rules: RulesInForce;
  readonly preparer: Preparer;
}

interface Compiled {
  readonly good: readonly GoodRules[];
  readonly rules: RulesInForce;
  readonly preparer: Preparer;
}

const OPEN_PROJECTS = 16;
const COMPILED_RULE_SETS = 32;

function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** The way in for live events. `hook` uses one for one payload; `serve` and the resident keep theirs. */
export class Recorder {
  readonly #home: Home;
  readonly #loader: RuleLoader;
  readonly #projects = new Map<string | undefined, ProjectRecorder>();
  #compiled: Compiled[] = [];
  #lastUsed: ProjectRecorder | undefined;

  constructor(home: Home) {
    this.#home = home;
    this.#loader = new RuleLoader(home, true);
  }

  #compile(good: readonly GoodRules[]): Compiled {
    const known = this.#compiled.find((compiled) => isSameList(compiled.good, good));
    if (known) return known;
    const preparer = new Preparer(keyOrRandom(this.#home), patternsOf(good.map(({ file }) => file)));
    const compiled = { good, rules: rulesInForce(good), preparer };
    this.#compiled = [compiled, ...this.#compiled.slice(0, COMPILED_RULE_SETS)];
    return compiled;
  }

  #createPin(at: SessionAt): Pin | undefined {
    try {
      return createPin(this.#home, at);
    } catch {
      // A home that cannot be written. The call is judged all the same.
      const project = findProject(this.#home, identify(at.cwd));
      return project && { project, root: at.cwd, parent: at.parent };
    }
  }

  /** Undefined where hindcast is off, and then nothing has been written. */
  async #settingOf(delivery: Delivery, agent: Agent, reading: Reading): Promise<Setting | undefined> {
    const home = this.#home;
    const cwd = path.resolve(delivery.cwd, toPosixPath(reading.cwd ?? "").replaceAll("\0", ""));
    const at = {
      agent: agent.key,
      session: reading.session ?? NO_SESSION,
      parent: reading.parentSession,
      cwd,
    };
    const known = findPin(home, at);
    const mode = delivery.mode ?? readMode(home, known?.project ?? findProject(home, identify(cwd))).mode;
    if (mode === "off") return undefined;
    const pin = known ?? this.#createPin(at);
    const { root, branch } = whereIn(pin, cwd);
    const { good } = await this.#loader.load(pin?.project, root);
    return { at, pin, mode, root, branch, ...this.#compile(good) };
  }

  #recorderOf(folder: string | undefined): ProjectRecorder {
    const recorder = this.#projects.get(folder) ?? new ProjectRecorder(folder);
    this.#projects.delete(folder);
    this.#projects.set(folder, recorder);
    for (const [oldest, unused] of this.#projects) {
      if (this.#projects.size <= OPEN_PROJECTS) break;
      unused.close();
      this.#projects.delete(oldest);
    }
    this.#lastUsed = recorder;
    return recorder;
  }

  #record(
    delivery: Delivery,
    agent: Agent,
    payload: JsonObject,
    reading: Reading,
    setting: Setting,
  ): Handled {
    const { at, pin, mode, root, branch, rules } = setting;
    const entry = [delivery.agent, delivery.entry, reading.channel].filter(Boolean).join(":");
    const id = delivery.id ?? Math.random().toString(36).slice(2);
    const place = { cwd: at.cwd, home: delivery.userHome, root, branch };
    const incoming = {
      agent,
      payload,
      reading,
      session: at.session,
      parent: pin?.parent,
      place,
      mode,
      delivery: `${entry}/${id}`,
    };
    const { arrival, actions } = arrivalOf(incoming, setting.preparer);
    const { seq, ruling, gap, isFirstResult } = this.#recorderOf(pin?.project.folder).record(
      arrival,
      rules,
      actions,
    );
    if (gap) noteGap(this.#home, gap);
    const tellsRules = reading.takesContext && (reading.kind !== "result" || isFirstResult);
    return {
      agent,
      payload,
      seq,
      ruling,
      context: tellsRules ? enforcedRulesMessage(rules.ruleSet, mode) : undefined,
    };
  }

  async #failed(delivery: Delivery, payload: JsonObject, error: unknown): Promise<Handled> {
    if (process.env.HINDCAST_DEBUG) console.error(error);
    const agent = agentFor(payload, delivery.agent);
    const reading = agent.read(payload);
    let setting: Setting | undefined;
    try {
      setting = await this.#settingOf(delivery, agent, reading);
      if (!setting) return { agent, payload };
    } catch {
      // Only a mode that was given on the command line is known now.
    }
    noteGap(this.#home, error instanceof InputError ? "unreadable" : "lost");
    const problem = setting?.preparer.redactor.text(messageOf(error)) ?? messageOf(error);
    // What cannot be read may be a call, unless it says that it is something else.
    const mayBeCall =
      reading.kind === "call" || (reading.kind === "other" && payload.hook_event_name === undefined);
    const event = {
      kind: mayBeCall ? "call" : reading.kind,
      mode: setting?.mode ?? delivery.mode ?? "observe",
    } as const;
    const ruling = failSafe({ ...event, canAsk: agent.canAsk(payload) }, setting?.rules.ruleSet, problem);
    return { agent, payload, ruling, error: problem };
  }

  /** Never fails: whatever goes wrong, the caller gets an answer. */
  async handle(delivery: Delivery): Promise<Handled> {
    let payload: JsonObject | undefined;
    try {
      payload = parsePayload(delivery.text, delivery.isTooLarge === true);
      const agent = agentFor(payload, delivery.agent);
      const reading = agent.read(payload);
      const setting = await this.#settingOf(delivery, agent, reading);
      return setting ? this.#record(delivery, agent, payload, reading, setting) : { agent, payload };
    } catch (error) {
      return this.#failed(delivery, payload ?? salvage(delivery.text), error);
    }
  }

  /** Call it once the answer has gone out. */
  tidy(): void {
    this.#lastUsed?.tidy();
  }

  close(): void {
    for (const recorder of this.#projects.values()) recorder.close();
    this.#projects.clear();
  }
}
