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

/** The other spelling of one `run` entry, if it names a script. */
function otherSpelling(written: string, table: ProgramTable): Pattern[] {
  const [program = "", ...words] = written.split(" ");
  const listed = RUNNERS.get(program)?.split(" ");
  const args = readRuns(written, table)[0]?.args ?? [];
  const hasRun = args[0] === "run";
  const script = args[hasRun ? 1 : 0];
  if (!listed || script === undefined) return [];
  const fits = compileGlob(script.startsWith("$") ? "*" : script);
  const named = listed.filter((name) => fits(name) !== NO);
  const isShort = program in shortScripts;
  if (isShort ? named.length === 0 : listed.includes(script)) return [];
  if (!hasRun) {
    // `npm test*` means `npm run test`, which the program table knows, but not `npm run test:e2e`.
    if (isShort && !listed.includes(script)) return [];
    return [{ run: [program, ...words.toSpliced(Math.max(words.indexOf(script), 0), 0, "run")].join(" ") }];
  }
  const run = [program, ...words.toSpliced(words.indexOf("run"), words.includes("run") ? 1 : 0)].join(" ");
  const listedRuns = { run: named.map((name) => `${program} ${name}`) };
  if (named.length === 0) return [{ run }];
  return [{ run, except: isShort ? { run: program, except: listedRuns } : listedRuns }];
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
