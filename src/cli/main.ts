import * as NodeServices from "@effect/platform-node/NodeServices";
import * as Cause from "effect/Cause";
import * as CliConfig from "effect/cli/CliConfig";
import * as CliError from "effect/cli/CliError";
import * as CliOutput from "effect/cli/CliOutput";
import * as Command from "effect/cli/Command";
import * as GlobalFlag from "effect/cli/GlobalFlag";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Terminal from "effect/Terminal";
import { codeOf, InputError, messageOf } from "../base/errors.ts";
import { workspaceAt, type Workspace } from "../home/workspace.ts";
import { CurrentWorkspace } from "../commands/shared/effects.ts";
import { progressInBytes } from "../commands/shared/progress.ts";
import { printable } from "../base/printable.ts";
import { helpView } from "../view/help.ts";
import { proposeHome } from "../view/text.ts";
import { loadCommands } from "../commands/list.ts";
import { textFlag } from "../commands/shared/flags.ts";
import { printProblem } from "../commands/shared/output.ts";

const BAD_INPUT = 2;
const INTERRUPTED = 130;

const root = Command.make("hindcast").pipe(
  Command.withDescription("See what a rule would have blocked before you enforce it"),
  Command.withExamples([
    { command: "hindcast demo", description: "The whole way, on a made-up history" },
    { command: "hindcast import && hindcast report", description: "What the rules make of your own history" },
  ]),
  Command.withSharedFlags({
    dir: textFlag("dir", "DIR", "hindcast's home (default: $HINDCAST_HOME, else ~/.hindcast)"),
  }),
);

function usageSentence(error: CliError.NonShowHelpErrors, commandPath: readonly string[]): string {
  const problem = printable(error.message.split("\n")[0] ?? "")
    .replace(/ in command .*| for "hindcast.*|\.$/, "")
    .replace(/\. Expected:?/, ", expected");
  const suggestion = "suggestions" in error ? error.suggestions[0] : undefined;
  return suggestion
    ? `${problem}; did you mean ${suggestion}?`
    : `${problem}; see \`${commandPath.join(" ")} --help\`.`;
}

/** A wrong flag gets one sentence, not the whole help page. */
const presenter: CliOutput.Presenter = {
  present: (event) => {
    if (event._tag === "Version") return CliOutput.defaultPresenter.present(event);
    const error = event._tag === "InvalidInvocation" ? event.errors[0] : undefined;
    if (!error) return Effect.sync(() => console.log(helpView(event.helpDoc, event.commandPath)));
    return Effect.sync(() => console.error(`hindcast: ${usageSentence(error, event.commandPath)}`));
  },
};

function exitCodeOf(cause: Cause.Cause<unknown>): number {
  const error = Cause.squash(cause);
  if (Cause.hasInterruptsOnly(cause) || Terminal.isQuitError(error)) return INTERRUPTED;
  if (CliError.isCliError(error) && error._tag === "ShowHelp") return error.errors.length > 0 ? BAD_INPUT : 0;
  const prefix = Cause.hasDies(cause) && !(error instanceof InputError) ? "internal error: " : "";
  printProblem(`${prefix}${messageOf(error)}`);
  if (process.env.HINDCAST_DEBUG) console.error(error);
  return BAD_INPUT;
}

function workspaceHere(dir: string | undefined): Workspace {
  if (dir) proposeHome(dir);
  const workspace = workspaceAt(dir, process.cwd(), process.env, (message) =>
    printProblem(printable(message)),
  );
  return { ...workspace, onRead: progressInBytes("Reading") };
}

/** How many words the flag at the start takes up, if it is one that may stand before the command. */
function leadingFlagLength([first = "", second]: readonly string[]): number {
  if (first === "--dir" && second !== undefined) return 2;
  return first === "--json" || first.startsWith("--dir=") ? 1 : 0;
}

/** Puts the command's name first: `--dir D hook` is `hook --dir D`, and `help replay` is `replay --help`. */
function commandFirst(args: readonly string[]): string[] {
  let start = 0;
  for (let length = 0; (length = leadingFlagLength(args.slice(start))) > 0;) start += length;
  const words = args.slice(start);
  const rest = words[0] === "help" ? [...words.slice(1), "--help"] : words;
  const end = rest.includes("--") ? rest.indexOf("--") : rest.length;
  return [...rest.slice(0, end), ...args.slice(0, start), ...rest.slice(end)];
}

export async function runCommandLine(typed: readonly string[]): Promise<void> {
  const args = commandFirst(typed);
  // `hindcast --dir D hook` skips the parser too, whose exit code 2 for a wrong flag would refuse the agent's call.
  if (args[0] === "hook" && !args.includes("--help") && !args.includes("-h"))
    return (await import("../hook/one-shot.ts")).runHook(args.slice(1));
  process.stdout.on("error", (error) => {
    // `hindcast review | head` is an ordinary way to stop.
    if (codeOf(error) !== "EPIPE") console.error(`hindcast: ${error.message}`);
    process.exit(codeOf(error) === "EPIPE" ? 0 : BAD_INPUT);
  });
  const program = root.pipe(
    Command.withSubcommands(await loadCommands(args[0])),
    Command.provideSync(CurrentWorkspace, ({ dir }) => workspaceHere(dir)),
  );
  const exit = await Command.runWith(program, { version: BUILD_VERSION, renderErrors: true })(args).pipe(
    Effect.provideService(CliOutput.Presenter, presenter),
    Effect.provide([
      NodeServices.layer,
      CliConfig.layer({ builtIns: [GlobalFlag.Help, GlobalFlag.Version, GlobalFlag.Completions] }),
    ]),
    Effect.runPromiseExit,
  );
  if (Exit.isFailure(exit)) process.exitCode = exitCodeOf(exit.cause);
}
