// Copilot CLI and VS Code keep a session as the same list of events.
import path from "node:path";
import type { Tokens } from "../../event/event.schema.ts";
import { asList, asNumber, asObject, asText, type JsonObject } from "../../base/json.ts";
import { growthOf, NO_TOKENS } from "../../event/tokens.ts";
import type { Ending, Reading } from "../agent.ts";
import type { Entry, Skipped } from "../transcripts.ts";
import { settleTurnEnds, timeOf, type Origin } from "./entries.ts";
import { objectsIn, readJsonLines } from "./lines.ts";
import { userMessage } from "./replies.ts";
import { decodeArguments } from "./tools.ts";
import { exitedWith, spentWithCache } from "./values.ts";

type SuccessEnding = (tool: string | undefined, text: string) => Ending;
type Happening = Reading & Pick<Entry, "recordId">;

const KNOWN_TYPE = /^(?:(?:session|user|assistant|system|tool|hook|permission|subagent|skill)\.|abort$)/;
const STILL_RUNNING = /<command [^<>]{0,40}shellId: ([^\s<>]+)[^<>]*>\s*$/;
const SHELL_EXITED = /<shellId: ([^\s<>]+) completed with exit code (-?\d+)>\s*$/;
const TRAILER_LENGTH = 400;
/** The latest version that is known to count a resumed session's tokens from zero. */
const LAST_TO_RESTART_TOTALS = "1.0.40";

/** Which of the two wrote the events in `head`, if either did. */
export function writerOf(head: string): "copilot" | "vscode" | undefined {
  for (const { type, data } of objectsIn(head)) {
    if (type === "session.start") return "vscodeVersion" in asObject(data) ? "vscode" : "copilot";
    if (type === "user.message" || type === "tool.execution_start") return "copilot";
  }
  return undefined;
}

function tokensOf(usage: JsonObject): Tokens | undefined {
  return spentWithCache({
    input: usage.inputTokens,
    output: usage.outputTokens,
    cacheRead: usage.cacheReadTokens,
    cacheWrite: usage.cacheWriteTokens,
  });
}

function refusalOf({ kind, feedback }: JsonObject): Ending | undefined {
  if (kind === "denied-interactively-by-user") return { outcome: "rejected", feedback: asText(feedback) };
  return asText(kind)?.startsWith("denied") ? { outcome: "denied" } : undefined;
}

function errorEnding({ code, message }: JsonObject): Ending {
  if (code === "rejected" || code === "denied") return { outcome: code };
  if (asText(message)?.startsWith("The user rejected")) return { outcome: "rejected" };
  return { outcome: asText(message)?.startsWith("Denied by ") ? "denied" : "failed" };
}

class SessionReader {
  readonly #successEnding: SuccessEnding;
  readonly #toolsByCall = new Map<string | undefined, string | undefined>();
  readonly #refusedCalls = new Set<string | undefined>();
  readonly #callsByShell = new Map<string | undefined, string | undefined>();
  #hasUsageRecords = false;
  #lastTotals = new Map<string, Tokens | undefined>();
  #restartsTotals = false;

  constructor(successEnding: SuccessEnding) {
    this.#successEnding = successEnding;
  }

  read(event: JsonObject, isMain: boolean): Happening[] {
    const data = asObject(event.data);
    const recordId = asText(event.id);
    switch (event.type) {
      case "session.start":
      case "session.resume": {
        const version = asText(data.copilotVersion);
        if (version)
          this.#restartsTotals = version.localeCompare(LAST_TO_RESTART_TOTALS, "en", { numeric: true }) <= 0;
        return [];
      }
      case "user.message":
        return isMain && (data.source ?? "user") === "user"
          ? [{ ...userMessage(asText(data.content)), recordId }]
          : [];
      case "assistant.message": {
        const requests = asList(data.toolRequests).map(asObject);
        return requests.length === 0
          ? [{ kind: "turn-end", recordId }]
          : requests.flatMap((each) => this.#call(each));
      }
      case "tool.execution_start":
        return this.#call(data);
      case "tool.execution_complete":
        return this.#result(data);
      case "permission.requested":
        return [{ kind: "permission", callId: asText(asObject(data.permissionRequest).toolCallId) }];
      case "permission.completed":
        return this.#refusal(data);
      case "system.notification":
        return this.#shellExit(asText(asObject(data.kind).shellId), asNumber(asObject(data.kind).exitCode));
      case "session.usage_record":
        this.#hasUsageRecords = true;
        return [
          { kind: "tokens", tokens: tokensOf(asObject(data.usage)), model: asText(data.model), recordId },
        ];
      case "session.shutdown":
        return this.#hasUsageRecords ? [] : this.#totals(asObject(data.modelMetrics), recordId);
      default:
        return [];
    }
  }

  /** A call is told when it is asked for and again when it starts. */
  #call(data: JsonObject): Happening[] {
    const callId = asText(data.toolCallId);
    if (this.#toolsByCall.has(callId)) return [];
    const tool = asText(data.toolName ?? data.name);
    this.#toolsByCall.set(callId, tool);
    return [{ kind: "call", callId, tool, input: decodeArguments(data.arguments ?? {}) }];
  }

  #refusal(data: JsonObject): Happening[] {
    const callId = asText(data.toolCallId);
    const ending = refusalOf(asObject(data.result));
    if (!ending || callId === undefined) return [];
    this.#refusedCalls.add(callId);
    return [{ kind: "result", callId, ending }];
  }

