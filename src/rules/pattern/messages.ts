// The pattern key `message`: the text of a commit, tag, pull request, issue or comment, however it is passed.
import { asObject, asText } from "../../base/json.ts";
import type { Action, Command } from "../../event/action.ts";
import { ANY_TEXT, isKnown } from "../../event/partial-text.ts";
import type { CallStep } from "../../event/step.ts";
import { resolvePath } from "../../shell/paths.ts";
import { spend } from "../effort.ts";
import { compileText } from "../glob/text.ts";
import type { OneOrMany, TextTest } from "../rule-file.ts";
import { MAYBE, NO } from "../truth.ts";
import type { ActionTest, Matcher } from "./matcher.ts";
import table from "./messages.yaml";
import { isUnknownProgram, isUnreadable } from "./target-keys.ts";

type Places = Partial<Record<"title" | "body" | "file" | "fields" | "trailers", readonly string[]>>;

const { commands, tools } = table as {
  commands: (Places & { runs: string[] })[];
  tools: Places & { names: string };
};

const RUNS = commands.flatMap(({ runs }) => runs.map((run) => run.split(" ")));
const PROGRAMS = new Set(RUNS.map(([program]) => program));
const SUBCOMMANDS = new Set(RUNS.map(([, subcommand]) => subcommand));

/** A quick test that decodes no command. It may say yes in vain. */
export function mayGiveMessage({ program, firstArg }: Pick<Action, "program" | "firstArg">): boolean {
  return PROGRAMS.has(program) && (firstArg === undefined || SUBCOMMANDS.has(firstArg));
}

/** What a file holds after a write, given what it held before. Unknown parts are `ANY_TEXT`. */
export function textAfter({ content = ANY_TEXT, replaced, command }: Action, before = ANY_TEXT): string {
  if (command?.options.some(({ name }) => name === "append")) return before + content;
  if (replaced === undefined) return content;
  return replaced !== "" && before.includes(replaced) ? before.replace(replaced, () => content) : ANY_TEXT;
}

function fileText(word: string, command: Command, step: CallStep, actions: readonly Action[]): string {
  if (word === "-" || word === "/dev/stdin") {
    return command.options.find(({ name }) => name === "stdin")?.value ?? ANY_TEXT;
  }
  const path = resolvePath(command.cwd, word);
  spend(actions.length);
  const writes = actions.filter(
    (action) =>
      action.target === path && action.content !== undefined && (action.command?.index ?? 0) < command.index,
  );
  return writes.reduce((text, write) => textAfter(write, text), step.writtenText?.(path) ?? ANY_TEXT);
}

/** The one file that reaches the command unchanged: `"$(cat FILE)"`, `cat FILE |` or `< FILE`. */
function fileFedTo({ index, inputFrom }: Command, actions: readonly Action[]): string | undefined {
  if (inputFrom.length > 1) return undefined;
  const [source = index] = inputFrom;
  spend(actions.length);
  const [read, ...others] = actions.filter(
    ({ effect, command }) => effect === "read" && command?.index === source,
  );
  const isUnchanged = source === index || (read?.program === "cat" && read.command?.options.length === 0);
  return isUnchanged && others.length === 0 ? read?.target : undefined;
}

/** Fills in the one paragraph that is wholly unknown, if a file that the session wrote feeds it. */
function withFedText(
  paragraphs: string[],
  command: Command,
  step: CallStep,
  actions: readonly Action[],
): string[] {
  const unknown = paragraphs.filter((text) => !isKnown(text));
  const isFed = command.inputFrom.length > 0 || command.options.some(({ value }) => value === "-");
  const file =
    isFed && unknown.length === 1 && unknown[0]?.trim() === ANY_TEXT && fileFedTo(command, actions);
  return file
    ? paragraphs.map((text) => (isKnown(text) ? text : fileText(file, command, step, actions)))
    : paragraphs;
}

function joined(paragraphs: readonly string[]): string {
  return paragraphs
    .map((text) => text.replaceAll("\r\n", "\n").trim())
    .filter(Boolean)
    .join("\n\n");
}

/** Undefined if the command gives none. */
function messageOfCommand(command: Command, step: CallStep, actions: readonly Action[]): string | undefined {
  const words = `${[command.program, ...command.args.slice(0, 2)].join(" ")} `;
  const places = commands.find(({ runs }) => runs.some((run) => words.startsWith(`${run} `)));
  if (!places) return undefined;
  const valuesOf = (names: readonly string[] = []): string[] =>
    command.options.flatMap(({ name, value = "" }) => (names.includes(name) ? value : []));
  const files = valuesOf(places.file).map((word) => fileText(word, command, step, actions));
  const fields = ["title=", "body="]
    .flatMap((name) =>
      valuesOf(places.fields).flatMap((field) => (field.startsWith(name) ? field.slice(name.length) : [])),
    )
    .map((text) => (/^@(-|\S*[./]\S*)$/.test(text) ? fileText(text.slice(1), command, step, actions) : text));
  const paragraphs = [...valuesOf(places.title).slice(-1), ...valuesOf(places.body), ...files, ...fields];
  const trailers = valuesOf(places.trailers).join("\n");
  if (paragraphs.length > 0) return joined([...withFedText(paragraphs, command, step, actions), trailers]);
  // With `--amend`, the trailers are added to a text that the command does not show.
  return trailers ? joined([ANY_TEXT, trailers]) : undefined;
}

function messageOfTool(step: CallStep): string | undefined {
  const input = asObject(step.detail().input);
  const paragraphs = [...(tools.title ?? []), ...(tools.body ?? [])].flatMap(
    (name) => asText(input[name]) ?? [],
  );
  return paragraphs.length > 0 ? joined(paragraphs) : undefined;
}

export function messageMatcher(entries: OneOrMany<TextTest>): Matcher {
  const fits = compileText(entries);
  const ofCommand: ActionTest = (action, step, actions) => {
    const { command } = action;
    if (!command || isUnreadable(action)) return MAYBE;
    const message = messageOfCommand(command, step, actions);
    if (message !== undefined) return fits(message);
    // `git commit "$@"` may pass one.
    return command.options.some(({ name }) => !isKnown(name)) || command.args.at(-1) === ANY_TEXT
      ? MAYBE
      : NO;
  };
  const ofTool: ActionTest = (_action, step) => {
    const message = messageOfTool(step);
    return message === undefined ? NO : fits(message);
  };
  return (kind) => {
    if (kind.program === "") return new RegExp(tools.names).test(kind.tool) ? ofTool : undefined;
    return mayGiveMessage(kind) || isUnknownProgram(kind.program) ? ofCommand : undefined;
  };
}
