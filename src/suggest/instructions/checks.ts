// The checks that a shell line runs, each known by its program and task, whatever its flags and wrappers.
import { posix } from "node:path";
import type { Action, Command } from "../../event/action.ts";
import { takesSeveralTasks } from "../../rules/pattern/scripts.ts";
import type { Pattern } from "../../rules/rule-file.ts";
import { actionsOf } from "../../shell/actions.ts";
import { commandsOf, isWord, namesOf, purposeOf } from "../command-names.ts";

export interface Check {
  /** `npm run lint` for `CI=1 npm run lint -- --quiet`. */
  readonly name: string;
  readonly program: string;
  readonly pattern: Pattern;
  /** The folder that the line runs it in, from where the line starts. */
  readonly folder: string;
}

const START = "/project";
/** Programs that a line uses on its way to a check. */
const INCIDENTAL = /^(cd|export|source|\.|echo|exit|true|test|set|head|tail|tee|grep|cat|rm|mkdir|cp)$/;

/** `lint`, `lint:fix` and `lint:check` are one check. */
function withVariants(name: string): string {
  const purpose = purposeOf(name);
  const hasTasks = /^(npm|pnpm|yarn|bun|mise|composer|make|just|task) /.test(name);
  if (!hasTasks || (purpose !== "lint" && purpose !== "format")) return name;
  const mark = /^(make|just) /.test(name) ? "-" : ":";
  return `${name.replace(new RegExp(`${mark}(fix|check)$`), "")}{,${mark}fix,${mark}check}`;
}

function namedChecks(command: Command, actions: readonly Action[]): Pick<Check, "name" | "pattern">[] {
  const { program, args } = command;
  const named = (name: string): Pick<Check, "name" | "pattern"> => ({
    name,
    pattern: { run: withVariants(name) },
  });
  if (takesSeveralTasks(program)) {
    if (args.length === 0)
      return [{ name: program, pattern: { run: program, except: { run: `${program} *` } } }];
    return args
      .filter((arg) => isWord(arg) && !/^(clean|run)$/.test(arg))
      .map((task) => named(`${program} ${task}`));
  }
  const script = actions.find((action) => action.effect === "execute" && action.command === command)?.target;
  if (script && !script.includes("/bin/")) {
    const name = posix.basename(script);
    return /^[\w.-]+$/.test(name) ? [{ name, pattern: { executes: name } }] : [];
  }
  const [shortest, longer] = namesOf(command);
  if (shortest === undefined) return [];
  // The word after `mypy` is a folder, and the word after `ruff` is a subcommand.
  return [named(purposeOf(shortest) ? shortest : (longer ?? shortest))];
}

export function checksIn(line: string): Check[] {
  const filled = line.replace(/<[\w ./-]+>/g, "_");
  const actions = actionsOf([{ kind: "shell", command: filled }], { cwd: START, home: undefined });
  return commandsOf({ actions })
    .filter(({ program }) => !INCIDENTAL.test(program))
    .flatMap((command) => {
      const folder = command.cwd.startsWith(`${START}/`) ? `${posix.relative(START, command.cwd)}/` : "";
      return namedChecks(command, actions).map((check) => ({ ...check, program: command.program, folder }));
    });
}