  #result(data: JsonObject): Happening[] {
    const callId = asText(data.toolCallId);
    if (!this.#toolsByCall.has(callId) || this.#refusedCalls.has(callId)) return [];
    if (data.success === false) {
      return [{ kind: "result", callId, output: data.error, ending: errorEnding(asObject(data.error)) }];
    }
    const output = asText(asObject(data.result).content) ?? "";
    const trailer = output.slice(-TRAILER_LENGTH);
    const ending = this.#successEnding(this.#toolsByCall.get(callId), output);
    if (ending.outcome === "unknown") this.#callsByShell.set(STILL_RUNNING.exec(trailer)?.[1], callId);
    const [, shell, exitCode] = SHELL_EXITED.exec(trailer) ?? [];
    return [{ kind: "result", callId, output, ending }, ...this.#shellExit(shell, Number(exitCode))];
  }

  /** The exit code of a command that outlasted its call comes with a later one, or in a notification. */
  #shellExit(shell: string | undefined, exitCode: number | undefined): Happening[] {
    const callId = this.#callsByShell.get(shell);
    if (shell === undefined || callId === undefined || exitCode === undefined) return [];
    this.#callsByShell.delete(shell);
    return [{ kind: "result", callId, ending: exitedWith(exitCode) }];
  }

  /**
   * Older versions give only each model's totals, at the end of each run. The oldest start them again when
   * a session is resumed. Later ones carry them on, which shows in that no count has fallen.
   */
  #totals(metrics: JsonObject, recordId: string | undefined): Happening[] {
    const totals = new Map(
      Object.entries(metrics).map(([model, metric]) => [model, tokensOf(asObject(asObject(metric).usage))]),
    );
    const hasFallen = [...this.#lastTotals].some(
      ([model, last]) => last && growthOf(last, totals.get(model) ?? NO_TOKENS),
    );
    const earlier = this.#restartsTotals || hasFallen ? undefined : this.#lastTotals;
    if (totals.size > 0) this.#lastTotals = totals;
    return [...totals].map(([model, tokens]) => ({
      kind: "tokens",
      tokens: tokens && growthOf(tokens, earlier?.get(model) ?? NO_TOKENS),
      model,
      recordId: recordId && `${recordId} ${model}`,
    }));
  }
}

function movedTo(origin: Origin, context: JsonObject): Origin {
  const cwd = asText(context.cwd);
  if (cwd === undefined) return origin;
  const repository = asText(context.repository);
  const remote = repository && `https://${asText(context.repositoryHost) ?? "github.com"}/${repository}`;
  return { session: origin.session, cwd, branch: asText(context.branch), remote };
}

function* entriesOf(file: string, skipped: Skipped, reader: SessionReader): Iterable<Entry> {
  const { name, dir } = path.parse(file);
  let origin: Origin = { session: name === "events" ? path.basename(dir) : name };
  for (const event of readJsonLines(file, skipped)) {
    const type = asText(event.type) ?? "";
    const data = asObject(event.data);
    if (!KNOWN_TYPE.test(type)) skipped.unknownRecords += 1;
    if (type === "session.start") origin = { session: asText(data.sessionId) ?? origin.session };
    if (type === "session.start" || type === "session.resume")
      origin = movedTo(origin, asObject(data.context));
    if (type === "session.context_changed") origin = movedTo(origin, data);
    const subagent = asText(event.agentId) ?? asText(data.parentToolCallId);
    for (const happening of reader.read(event, subagent === undefined)) {
      if (happening.kind === "tokens" && !happening.tokens) continue;
      yield { ...happening, ...origin, subagent, time: timeOf(event.timestamp) };
    }
  }
}

export function readCopilotEvents(
  file: string,
  skipped: Skipped,
  successEnding: SuccessEnding,
): Iterable<Entry> {
  return settleTurnEnds(entriesOf(file, skipped, new SessionReader(successEnding)));
}
