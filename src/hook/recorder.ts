import type { Agent, Reading } from "../agents/agent.ts";
import { agentFor } from "../agents/list.ts";
import { InputError, messageOf } from "../base/errors.ts";
import type { JsonObject } from "../base/json.ts";
import type { Mode } from "../event/vocabulary.ts";
import type { Home } from "../home/home.ts";
import { noteGap } from "../home/gaps.ts";
import { arrivalInTime, arrivalOf, type Incoming } from "../store/live/arrival.ts";
import { failSafe, type Ruling } from "../store/live/judge.ts";
import { enforcedRulesMessage } from "../store/live/message.ts";
import type { Recorded, Submission } from "./open-log.ts";
import { parsePayload, salvage } from "./payload.ts";
import { ProjectRecorder } from "./project-recorder.ts";
import { Settings, type Setting } from "./setting.ts";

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

/** A delivery that is ready for its project's log. */
interface Staged {
  readonly delivery: Delivery;
  readonly incoming: Incoming;
  readonly setting: Setting;
  readonly folder: string | undefined;
  readonly submission: Submission;
}

const OPEN_PROJECTS = 16;
/** Even the most hostile text of this length is dealt with in well under a second. */
const ALWAYS_QUICK_LENGTH = 128 * 1024;

function incomingOf(
  delivery: Delivery,
  agent: Agent,
  payload: JsonObject,
  reading: Reading,
  setting: Setting,
): Incoming {
  const { at, pin, mode, root, branch, doubt } = setting;
  const entry = [delivery.agent, delivery.entry, reading.channel].filter(Boolean).join(":");
  return {
    agent,
    payload,
    reading,
    session: at.session,
    parent: pin?.parent,
    place: { cwd: at.cwd, home: delivery.userHome, root, branch },
    mode,
    delivery: `${entry}/${delivery.id ?? Math.random().toString(36).slice(2)}`,
    doubt,
  };
}

/** The way in for live events. `hook` uses one for one payload; `serve` and the resident keep theirs. */
export class Recorder {
  readonly #home: Home;
  readonly #settings: Settings;
  readonly #projects = new Map<string | undefined, ProjectRecorder>();
  #lastUsed: ProjectRecorder | undefined;

  constructor(home: Home) {
    this.#home = home;
    this.#settings = new Settings(home);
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

  #handled({ incoming, setting }: Staged, { seq, ruling, isLost, isFirstResult }: Recorded): Handled {
    const { agent, payload, reading } = incoming;
    if (isLost || ruling?.unjudged) noteGap(this.#home, isLost ? "lost" : "unjudged");
    const tellsRules = reading.takesContext && (reading.kind !== "result" || isFirstResult);
    const context = tellsRules ? enforcedRulesMessage(setting.rules.ruleSet, setting.mode) : undefined;
    return { agent, payload, seq, ruling, context };
  }

  /** `run` is of one project. */
  async #record(run: readonly Staged[]): Promise<Handled[]> {
    if (run.length === 0) return [];
    try {
      const recorded = this.#recorderOf(run[0]?.folder).record(run.map(({ submission }) => submission));
      return run.map((staged, index) => this.#handled(staged, recorded[index] as Recorded));
    } catch (error) {
      return Promise.all(
        run.map(({ delivery, incoming }) => this.#failed(delivery, incoming.payload, error)),
      );
    }
  }

  async #failed(delivery: Delivery, payload: JsonObject, error: unknown): Promise<Handled> {
    if (process.env.HINDCAST_DEBUG) console.error(error);
    const agent = agentFor(payload, delivery.agent);
    const reading = agent.read(payload);
    let setting: Setting | undefined;
    try {
      setting = await this.#settings.of(agent, reading, delivery);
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

  /** A delivery that is not to be recorded is handled at once. */
  async #stage(delivery: Delivery): Promise<Staged | Handled> {
    let payload: JsonObject | undefined;
    try {
      payload = parsePayload(delivery.text, delivery.isTooLarge === true);
      const agent = agentFor(payload, delivery.agent);
      const reading = agent.read(payload);
      const setting = await this.#settings.of(agent, reading, delivery);
      if (!setting) return { agent, payload };
      const { pin, preparer, rules } = setting;
      const incoming = incomingOf(delivery, agent, payload, reading, setting);
      const isLarge = delivery.text.length > ALWAYS_QUICK_LENGTH;
      const { arrival, actions } = isLarge
        ? arrivalInTime(incoming, preparer, rules)
        : arrivalOf(incoming, preparer);
      return {
        delivery,
        incoming,
        setting,
        folder: pin?.project.folder,
        submission: { arrival, rules, actions },
      };
    } catch (error) {
      return this.#failed(delivery, payload ?? salvage(delivery.text), error);
    }
  }

  /** Never fails: whatever goes wrong, each gets an answer. Neighbours of one project share a commit. */
  async handleAll(deliveries: readonly Delivery[]): Promise<Handled[]> {
    const handled: Handled[] = [];
    let run: Staged[] = [];
    for (const delivery of deliveries) {
      const staged = await this.#stage(delivery);
      if (!("submission" in staged) || staged.folder !== run[0]?.folder) {
        handled.push(...(await this.#record(run)));
        run = [];
      }
      if ("submission" in staged) run.push(staged);
      else handled.push(staged);
    }
    return [...handled, ...(await this.#record(run))];
  }

  async handle(delivery: Delivery): Promise<Handled> {
    return (await this.handleAll([delivery]))[0] as Handled;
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
