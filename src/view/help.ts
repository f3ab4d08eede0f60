import type { ArgDoc, ExampleDoc, FlagDoc, HelpDoc } from "effect/cli/HelpDoc";
import * as Option from "effect/Option";
import { bold, cyan, dim, paragraph, sections } from "./text.ts";

type HelpRow = readonly [name: string, description: string];

/** The name of the argument that is only there so that `--from A B` parses. */
export const CONTINUES_A_FLAG = "more paths";

function argumentName({ name, variadic }: ArgDoc): string {
  return `${name.toUpperCase()}${variadic ? "…" : ""}`;
}

function flagRow({ name, aliases, type, description }: FlagDoc): HelpRow {
  const names = [`--${name}`, ...aliases].join(", ");
  const text = Option.getOrElse(description, () => "");
  if (type === "boolean") return [names, text];
  if (name === "completions") return [`${names} SHELL`, text];
  return [`${names} ${type === "string" || type === "choice" ? name.toUpperCase() : type}`, text];
}

function list(title: string, rows: readonly HelpRow[]): string {
  const width = Math.max(0, ...rows.map(([name]) => name.length)) + 4;
  const lines = rows.map(
    ([name, text]) => `  ${cyan(name)}${paragraph(text, " ".repeat(width)).slice(name.length + 2)}`,
  );
  return rows.length === 0 ? "" : [bold(title), ...lines].join("\n");
}

function exampleList(examples: readonly ExampleDoc[]): string {
  const lines = examples.map(
    ({ command, description = "" }) => `${dim(paragraph(description, "  # "))}\n  ${cyan(command)}`,
  );
  return examples.length === 0 ? "" : [bold("Examples"), ...lines].join("\n");
}

export function helpView(doc: HelpDoc, commandPath: readonly string[]): string {
  const args = (doc.args ?? []).filter(({ name }) => name !== CONTINUES_A_FLAG);
  const commands = (doc.subcommands ?? []).flatMap((group) => group.commands);
  const isRoot = commandPath.length === 1;
  const builtIn = (doc.globalFlags ?? []).filter(({ name }) => isRoot || name === "help");
  const usage = [
    ...commandPath,
    ...(commands.length > 0 ? ["COMMAND"] : []),
    ...args.map((arg) => (arg.required ? argumentName(arg) : `[${argumentName(arg)}]`)),
    "[FLAGS]",
  ];
  return sections(
    paragraph(`${doc.description}.`),
    `${bold("Usage")}\n  ${usage.join(" ")}`,
    list(
      "Commands",
      commands.map(({ name, description }) => [name, description]),
    ),
    list(
      "Arguments",
      args.map((arg) => [argumentName(arg), Option.getOrElse(arg.description, () => "")]),
    ),
    list("Flags", [...doc.flags, ...(doc.inheritedFlags ?? []), ...builtIn].map(flagRow)),
    exampleList(doc.examples ?? []),
    commands.length > 0 && paragraph(`\`${commandPath.join(" ")} COMMAND --help\` describes one command.`),
  );
}
