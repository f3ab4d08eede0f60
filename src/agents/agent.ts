import type { Tokens } from "../event/event.schema.ts";
import type { Json, JsonObject } from "../base/json.ts";
import type { NeutralCall } from "../event/tool-use.ts";
import type { AgentEventKind, Answer, Outcome } from "../event/vocabulary.ts";
import type { Transcripts } from "./transcripts.ts";
import type { Wiring } from "./wiring.ts";

/** How a call ended. */
export interface Ending {
  readonly outcome: Outcome;
  readonly exitCode?: number;
  /** What the person wrote when rejecting it. */
  readonly feedback?: string;
}

/** What one hook payload, or one record of a transcript, means. */
export interface Reading {
  /** `prompt` only for a person's prompt, `turn-end` only for the main agent's. The rest is `other`. */
  readonly kind: AgentEventKind;
  readonly session?: string;
  /** Says that `session` is a subagent of this one. Its later events are filed there without being told. */
  readonly parentSession?: string;
  readonly subagent?: string;
  /** The kind of subagent, such as `Explore`. */
  readonly subagentType?: string;
  readonly callId?: string;
  /** Set where one call is announced by two events: a call that came through another channel is this one. */
  readonly channel?: string;
  readonly cwd?: string;
  /** The agent's own name for the tool, on a call, permission or result. */
  readonly tool?: string;
  /** `input` and `output` are the very values in the payload, not copies: clipping finds them by identity. */
  readonly input?: Json;
  readonly output?: Json;
  /** The very values in the payload that only repeat what other events or fields hold. They are not stored. */
  readonly repeats?: readonly (Json | undefined)[];
  readonly prompt?: string;
  /** On a result. */
  readonly ending?: Ending;
  /** What one response spent, never a running total. Any kind of event may carry it. */
  readonly tokens?: Tokens;
  /** The model that spent them. */
  readonly model?: string;
  /** Other calls whose end this payload reveals. Those that have a result already are left alone. */
  readonly alsoEnded?: readonly (Ending & { readonly callId: string })[];
  /** On a turn's end from which the agent cannot be sent back. It is judged, and always passes. */
  readonly isFinal?: boolean;
  /** The reply to this event can tell the agent which rules are enforced. */
  readonly takesContext?: boolean;
}

export interface Response {
  /** `ask` only where `canAsk` said so. At a turn's end, `deny` sends the agent back. */
  readonly answer: Answer;
  readonly reason?: string;
  /** Only where the reading `takesContext`. */
  readonly context?: string;
  /** For the person alone. Only with a pass, and where the agent `showsNotices`. */
  readonly notice?: string | undefined;
}

export interface Reply {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
}

/** What one response of the model has spent so far. */
export interface Spending {
  readonly id: string;
  readonly time: number | undefined;
  readonly tokens: Tokens;
}

/** A transcript in JSON Lines from which the hook can read tokens as they are spent. */
export interface TokenSource {
  fileOf(payload: JsonObject, reading: Reading): string | undefined;
  /** `text` is some whole lines of that file. */
  spendingIn(text: string, reading: Reading): Spending[];
}

/** All that is known of one agent. This is on the hook's path, so its heavier parts load on demand. */
export interface Agent {
  readonly key: string;
  readonly title: string;
  /** What its hooks cannot see, one short sentence each. */
  readonly blindSpots: readonly string[];
  /** It sends no results, so a call that passed counts as finished. */
  readonly lacksResults?: boolean;
  /** It may send no start or prompt event. Turns and the list of rules then go by the events that it has. */
  readonly lacksPromptEvents?: boolean;
  /** Its replies have a field that the person sees and the model does not. */
  readonly showsNotices?: boolean;
  /** Where its hooks report no tokens, but name a file that does. */
  readonly tokenSource?: TokenSource;
  /** The hook has no way to learn its tokens, so a `limit` on them never fires live. */
  readonly lacksLiveTokens?: boolean;
  /** The payload is clearly this agent's, whatever `--agent` says. */
  claims(payload: JsonObject): boolean;
  /** No agent claims the payload, but it is this one's if it came through a hook that `flag` installed. */
  resembles?(payload: JsonObject, flag: string | undefined): boolean;
  /** Pure and total: a payload that it does not understand is `other`. */
  read(payload: JsonObject): Reading;
  /** Fills in, from the agent's own files, an ending that a live result leaves out. */
  lookUpEnding?(payload: JsonObject, reading: Reading): Ending | undefined;
  /**
   * Takes the tool names and arguments of hooks and of transcripts alike. The same call gives the same
   * tool and uses from either, `cwd` aside: that is how import knows a call that the hook recorded.
   */
  neutral(tool: string, input: Json): NeutralCall;
  /** It can put this call to the person, safely. */
  canAsk(payload: JsonObject): boolean;
  /** With an empty payload and `pass`, gives the "no opinion" that is safe on every event. */
  reply(response: Response, payload: JsonObject): Reply;
  transcripts?(): Promise<Transcripts>;
}

/** An agent that `connect` can wire. The hook's bundle leaves out `wiring`: see scripts/build.js. */
export interface SupportedAgent extends Agent {
  /**
   * The files that hold its hooks or can switch them off, which `protect-hindcast` guards. Each key is a
   * glob for a usual folder, and the first file in it is the one that `connect` writes.
   */
  readonly protectedFiles: Readonly<Record<string, readonly string[]>>;
  readonly wiring: Wiring;
}
