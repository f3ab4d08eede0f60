// Where each secret of an event stood, and what that place says about it.
import type { Action } from "../../event/action.ts";
import type { Event, SecretNote } from "../../event/event.schema.ts";
import type { History } from "../../event/history.ts";
import { isKnown } from "../../event/partial-text.ts";
import type { CallStep } from "../../event/step.ts";
import { isSecretFile } from "../../shell/secret-files.ts";
import { isSecretVariable } from "../../shell/secret-names.ts";
import { stepText, targetText } from "../../step/call-text.ts";
import { contentsOf } from "../../step/reading.ts";
import { callStepOf } from "../../step/steps.ts";
import type { Sighting } from "./result.schema.ts";

export interface NotedSighting {
  readonly fingerprint: string;
  readonly note: SecretNote;
  readonly sighting: Sighting;
  /** It came from a place that holds real secrets: the person, a secret file, a store or the environment. */
  readonly isFromSource: boolean;
  readonly callId: string | undefined;
  /** As a live event names it. */
  readonly transcript: string | undefined;
}

const CALL_LENGTH = 200;

/** The file that a call's input went to, or that its output came from, if only one can be meant. */
function fileOf({ actions }: CallStep, where: Sighting["where"]): Action | undefined {
  const isMeant = ({ effect, shown, command }: Action): boolean =>
    where === "input" ? effect === "write" : (effect === "read" && shown) || (effect === "write" && !command);
  const files = actions.filter((action) => isMeant(action) && isKnown(action.target));
  const isOneFile = files.every(({ target }) => target === files[0]?.target);
  return files.find(({ target }) => isSecretFile(target)) ?? (isOneFile ? files[0] : undefined);
}

/** The variable that `printenv NAME` or `echo $NAME` printed. */
function variableOf({ actions }: CallStep, text: string): string | undefined {
  if (!actions.some(({ reveals }) => reveals === "variable")) return undefined;
  const names = new Set(text.match(/\b[A-Z][A-Z\d_]{2,63}\b/g)?.filter(isSecretVariable));
  return names.size === 1 ? [...names][0] : undefined;
}

const PLACES: Partial<Record<Event["kind"], Sighting["where"]>> = {
  prompt: "prompt",
  call: "input",
  result: "output",
};

/** `callAt` gives a call's event, with no secret in clear. */
export function sightingsIn(
  event: Event,
  history: History,
  callAt: (seq: number) => Event | undefined,
): NotedSighting[] {
  const where = PLACES[event.kind];
  if (!where) return [];
  const callEvent =
    where === "input" ? event : where === "output" && event.about ? callAt(event.about) : undefined;
  const step = callEvent?.payload ? callStepOf(callEvent) : undefined;
  const text = step && stepText(step).text;
  const action = step && fileOf(step, where);
  const isRevealed =
    where === "output" && step?.actions.some(({ reveals, shown }) => reveals && shown) === true;
  // A live result repeats its call's input, and with it the input's secrets.
  const output = JSON.stringify(contentsOf(event).output ?? "");
  const isOnlyRepeated = (fingerprint: string): boolean =>
    where === "output" &&
    callEvent?.facts.secrets?.includes(fingerprint) === true &&
    !output.includes(fingerprint);

  const { seq, time, agent, session, callId, payload } = event;
  const notes = Object.entries(event.facts.found ?? {}).filter(
    ([fingerprint]) => !isOnlyRepeated(fingerprint),
  );
  return notes.map(([fingerprint, note]) => {
    const file = note.file ?? (action && targetText(action, step));
    const name = note.name ?? (text && where === "output" ? variableOf(step, text) : undefined);
    const call =
      step?.actions.some(({ command }) => command) || !file ? text?.slice(0, CALL_LENGTH) : undefined;
    const isOfSecretFile = isSecretFile(note.file ? `/${note.file}` : (action?.target ?? ""));
    return {
      fingerprint,
      note,
      sighting: { seq, where, time, project: history.name, agent, session, name, file, call },
      isFromSource:
        where === "prompt" ||
        (isRevealed && note.kind !== "suspect") ||
        (where === "output" && isOfSecretFile),
      callId,
      transcript: typeof payload?.transcript_path === "string" ? payload.transcript_path : undefined,
    };
  });
}
