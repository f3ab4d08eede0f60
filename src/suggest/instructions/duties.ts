// Readers of what must be done first: a check before a commit or after an edit, or a file to be read.
import { inWords } from "../../base/wording.ts";
import { listOf, type ClauseDefinition, type Condition, type Pattern } from "../../rules/rule-file.ts";
import { oneOrMany, quoted } from "../candidate.ts";
import { checksIn } from "./checks.ts";
import { fit, has, KNOWN, regexOf, type Groups } from "./grammar.ts";
import { BESIDE_THE_POINT, editsOf, globOf } from "./patterns.ts";
import type { Adjuncts, Meaning, Scene } from "./scene.ts";

interface Gate {
  readonly says: string;
  readonly name: string;
  readonly noun: string;
  readonly run: string;
}

/** One thing that is owed, and the ways to do it. */
interface Owed {
  readonly name: string;
  readonly shown: string;
  readonly ways: readonly Pattern[];
  readonly program?: string;
  readonly folder?: string;
}

interface Trigger {
  readonly globs: readonly string[];
  readonly shown: string;
}

const GATES: readonly Gate[] = [
  { says: "<atCommit>", name: "commit", noun: "commit", run: "git commit" },
  { says: "<atPush>", name: "push", noun: "push", run: "git push" },
  { says: "<atPr>", name: "pr", noun: "pull request", run: "gh pr create" },
];
const NOT_CODE = ["!*.{md,mdx,rst,txt,log}", "!.*/**"];
/** No call fits this, so a `finally` that asks for it fires at the end of every turn that it is about. */
const IMPOSSIBLE: Pattern = { tool: "no such tool" };

function gatesIn(text: string): Gate[] {
  const parts = [text, ...text.replaceAll("`", "").split(regexOf("<sep>(before )?"))];
  return GATES.filter(({ says, run }) => parts.some((part) => part === run || fit(part, says)));
}

/** `/review` is a skill, and `detect_changes()` a tool of some MCP server, which may have a command line too. */
function owedSkill(command: string): Owed {
  if (command.endsWith("()")) {
    const tool = command.slice(0, -2);
    return {
      name: tool,
      shown: quoted(tool),
      ways: [{ tool: `*${tool}` }, { run: `{npx,bunx} * ${tool.replaceAll("_", "[_-]")}` }],
    };
  }
  const name = command.slice(1);
  const ways = [
    { tool: "Skill", input: { skill: `{,*:}${name}` } },
    { prompt: `*${name}*` },
    { reads: `**/${name}/SKILL.md` },
  ];
  return { name, shown: quoted(command), ways };
}

function owedInWords(text: string): Owed[] {
  return KNOWN.checks
    .filter(({ says }) => has(text, `\\b${says}`))
    .map((check) => {
      const programs = [...check.programs, ...KNOWN.allChecks.programs];
      const tasks = [...check.tasks, ...KNOWN.allChecks.tasks];
      const asTask = {
        args: tasks,
        except: [{ readOnly: true }, { run: ["git", "gh", "mkdir", "rm", "cp", "mv", "sed"] }],
      };
      const ways = [{ run: programs }, asTask, { executes: tasks.map((task) => `${task}{,.*}`) }];
      return { name: check.says, shown: check.name, ways };
    });
}

function owedIn(text: string, { spans, tasks }: Scene): Owed[] {
  const checks = spans.within(text, "ceu").flatMap(checksIn);
  const inSpans = [
    ...checks
      .filter(({ name }) => !/^git (add|commit|push)|^gh pr create/.test(name))
      .map((check) => ({
        ...check,
        shown: quoted(check.name),
        ways: [check.pattern, ...tasks.waysToRun(check)],
      })),
    ...spans.within(text, "s").map(owedSkill),
  ];
  const all = has(text, "<span>") ? inSpans : owedInWords(text);
  const [first] = all;
  if (!first || !has(text, "<or>")) return all;
  const shown = inWords(
    all.map((one) => one.shown),
    "or",
  );
  return [{ name: first.name, shown, ways: all.flatMap(({ ways }) => ways) }];
}

/** Patterns that only name commands become one. */
function anyOf(ways: readonly Pattern[]): Condition {
  const isPlain = (way: Pattern): boolean => Object.keys(way).join() === "run";
  const runs = [...new Set(ways.filter(isPlain).flatMap(({ run }) => listOf(run)))];
  const all = [
    ...(runs.length > 0 ? [{ run: oneOrMany(runs) }] : []),
    ...ways.filter((way) => !isPlain(way)),
  ];
  return all.length === 1 && all[0] ? all[0] : { any: all };
}

