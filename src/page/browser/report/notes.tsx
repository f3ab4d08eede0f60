import type { VNode } from "preact";
import { Section } from "../parts/basics.tsx";

const NOTES = [
  [
    "Refused means that a rule fired.",
    "A rule that only observes blocks nothing. An incident is a refusal together with the agent's retries.",
  ],
  [
    "History is not rewritten.",
    "A call that would have been refused did run. So only a session's first refusal is exact: after a real one, the agent would have done something else.",
  ],
  [
    "Undecided is not clean.",
    "A rule cannot judge a path that is only known at run time, or a fact that was not recorded. Such calls pass, and are counted apart.",
  ],
  [
    "Intervals measure cost, not protection.",
    "Each is a 95% Wilson interval for the share of sessions interrupted, if future sessions resemble these. It says nothing of what a rule misses.",
  ],
  [
    "A call that ran may have been approved.",
    "Most transcripts do not record that you were asked, so an imported approval reads as a call that ran.",
  ],
  [
    "This file holds commands and prompts.",
    "Secrets that hindcast recognised are redacted, and the page loads nothing. Read it before you share it.",
  ],
] as const;

export function Notes(): VNode {
  return (
    <Section id="notes" title="How to read this">
      <div class="columns muted">
        {NOTES.map(([claim, detail]) => (
          <p>
            <b>{claim}</b> {detail}
          </p>
        ))}
      </div>
    </Section>
  );
}
