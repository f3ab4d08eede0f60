// OpenTelemetry's own exporter, which reads the OTEL_* variables for headers, timeouts, compression and
// certificates. Import this file only on demand, so that no other command pays for loading it.
import { diag, DiagLogLevel, SpanKind, SpanStatusCode, TraceFlags, type HrTime } from "@opentelemetry/api";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import type { ReadableSpan } from "@opentelemetry/sdk-trace";
import type { TraceSpan } from "./spans.ts";

export interface Exporter {
  /** Resolves once the receiver has taken the spans. The exporter has retried by the time it rejects. */
  send(spans: readonly TraceSpan[]): Promise<void>;
  close(): Promise<void>;
}

function hrTimeOf(milliseconds: number): HrTime {
  return [Math.floor(milliseconds / 1000), (milliseconds % 1000) * 1e6];
}

function readableSpanOf(span: TraceSpan, resource: ReadableSpan["resource"]): ReadableSpan {
  const { traceId, spanId, parentId, name, start, end, error, attributes } = span;
  const contextOf = (id: string): ReturnType<ReadableSpan["spanContext"]> => ({
    traceId,
    spanId: id,
    traceFlags: TraceFlags.SAMPLED,
  });
  return {
    name,
    kind: SpanKind.INTERNAL,
    spanContext: () => contextOf(spanId),
    parentSpanContext: parentId === undefined ? undefined : contextOf(parentId),
    startTime: hrTimeOf(start),
    endTime: hrTimeOf(Math.max(start, end)),
    duration: hrTimeOf(Math.max(end - start, 0)),
    ended: true,
    status:
      error === undefined ? { code: SpanStatusCode.UNSET } : { code: SpanStatusCode.ERROR, message: error },
    attributes: Object.fromEntries(
      Object.entries({ ...attributes, "error.type": error }).filter(([, value]) => value !== undefined),
    ),
    resource,
    instrumentationScope: { name: "hindcast", version: BUILD_VERSION },
    links: [],
    events: [],
    droppedAttributesCount: 0,
    droppedEventsCount: 0,
    droppedLinksCount: 0,
  };
}

export function openExporter(url: string, asJson: boolean): Exporter {
  const exporter = asJson ? new JsonExporter({ url }) : new ProtobufExporter({ url });
  const resource = resourceFromAttributes({ "service.name": "hindcast" }).merge(
    detectResources({ detectors: [envDetector] }),
  );
  return {
    send: (spans) =>
      new Promise((resolve, reject) => {
        const readable = spans.map((span) => readableSpanOf(span, resource));
        exporter.export(readable, ({ error }) => (error ? reject(error) : resolve()));
      }),
    close: () => exporter.shutdown(),
  };
}

/**
 * The exporter only logs some things, such as spans that a receiver turned down for good. Its logger is
 * global, so only the command line sets it; a program that uses the library has its own.
 */
export function onExporterWarning(warn: (message: string) => void): void {
  const tell = (...parts: unknown[]): void => {
    const text = parts.filter((part) => typeof part === "string").join(" ");
    // Some receivers answer a success with a body that is not OTLP.
    if (!text.includes("Export succeeded")) warn(text);
  };
  diag.setLogger({ error: tell, warn: tell, info: tell, debug: tell, verbose: tell }, DiagLogLevel.WARN);
}
