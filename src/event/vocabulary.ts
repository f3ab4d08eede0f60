export const MODES = ["observe", "enforce", "off"] as const;
export type Mode = (typeof MODES)[number];

export const ANSWERS = ["pass", "deny", "ask"] as const;
export type Answer = (typeof ANSWERS)[number];

/** `rejected` is the user's refusal; `denied` is that of a permission rule or a hook. Neither ran. */
export const OUTCOMES = ["ok", "failed", "rejected", "denied", "unknown"] as const;
export type Outcome = (typeof OUTCOMES)[number];

const AGENT_EVENT_KINDS = [
  "session-start",
  "session-end",
  "prompt",
  "call",
  "permission",
  "result",
  "turn-end",
  "tokens",
  "other",
] as const;
export type AgentEventKind = (typeof AGENT_EVENT_KINDS)[number];

export const EVENT_KINDS = [
  ...AGENT_EVENT_KINDS,
  "rules",
  "mode",
  "label",
  "approval",
  "pause",
  "erasure",
] as const;
export type EventKind = (typeof EVENT_KINDS)[number];

export const SOURCES = ["live", "imported"] as const;
export type Source = (typeof SOURCES)[number];

export const JUDGEMENTS = ["right", "wrong"] as const;
export type Judgement = (typeof JUDGEMENTS)[number];

export type Environment = Readonly<Record<string, string | undefined>>;

/**
 * How much of a call's output may be secret, from least to most. The command speaks of a secret (`named`), has
 * credentials at hand (`possible`), prints one (`credential`), or prints a secret file or store (`contents`).
 */
export const EXPOSURES = ["named", "possible", "credential", "contents"] as const;
export type Exposure = (typeof EXPOSURES)[number];