function filesOfLanguages(text: string): string[] {
  const words = text.toLowerCase().split(/[^a-z#]+/);
  return KNOWN.languages
    .filter(({ names }) => names.split(" ").some((name) => words.includes(name)))
    .map(({ files }) => files);
}

/** The edits after which a check is owed. Undefined if a heading ties it to a part of the project that has no path. */
function triggerOf(
  written: string,
  { program = "", folder = "" }: Partial<Owed>,
  scene: Scene,
): Trigger | undefined {
  const { spans, reach, titles } = scene;
  const paths = spans.within(written, "pe");
  if (paths.length > 0)
    return { globs: paths.map((path) => globOf(path, reach)), shown: inWords(paths.map(quoted), "or") };
  const named = filesOfLanguages(written);
  const ofProgram = KNOWN.languages.filter(({ programs }) => programs.split(" ").includes(program));
  const [kinds = []] = [
    named,
    ofProgram.map(({ files }) => files),
    filesOfLanguages(titles.join(" ")),
  ].filter((found) => found.length > 0);
  const place = reach.folder + folder;
  if (reach.globs && reach.folder === "")
    return { globs: reach.globs, shown: inWords(reach.globs.map(quoted), "or") };
  const where = place && ` in ${quoted(place)}`;
  if (kinds.length > 0) {
    const shown = inWords(
      kinds.map((kind) => kind.replace(/\{(\w+),.*/, "$1 and similar")),
      "or",
    );
    return { globs: kinds.map((kind) => `./${place}**/${kind}`), shown: `${shown} files${where}` };
  }
  if (place === "" && titles.some((title) => has(title, "<area>"))) return undefined;
  return { globs: [`./${place}**`, ...NOT_CODE], shown: `code${where}` };
}

function meaningOf(owed: Owed, trigger: Trigger, gates: readonly Gate[]): Meaning {
  const edits = editsOf(trigger.globs);
  const done = anyOf(owed.ways);
  const tried = { any: [done, { ...done, ok: false }] };
  const fix = `Run ${owed.shown} first.`;
  const unmet = `${owed.shown} has not run since the last edit, or has failed`;
  if (gates.length === 0) {
    const after = { ...edits, scope: "turn" } as const;
    return {
      name: `${owed.name} after edits`,
      claim: `asks for ${owed.shown} after a change to ${trigger.shown}`,
      reading: `A turn counts if it made such an edit. It is a breach if at its end ${unmet}.`,
      fix,
      clause: { after, finally: { ...done, since: edits } },
      occasions: { noun: "turn", clause: { after, finally: IMPOSSIBLE } },
      neverRan: { after, finally: tried },
    };
  }
  const run = oneOrMany(gates.map((gate) => gate.run));
  const noun = gates.map((gate) => gate.noun).join(" or ");
  const due: ClauseDefinition = {
    match: { run },
    except: BESIDE_THE_POINT,
    after: { ...edits, since: { run, ok: true } },
  };
  return {
    name: `${owed.name} before ${gates.map(({ name }) => name).join(" ")}`,
    claim: `asks for ${owed.shown} before a ${noun}`,
    reading: `A ${noun} counts if it follows a new edit of ${trigger.shown}. It is a breach if ${unmet}.`,
    fix,
    clause: { ...due, requires: { ...done, since: edits } },
    occasions: { noun, clause: due },
    neverRan: { ...due, requires: tried },
  };
}

export function readDuty({ checks = "" }: Groups, { gate, trigger }: Adjuncts, scene: Scene): Meaning[] {
  const moment = scene.spans.shown(gate ?? "");
  const gates = gatesIn(moment);
  const isAtEnd = gate === undefined ? trigger !== undefined : has(moment, "<atFinish>|^(done|end)$");
  const namesFiles = has(trigger ?? "", "<path>");
  if ((gates.length === 0 && !isAtEnd) || (scene.isNarrowed && !namesFiles)) return [];
  return owedIn(checks, scene).flatMap((owed) => {
    const edits = triggerOf(trigger ?? "", owed, scene);
    return edits ? meaningOf(owed, edits, gates) : [];
  });
}

export function readReadFirst({ paths = "", moment = "" }: Groups, _: Adjuncts, scene: Scene): Meaning[] {
  const trigger = triggerOf("", {}, scene);
  if (!trigger || scene.isNarrowed || has(paths, "<or>")) return [];
  const [gate] = gatesIn(moment);
  const noun = gate?.noun ?? "edit";
  // An agent is given its instruction files without reading them.
  const files = scene.spans
    .within(paths, "p")
    .filter((path) => /\.\w+$/.test(path) && !/(agents|claude|gemini)\.md$|\*/i.test(path));
  return files.map((file) => {
    const due = gate
      ? { match: { run: gate.run }, except: BESIDE_THE_POINT }
      : { match: editsOf(trigger.globs) };
    return {
      name: `read ${file} first`,
      claim: `asks for ${quoted(file)} to be read before any ${noun}`,
      reading: `Each ${noun} counts until the session has read the file, with any tool or command.`,
      fix: `Read ${file} first.`,
      clause: { ...due, requires: { reads: globOf(file, scene.reach) } },
      occasions: { noun, clause: due },
    };
  });
}
