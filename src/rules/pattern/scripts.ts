// A script has several spellings: `pnpm lint` is `pnpm run lint`, and `make vet` is among `make tidy vet`.
import { lazily } from "../../base/lazily.ts";
import type { ProgramTable } from "../../shell/table.ts";
import { compileGlob } from "../glob/text.ts";
import { listOf, type Pattern } from "../rule-file.ts";
import { NO } from "../truth.ts";
import { readRuns, spellingsOf } from "./run-words.ts";
import scripts from "../../shell/script-runners.yaml";

const { ownCommands, shortScripts, severalTasks } = scripts as {
  ownCommands: Record<string, string>;
  shortScripts: Record<string, string>;
  severalTasks: string[];
};

const RUNNERS = new Map(Object.entries({ ...ownCommands, ...shortScripts }));
const mentionsRunner = lazily(() => new RegExp(`^\\S*\\b(${[...RUNNERS.keys()].join("|")})\\b\\S* `));

export function takesSeveralTasks(program: string): boolean {
  return severalTasks.includes(program);
}

/** Whether `PROGRAM NAME` runs the script of that name, and no command of the program's own. */
function isShortForScript(program: string, name: string): boolean {
  const isListed = RUNNERS.get(program)?.split(" ").includes(name) ?? false;
  return program in shortScripts ? isListed : !isListed;
}

/** `pnpm run l*` is also `pnpm l*`, but for pnpm's own `link` and `list`. */
function withoutRun(program: string, words: readonly string[], script: string): Pattern[] {
  const run = [program, ...words.toSpliced(words.indexOf("run"), 1)].join(" ");
  if (!/[*?[{$]/.test(script)) return isShortForScript(program, script) ? [{ run }] : [];
  const fits = compileGlob(script.startsWith("$") ? "*" : script);
  const listed = (RUNNERS.get(program)?.split(" ") ?? []).filter((name) => fits(name) !== NO);
  const listedRuns = { run: listed.map((name) => `${program} ${name}`) };
  if (program in shortScripts)
    return listed.length > 0 ? [{ run, except: { run: program, except: listedRuns } }] : [];
  return [listed.length > 0 ? { run, except: listedRuns } : { run }];
}

/** The other spelling of one `run` entry, if it names a script. */
function otherSpelling(written: string, table: ProgramTable): Pattern[] {
  const [program = "", ...words] = written.split(" ");
  const args = readRuns(written, table)[0]?.args ?? [];
  const script = args[args[0] === "run" ? 1 : 0];
  if (!RUNNERS.has(program) || script === undefined) return [];
  if (words.includes("run")) return withoutRun(program, words, script);
  if (!words.includes(script) || !isShortForScript(program, script)) return [];
  return [{ run: [program, ...words.toSpliced(words.indexOf(script), 0, "run")].join(" ") }];
}

/** The pattern, and further ones for the other spellings of the scripts that its `run` names. */
export function withScriptSpellings(pattern: Pattern, table: ProgramTable): Pattern[] {
  const others = listOf(pattern.run)
    .filter((run) => mentionsRunner().test(run))
    .flatMap((run) => spellingsOf(run, table))
    .flatMap((run) => otherSpelling(run, table));
  const plain = others.flatMap(({ run, except }) => (except ? [] : listOf(run)));
  const guarded = others
    .filter(({ except }) => except)
    .map(({ run, except }) => ({ ...pattern, run, except: [...listOf(pattern.except), ...listOf(except)] }));
  return [plain.length > 0 ? { ...pattern, run: [...listOf(pattern.run), ...plain] } : pattern, ...guarded];
}
