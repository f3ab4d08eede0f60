// The project's own tasks. If `make check` runs `make lint`, an agent that ran the first did not skip the second.
import { statSync } from "node:fs";
import path from "node:path";
import { parse as parseToml, TomlError } from "smol-toml";
import { readTextIfExists } from "../../base/files.ts";
import { asObject, asText, isObject, parseJson, stringsIn } from "../../base/json.ts";
import { lazily } from "../../base/lazily.ts";
import type { Pattern } from "../../rules/rule-file.ts";
import { isWord } from "../command-names.ts";
import { checksIn, type Check } from "./checks.ts";

interface Task {
  /** As `run` takes it. */
  readonly run: string;
  readonly key: string;
  readonly checks: readonly Check[];
}

const SCRIPT_RUNNER = /^(npm|pnpm|yarn|bun|turbo)( run)? /;
const MAX_BYTES = 256 << 10;
const MAX_WAYS = 8;
const RECIPE = /^([\w-]+) *:(?!=)([^\n#]*).*((?:\n[\t ]+.*)*)/gm;

/** The same for a script of package.json, whichever program runs it. */
function keyOf(name: string): string {
  return name.replace(SCRIPT_RUNNER, "script ");
}

function textOf(root: string, name: string): string {
  const file = path.join(root, name);
  const stats = statSync(file, { throwIfNoEntry: false });
  return (stats?.isFile() && stats.size <= MAX_BYTES && readTextIfExists(file)) || "";
}

function scriptsIn(root: string): Task[] {
  const scripts = asObject(asObject(parseJson(textOf(root, "package.json"))).scripts);
  return Object.entries(scripts)
    .filter(([name]) => isWord(name))
    .map(([name, line]) => ({
      run: `{npm,pnpm,yarn,bun} run ${name}`,
      key: `script ${name}`,
      checks: checksIn(asText(line) ?? ""),
    }));
}

function recipesIn(text: string, program: string): Task[] {
  return [...text.replaceAll("\r", "").matchAll(RECIPE)].map(([, name, needs = "", recipe = ""]) => {
    const lines = recipe.replaceAll("$(MAKE)", "make").replace(/^\s+[@-]+/gm, "");
    const first = needs.trim() && `${program} ${needs}`;
    return { run: `${program} ${name}`, key: `${program} ${name}`, checks: [first, lines].flatMap(checksIn) };
  });
}

function miseTasksIn(text: string): Task[] {
  try {
    return Object.entries(asObject(parseToml(text).tasks))
      .filter(([name]) => isWord(name))
      .map(([name, task]) => {
        const { run, depends } = isObject(task) ? task : { run: task, depends: [] };
        const lines = [...stringsIn(depends).map((need) => `mise run ${need}`), ...stringsIn(run)];
        return { run: `mise run ${name}`, key: `mise run ${name}`, checks: lines.flatMap(checksIn) };
      });
  } catch (error) {
    if (error instanceof TomlError) return [];
    throw error;
  }
}

export class Tasks {
  readonly #all: () => Task[];

  constructor(root: string) {
    this.#all = lazily(() => [
      ...scriptsIn(root),
      ...miseTasksIn(textOf(root, "mise.toml")),
      ...recipesIn(textOf(root, "Makefile"), "make"),
      ...recipesIn(textOf(root, "justfile") || textOf(root, "Justfile"), "just"),
    ]);
  }

  /** Other ways to run the check: the one command that its task holds, and the tasks that include either. */
  waysToRun({ name }: Check): Pattern[] {
    const own = this.#all().find(({ key }) => key === keyOf(name))?.checks ?? [];
    const direct = own.length === 1 ? own : [];
    const keys = new Set([name, ...direct.map((check) => check.name)].map(keyOf));
    const runs: string[] = [];
    // A set's loop also visits what is added to it on the way.
    for (const key of keys) {
      for (const task of this.#all()) {
        if (keys.has(task.key) || !task.checks.some((check) => keyOf(check.name) === key)) continue;
        keys.add(task.key);
        runs.push(task.run);
      }
    }
    return [...direct.map(({ pattern }) => pattern), ...runs.slice(0, MAX_WAYS).map((run) => ({ run }))];
  }
}
