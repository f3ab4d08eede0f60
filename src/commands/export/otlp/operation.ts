import { hash } from "node:crypto";
import path from "node:path";
import * as Schema from "effect/Schema";
import { codeOf, InputError, messageOf } from "../../../base/errors.ts";
import { readRecord, replaceFile } from "../../../base/files.ts";
import { count } from "../../../base/wording.ts";
import type { Environment } from "../../../event/vocabulary.ts";
import { sessionsIn } from "../../../replay/filter.ts";
import { withReplayInput } from "../../../replay/subjects.ts";
import { verdictsIn } from "../../../replay/timeline.ts";
import { operation } from "../../shared/operation.ts";
import { Count, OnProgress, storedSelectionOptions, Switch } from "../../shared/options.ts";
import { checkCursor } from "../operation.ts";
import { hasNews, newsOf, type SessionCursor } from "./news.ts";
import type { SentTraces } from "./result.schema.ts";
import type { TraceSpan } from "./spans.ts";

const TraceOptions = Schema.Struct({
  ...storedSelectionOptions,
  /** The receiver's address, or `env` for the one that the OTEL_* variables name. */
  otlp: Schema.String,
  /** Also sends prompts, outputs and whole inputs. */
  full: Switch,
  /** Sends all that came after this `seq`, whatever the receiver has had. */
  after: Count,
  /** Is told how many sessions of the present project are sent, and how many are due. */
  onProgress: OnProgress,
});
export type TraceOptions = typeof TraceOptions.Type;

/** Spans in one request. Receivers take about 4 MB, and a full span may hold 32 KB. */
const BATCH = { lean: 512, full: 100 };

function endpointOf(given: string, env: Environment): URL {
  const exact = given === "env" ? env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT : undefined;
  const address = exact || (given === "env" ? (env.OTEL_EXPORTER_OTLP_ENDPOINT ?? "") : given);
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    const source = given === "env" ? "OTEL_EXPORTER_OTLP_ENDPOINT must hold" : "--otlp takes";
    throw new InputError(`${source} an address such as http://localhost:4318.`);
  }
  const url = new URL(address);
  if (!exact && !/\/traces\/?$/.test(url.pathname)) url.pathname = path.posix.join(url.pathname, "v1/traces");
  return url;
}

function wantsJson(env: Environment): boolean {
  const protocol =
    env.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL || env.OTEL_EXPORTER_OTLP_PROTOCOL || "http/protobuf";
  if (protocol === "http/protobuf" || protocol === "http/json") return protocol === "http/json";
  throw new InputError(
    `hindcast sends OTLP as http/protobuf or http/json, and OTEL_EXPORTER_OTLP_PROTOCOL asks for ${protocol}.`,
  );
}

/**
 * Sends each session as a trace. A file in each project's folder says how far every session has been taken
 * by this receiver, so a run sends only what is new, and one that failed is resumed by the next.
 */
export const sendTraces = operation(TraceOptions, async (options, workspace): Promise<SentTraces> => {
  checkCursor(options);
  const { full: isFull = false, after, since, onProgress } = options;
  const url = endpointOf(options.otlp, workspace.env);
  const endpoint = url.origin + url.pathname;
  // A run that covers less, or says less, must not count as having sent the rest.
  const cursorFile = `otlp-${hash("sha256", JSON.stringify([endpoint, isFull, since])).slice(0, 16)}.json`;
  const exporter = (await import("./exporter.ts")).openExporter(url.href, wantsJson(workspace.env));
  const sent = { sessions: 0, spans: 0, calls: 0, waiting: 0 };
  const batchSize = isFull ? BATCH.full : BATCH.lean;

  async function sendBatch(spans: readonly TraceSpan[]): Promise<void> {
    await exporter.send(spans).catch((error) => {
      const cause = messageOf(error) || codeOf(error);
      const before = sent.spans > 0 ? ` after ${count(sent.spans, "span")}` : "";
      throw new InputError(
        `Sending to ${endpoint} failed${before} (${cause}). Nothing is lost: run the command again to resume.`,
      );
    });
    sent.spans += spans.length;
  }

  await withReplayInput(workspace, options, async ({ subjects, filter }) => {
    for (const subject of subjects) {
      const file = path.join(subject.project?.folder ?? "", cursorFile);
      const cursors = readRecord(file) as Record<string, SessionCursor | undefined>;
      const due = sessionsIn(subject.history, filter).filter(
        (summary) => after !== undefined || hasNews(summary, cursors[summary.session.key]),
      );
      const verdicts = verdictsIn(
        subject,
        due.map(({ session }) => session),
      );
      const context = { history: subject.history, isFull, filter, verdicts, now: Date.now() };
      const spans: TraceSpan[] = [];
      for (const [index, summary] of due.entries()) {
        const { key } = summary.session;
        const news = newsOf(context, summary, cursors[key], after);
        for (const span of news.spans) spans.push(span);
        cursors[key] = news.cursor;
        sent.sessions += Number(news.spans.length > 0);
        sent.calls += news.calls;
        sent.waiting += news.running;
        if (spans.length < batchSize && index < due.length - 1) continue;
        while (spans.length > 0) await sendBatch(spans.splice(0, batchSize));
        replaceFile(file, JSON.stringify(cursors));
        onProgress?.(index + 1, due.length);
      }
    }
  }).finally(exporter.close);
  return { endpoint, ...sent };
});
