// What a page lists beyond a replay's examples: retries, turn ends that change, and a call for every day.
import { dayOf, minuteOf } from "../../base/calendar.ts";
import { entryOf } from "../../base/collections.ts";
import { Latest } from "../../base/latest.ts";
import type { History } from "../../event/history.ts";
import { sessionOf } from "../../event/step.ts";
import { changeBetween } from "../../replay/changes.ts";
import { exampleOf, excerpt, stepAt } from "../../replay/examples.ts";
import type { NotableStep } from "../../replay/session-fold.ts";
import { notableCase } from "./cases.ts";
import type { Case, CaseKind, Retry } from "./types.ts";

/** The incidents share this many retries, but each may have a few. */
const MOST_RETRIES = 10_000;
const FEW_RETRIES = 10;
const RETRY_LENGTH = 300;

/** One rule's refusals in one session, in order. */
interface Chain {
  readonly history: History;
  readonly steps: { readonly seq: number; readonly actionIndex: number | undefined }[];
}

function chainKey(project: string, sessionKey: string, rule: string): string {
  return [project, sessionKey, rule].join("\n");
}

export class Refusals {
  readonly #listLength: number;
  readonly #chains = new Map<string, Chain>();
  readonly #turnEnds = new Map<CaseKind, Latest<NotableStep>>();
  readonly #firstOfDay = new Map<string, NotableStep>();

  constructor(listLength: number) {
    this.#listLength = listLength;
  }

  add(notable: NotableStep): void {
    const { subject, step, verdict, baselineVerdict } = notable;
    const { history } = subject;
    for (const { rule, actionIndex } of verdict.fired) {
      const key = chainKey(history.name, step.session.key, rule);
      entryOf(this.#chains, key, (): Chain => ({ history, steps: [] })).steps.push({
        seq: step.seq,
        actionIndex,
      });
    }
    if (step.kind === "call") {
      if (verdict.fired.length > 0) entryOf(this.#firstOfDay, dayOf(step.time), () => notable);
      return;
    }
    const change = baselineVerdict && changeBetween(subject, step, verdict, baselineVerdict);
    if (change) entryOf(this.#turnEnds, change, () => new Latest<NotableStep>(this.#listLength)).add(notable);
  }

  /** The turn ends that are newly sent back, and those that no longer are. */
  turnEndLists(): Case[][] {
    return [...this.#turnEnds].map(([kind, latest]) =>
      latest.newestFirst().map((each) => notableCase(kind, each)),
    );
  }

  /** An incident's retries are the next refusals of its rule in its session. */
  #retriesOf({ project, agent, session, seq, findings }: Case, most: number): Retry[] {
    const retries = new Map<number, Retry>();
    for (const { rule, retries: total = 0 } of findings) {
      const chain = this.#chains.get(chainKey(project, sessionOf(agent, session).key, rule));
      if (!chain) continue;
      const start = chain.steps.findIndex((step) => step.seq === seq) + 1;
      for (const refusal of chain.steps.slice(start, start + Math.min(total, most))) {
        const step = stepAt(chain.history, refusal.seq);
        if (step?.kind !== "call") continue;
        const { tool, text, focus, time } = exampleOf(chain.history, step, refusal.actionIndex);
        retries.set(step.seq, {
          seq: step.seq,
          minute: minuteOf(time),
          tool,
          ...excerpt(text, focus, RETRY_LENGTH),
        });
      }
    }
    return [...retries.values()];
  }

  addRetries(cases: readonly Case[]): void {
    const retried = cases.filter(({ findings }) => findings.some(({ retries }) => retries));
    const most = Math.max(Math.floor(MOST_RETRIES / retried.length), FEW_RETRIES);
    for (const found of retried) found.retried = this.#retriesOf(found, most);
  }

  /** The first refusal of each day on which none of `cases` falls, so that every bar of the chart leads to a call. */
  forDaysWithout(cases: readonly Case[]): Case[] {
    const incidents = cases.filter(({ kind }) => kind === "incident");
    const calls = incidents.flatMap((found) => [found, ...(found.retried ?? [])]);
    const days = new Set(calls.map(({ minute }) => minute.split(" ")[0]));
    return [...this.#firstOfDay].flatMap(([day, first]) =>
      days.has(day) ? [] : notableCase("incident", first),
    );
  }
}
