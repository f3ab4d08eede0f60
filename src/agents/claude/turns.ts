import { asList, asObject, asText, type Json, type JsonObject } from "../../base/json.ts";
import { isInjected } from "./messages.ts";

export interface TurnMark {
  readonly kind: "prompt" | "turn-end";
  readonly recordId: string | undefined;
  readonly prompt?: string;
  /** The record that says when and where. */
  readonly record: JsonObject;
}

const EDITOR_CONTEXT = /^<ide_\w+>/;
const COMMAND = /^\s*<command-(?:name|message)>/;
const NO_MARKS: readonly TurnMark[] = [];

/**
 * Finds the main agent's prompts and turn ends. Only some versions write a record when a turn ends;
 * in the others it shows as an answer without a call that the person, or nothing, follows.
 */
export class Turns {
  /** The end that the turn would have if it stopped now. */
  #end: TurnMark | undefined;
  #hasAnswered = false;
  /** A slash command is a prompt only if the model answers it, which `/clear` or `/model` is not. */
  #command: TurnMark | undefined;

  read(record: JsonObject): readonly TurnMark[] {
    switch (record.type) {
      case "assistant":
        return this.#readResponse(record);
      case "user":
        return this.#readUser(record);
      case "system":
        return record.subtype === "stop_hook_summary" || record.subtype === "turn_duration"
          ? this.#close()
          : NO_MARKS;
      case "attachment":
        return queuedPrompt(record);
      default:
        return NO_MARKS;
    }
  }

  finish(): readonly TurnMark[] {
    return this.#hasAnswered ? this.#close() : NO_MARKS;
  }

  #close(): readonly TurnMark[] {
    const end = this.#end;
    this.#end = undefined;
    return end ? [end] : NO_MARKS;
  }

  #readResponse(record: JsonObject): readonly TurnMark[] {
    const message = asObject(record.message);
    // Claude Code's own notices, such as a model error, end a turn without its stop hook.
    if (message.model === "<synthetic>") return NO_MARKS;
    const command = this.#command;
    const endsInText =
      typeof message.content === "string" || asObject(asList(message.content).at(-1)).type === "text";
    this.#command = undefined;
    this.#hasAnswered = endsInText && message.stop_reason !== "tool_use";
    this.#end = { kind: "turn-end", recordId: asText(message.id) ?? asText(record.uuid), record };
    return command ? [command] : NO_MARKS;
  }

  #readUser(record: JsonObject): readonly TurnMark[] {
    const { content } = asObject(record.message);
    if (asList(content).some((block) => asObject(block).type === "tool_result")) return NO_MARKS;
    const texts = textsIn(content);
    if (texts[0]?.startsWith("[Request interrupted")) this.#end = undefined;
    if (texts[0]?.startsWith("<local-command-std")) this.#command = undefined;
    const ended = this.finish();
    const text = isFromPerson(record) ? ownWords(texts) : undefined;
    if (text === undefined) return ended;

    const recordId = asText(record.uuid);
    const isCommand = COMMAND.test(text);
    const prompt: TurnMark = {
      kind: "prompt",
      recordId,
      record,
      prompt: isCommand ? typedCommand(text) : text,
    };
    this.#hasAnswered = false;
    this.#end = isCommand ? undefined : { kind: "turn-end", recordId, record };
    this.#command = isCommand ? prompt : undefined;
    return isCommand ? ended : [...ended, prompt];
  }
}

function isFromPerson(record: JsonObject): boolean {
  const origin = asText(asObject(record.origin).kind) ?? "human";
  return origin === "human" && record.isMeta !== true && record.isCompactSummary !== true;
}

function textsIn(content: Json | undefined): string[] {
  if (typeof content === "string") return [content];
  return asList(content).flatMap((block) => asText(asObject(block).text) ?? []);
}

/** Undefined if every block was injected. A prompt of images alone has no words. */
function ownWords(texts: readonly string[]): string | undefined {
  const own = texts.filter((text) => !isInjected(text) && !EDITOR_CONTEXT.test(text));
  return own.length === 0 && texts.length > 0 ? undefined : own.join("\n");
}

/** `/review 12`, as the person typed it and as the hook gets it. */
function typedCommand(text: string): string {
  const part = (tag: string): string => text.split(`<${tag}>`)[1]?.split(`</${tag}>`)[0] ?? "";
  return `${part("command-name")} ${part("command-args")}`.trim();
}

/** What the person typed while the agent was working. */
function queuedPrompt(record: JsonObject): readonly TurnMark[] {
  const attachment = asObject(record.attachment);
  if (attachment.type !== "queued_command" || (attachment.commandMode ?? "prompt") !== "prompt")
    return NO_MARKS;
  const prompt = isFromPerson(attachment) ? ownWords(textsIn(attachment.prompt)) : undefined;
  return prompt === undefined
    ? NO_MARKS
    : [{ kind: "prompt", recordId: asText(record.uuid), record, prompt }];
}
