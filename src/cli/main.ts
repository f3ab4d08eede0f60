import * as NodeServices from "@effect/platform-node/NodeServices";
import * as Cause from "effect/Cause";
import * as CliConfig from "effect/cli/CliConfig";
import * as CliError from "effect/cli/CliError";
import * as CliOutput from "effect/cli/CliOutput";
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as GlobalFlag from "effect/cli/GlobalFlag";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import { codeOf, InputError, messageOf } from "../event/errors.ts";
import { Home } from "../home/home.ts";
import { Workspace } from "../operations/workspace.ts";
import { printable, printableLines } from "../event/printable.ts";
import { loadCommands } from "./command-list.ts";
import { optionalFlag } from "./output.ts";

const BAD_INPUT = 2;
const INTERRUPTED = 130;

const root = Command.make("hindcast").pipe(
  Command.withDescription("See what a rule would have blocked in your agents' history before you enforce it"),
  Command.withSharedFlags({
    dir: optionalFlag(Flag.String("dir"), "hindcast's home (default: $HINDCAST_HOME, else ~/.hindcast)"),
  }),
);

function usageSentence(error: CliError.NonShowHelpErrors, commandPath: readonly string[]): string {
  const problem = printable(error.message.split("\n")[0] ?? "").replace(/ in command .*|\.$/, "");
  const suggestion = "suggestions" in error ? error.suggestions[0] : undefined;
  return suggestion
    ? `${problem}; did you mean ${suggestion}?`
    : `${problem}; see \`${commandPath.join(" ")} --help\`.`;
}

/** A wrong flag gets one sentence, not the whole help page. */
const presenter: CliOutput.Presenter = {
  present: (event) => {
    const error = event._tag === "InvalidInvocation" ? event.errors[0] : undefined;
    if (event._tag !== "InvalidInvocation" || !error) return CliOutput.defaultPresenter.present(event);
    return Effect.sync(() => console.error(`hindcast: ${usageSentence(error, event.commandPath)}`));
  },
};

function exitCodeOf(cause: Cause.Cause<unknown>): number {
  if (Cause.hasInterruptsOnly(cause)) return INTERRUPTED;
  const error = Cause.squash(cause);
  if (CliError.isCliError(error) && error._tag === "ShowHelp") return error.errors.length > 0 ? BAD_INPUT : 0;
  const prefix = Cause.hasDies(cause) && !(error instanceof InputError) ? "internal error: " : "";
  console.error(`hindcast: ${prefix}${printableLines(messageOf(error))}`);
  if (process.env.HINDCAST_DEBUG) console.error(error);
  return BAD_INPUT;
}

export async function runCommandLine(args: readonly string[]): Promise<void> {
  process.stdout.on("error", (error) => {
    // `hindcast review | head` is an ordinary way to stop.
    if (codeOf(error) !== "EPIPE") console.error(`hindcast: ${error.message}`);
    process.exit(codeOf(error) === "EPIPE" ? 0 : BAD_INPUT);
  });
  const { env } = process;
  const cwd = process.cwd();
  const program = root.pipe(
    Command.withSubcommands(await loadCommands(args[0])),
    Command.provideSync(Workspace, ({ dir }) => ({ home: Home.locate(dir, env, cwd), cwd, env })),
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
