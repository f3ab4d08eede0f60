// A session as one trace, in OpenTelemetry's conventions for generative AI.
import { hash } from "node:crypto";
import { decodeArguments } from "../../../agents/shared/tools.ts";
import { stringsIn } from "../../../base/json.ts";
import type { Event } from "../../../event/event.schema.ts";
import type { History, SessionSummary } from "../../../event/history.ts";
import { ANY_TEXT } from "../../../event/partial-text.ts";
import type { CallStep, Session, TokensStep } from "../../../event/step.ts";
import type { TimelineStep } from "../../../replay/timeline.ts";
import { contentsOf } from "../../../step/reading.ts";
import { leanEvent } from "../lean.ts";

type Attributes = Readonly<Record<string, string | number | boolean | string[] | undefined>>;

export interface TraceSpan {
  readonly traceId: string;
  readonly spanId: string;
  readonly parentId: string | undefined;
  readonly name: string;
  readonly start: number;
  readonly end: number;
  /** In a word, why it did not succeed. */
  readonly error?: string | undefined;
  readonly attributes: Attributes;
}

export interface TraceSource {
  readonly history: History;
  /** Adds prompts, outputs and whole inputs. */
  readonly isFull: boolean;
}

type SpanContents = Omit<TraceSpan, "traceId" | "spanId" | "parentId">;

const ROOT = "session";
const LONGEST_TEXT = 32_000;

/** Ids come from the session and the step, so a span that is sent twice is the same span. */
function spanOf(
  { history }: TraceSource,
  session: Session,
  place: string,
  contents: SpanContents,
): TraceSpan {
  const idOf = (part: string): string => hash("sha256", `${session.key}\n${part}`);
  return {
    ...contents,
    traceId: idOf("trace").slice(0, 32),
    spanId: idOf(place).slice(0, 16),
    parentId: place === ROOT ? undefined : idOf(ROOT).slice(0, 16),
    attributes: {
      "gen_ai.agent.name": session.agent,
      "gen_ai.conversation.id": session.id,
      "hindcast.project": history.name,
      ...contents.attributes,
    },
  };
}

function sendable(text: string): string {
  const shown = text.replaceAll(JSON.stringify(ANY_TEXT).slice(1, -1), "…");
  return shown.length > LONGEST_TEXT ? `${shown.slice(0, LONGEST_TEXT)}…` : shown;
}

export function sessionSpan(
  source: TraceSource,
  { session, firstTime, lastTime }: SessionSummary,
): TraceSpan {
  const attributes = { "gen_ai.operation.name": "invoke_agent", "session.id": session.id };
  return spanOf(source, session, ROOT, {
    name: `invoke_agent ${session.agent}`,
    start: firstTime,
    end: lastTime,
    attributes,
  });
}

export function tokensSpan(
  source: TraceSource,
  { session, seq, time, tokens, model }: TokensStep,
): TraceSpan {
  const attributes = {
    "gen_ai.operation.name": "chat",
    "gen_ai.request.model": model,
    // The conventions count the cache's tokens as part of the input.
    "gen_ai.usage.input_tokens": tokens.input + tokens.cacheRead + tokens.cacheWrite,
    "gen_ai.usage.output_tokens": tokens.output,
    "gen_ai.usage.cache_read.input_tokens": tokens.cacheRead,
    "gen_ai.usage.cache_creation.input_tokens": tokens.cacheWrite,
  };
  return spanOf(source, session, `tokens ${seq} ${time}`, {
    name: `chat ${model ?? ""}`.trim(),
    start: time,
    end: time,
    attributes,
  });
}

function verdictAttributes({ step, verdict }: TimelineStep, event: Event | undefined): Attributes {
  const listed = (ids: readonly string[] | undefined): string[] | undefined =>
    ids?.length ? [...ids] : undefined;
  const fired = listed(verdict?.fired.map(({ rule }) => rule));
  const undecided = listed(verdict?.undecided);
  return {
    "hindcast.seq": step.seq,
    "hindcast.source": event?.source,
    "hindcast.verdict": fired ? "refused" : undecided ? "undecided" : "clean",
    "hindcast.fired": fired,
    "hindcast.undecided": undecided,
    "hindcast.answer": event?.given?.answer,
    "hindcast.blocked": event?.given?.blocked,
    "hindcast.fired_then": listed(event?.given?.fired),
  };
}

function callContents({ history, isFull }: TraceSource, line: TimelineStep, step: CallStep): SpanContents {
  const { fate, result } = line;
  const event = history.event(step.seq);
  const ending = result && history.event(result.seq);
  const input = event && contentsOf(isFull ? event : leanEvent(event)).input;
  const output = isFull && ending ? stringsIn(contentsOf(ending).output).filter(Boolean).join("\n") : "";
  const wasStopped = fate === "blocked" || fate === "rejected" || fate === "denied";
  return {
    name: `execute_tool ${step.tool}`.trim(),
    start: step.time,
    end: result?.time ?? step.time,
    error: wasStopped ? fate : result?.outcome === "failed" ? "failed" : undefined,
    attributes: {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": step.tool,
      "gen_ai.tool.call.id": event?.callId,
      "gen_ai.tool.call.arguments":
        input === undefined ? undefined : sendable(JSON.stringify(decodeArguments(input))),
      "gen_ai.tool.call.result": sendable(output) || undefined,
      "process.exit.code": ending?.facts.exitCode,
      "vcs.ref.head.name": step.branch || undefined,
      "hindcast.subagent": step.subagent,
      "hindcast.fate": fate,
      ...verdictAttributes(line, event),
    },
  };
}

/** Undefined for a prompt in a lean trace, and for a turn's end of which no rule has anything to say. */
export function stepSpan(source: TraceSource, line: TimelineStep): TraceSpan | undefined {
  const { step, verdict } = line;
  const place = `step ${step.seq} ${step.time}`;
  const moment = { start: step.time, end: step.time };
  switch (step.kind) {
    case "call":
      return spanOf(source, step.session, place, callContents(source, line, step));
    case "turn-end": {
      if (!verdict && !step.blocked) return undefined;
      const attributes = verdictAttributes(line, source.history.event(step.seq));
      return spanOf(source, step.session, place, { name: "turn_end", ...moment, attributes });
    }
    case "prompt": {
      const content = source.isFull && step.text();
      if (!content) return undefined;
      const messages = JSON.stringify([
        { role: "user", parts: [{ type: "text", content: sendable(content) }] },
      ]);
      const attributes = { "gen_ai.input.messages": messages, "hindcast.seq": step.seq };
      return spanOf(source, step.session, place, { name: "prompt", ...moment, attributes });
    }
  }
}
