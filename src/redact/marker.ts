// Puts markers in place of the secrets that the detectors found.
import { FINGERPRINT_LENGTH, MARKER_PREFIX, MARKER_SOURCE, markerFor } from "../event/markers.ts";
import { type Found, noteOf } from "./found.ts";
import { type Anchor, matchAt, type Span } from "./span.ts";

/** The kind of a span that is a marker already. */
const MARKER = "marker";
/** Limits the secrets that are noted for one event. */
const MAX_FOUND = 1000;
const MARKER_PATTERN = new RegExp(MARKER_SOURCE, "y");

export const markerAnchor: Anchor = {
  literal: MARKER_PREFIX,
  detect({ text, spans }, at) {
    const marker = matchAt(MARKER_PATTERN, text, at);
    if (marker) spans.push({ start: at, end: at + marker[0].length, kind: MARKER });
  },
};

/** Overlapping spans, which become one marker. `lead` names it. */
interface Cluster {
  readonly lead: Span;
  readonly start: number;
  end: number;
  readonly members: Span[];
}

function clustersOf(spans: readonly Span[]): Cluster[] {
  const sorted = spans.toSorted(
    (a, b) => a.start - b.start || b.end - a.end || Number(!a.byShape) - Number(!b.byShape),
  );
  const clusters: Cluster[] = [];
  for (const span of sorted) {
    const last = clusters.at(-1);
    if (last && span.start < last.end) {
      last.end = Math.max(last.end, span.end);
      last.members.push(span);
    } else clusters.push({ lead: span, start: span.start, end: span.end, members: [span] });
  }
  return clusters;
}

/** Replaces each span by its marker, and leaves markers that are there already as they are. */
export function replaceSpans(
  text: string,
  spans: readonly Span[],
  fingerprint: (secret: string) => string,
  found?: Found,
): string {
  const known = new Map<string, string>();
  function fingerprintOf({ kind, start, end, secret = text.slice(start, end) }: Span): string {
    if (kind === MARKER) return secret.slice(-FINGERPRINT_LENGTH);
    if (!known.has(secret)) known.set(secret, fingerprint(secret));
    return known.get(secret)!;
  }

  function note(span: Span, before: string): void {
    const print = fingerprintOf(span);
    if (!found || found.get(print) || (found.size >= MAX_FOUND && !found.has(print))) return;
    const { start, end, secret = text.slice(start, end) } = span;
    found.set(
      print,
      span.kind === MARKER ? undefined : noteOf(span, secret, before, text.slice(end, end + 80)),
    );
  }

  let result = "";
  let copied = 0;
  for (const { lead, start, end, members } of clustersOf(spans)) {
    // A token within a longer value must still be known when it turns up alone.
    for (const member of members) {
      if (member.kind === MARKER || (member.byShape && member !== lead)) note(member, "");
    }
    if (members.some((member) => member.kind === MARKER)) continue;
    const kept = text.slice(copied, start);
    note(lead, copied === 0 ? kept : `${MARKER_PREFIX}${kept}`);
    result += kept + markerFor(lead.kind, fingerprintOf(lead));
    copied = end;
  }
  return copied === 0 ? text : result + text.slice(copied);
}
