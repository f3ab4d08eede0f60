// Brings several rule files together. Every rule of each applies: none can weaken or hide another's.
import type { Mode } from "../event/vocabulary.ts";
import { libraryRules, PROTECTING_RULE, RECOMMENDED } from "./library.ts";
import {
  clausesOf,
  isProjects,
  listOf,
  RULE_SCOPES,
  type ProgramEntries,
  type RuleDefinition,
  type RuleFile,
  type RuleScope,
  type ToolEntries,
} from "./rule-file.ts";

/** How the rules of a file read a call. */
export interface Reader {
  readonly programs: ProgramEntries;
  readonly tools?: ToolEntries | undefined;
  readonly isProjects: boolean;
  /** The root of a visited project. The rules see only the actions inside it. */
  readonly root?: string | undefined;
  /** Its rule applies only to steps for which some other rule is enforced. */
  readonly guardsOthers?: true;
}

export interface MergedRule {
  /** With the id and the mode that the merge gave it. */
  definition: RuleDefinition;
  readonly scope: RuleScope;
  /** A rule has two readers if both files hold it and the project's describes programs or tools of its own. */
  readonly readers: Reader[];
}

function libraryFile(scope: RuleScope, id: string): RuleFile {
  return { scope, path: "", rules: libraryRules(id) ?? [], redact: [] };
}

/** Spells out what applies without being written: `recommended` where no file is, and `protect-hindcast`. */
export function withDefaults(files: readonly RuleFile[]): RuleFile[] {
  const has = (scope: RuleScope): boolean => files.some((file) => file.scope === scope);
  const hasOwn = has("user") || has("project") || has("candidate");
  const isReplaced = ({ scope }: RuleFile): boolean =>
    (scope === "default" && hasOwn) || (scope === "project" && has("candidate"));
  return [
    ...files.filter((file) => !isReplaced(file)),
    ...(hasOwn || has("default") ? [] : [libraryFile("default", RECOMMENDED)]),
    ...(has("built-in") ? [] : [libraryFile("built-in", PROTECTING_RULE)]),
  ];
}

/** All that decides a rule's verdicts, its mode aside. */
export function meaningOf(definition: RuleDefinition): string {
  return JSON.stringify([clausesOf(definition), definition.action ?? "deny", definition.undecided ?? "pass"]);
}

/** A rule with no mode of its own is enforced when hindcast is, so it ranks above one that only observes. */
const MODES_BY_STRENGTH: readonly (Mode | undefined)[] = ["off", "observe", undefined, "enforce"];

function strongerMode(one: Mode | undefined, other: Mode | undefined): Mode | undefined {
  return MODES_BY_STRENGTH.indexOf(one) >= MODES_BY_STRENGTH.indexOf(other) ? one : other;
}

/** Prefixes a taken id with its scope or a visited project's name: `project:ID`. A written id holds no colon, so the two cannot clash. */
function freeId(id: string, prefix: string, taken: ReadonlyMap<string, unknown>): string {
  let free = id;
  while (taken.has(free)) free = `${prefix}:${free}`;
  return free;
}

/** The built-in rule adds this installation's places to the library's `match`. The user's adjusted copy needs them too. */
function widened(users: RuleDefinition, builtIn: RuleDefinition): RuleDefinition {
  const own = listOf(users.match);
  const isCopy =
    own.length > 0 && JSON.stringify(own) === JSON.stringify(listOf(builtIn.match).slice(0, own.length));
  return isCopy ? { ...users, match: builtIn.match } : users;
}

/** The user's files come first and keep their ids. The same rule in two files is one, in the stronger mode. */
export function mergeRules(files: readonly RuleFile[]): MergedRule[] {
  const ordered = RULE_SCOPES.flatMap((scope) => files.filter((file) => file.scope === scope));
  const usersFile = ordered.find((file) => file.scope === "user");
  const users = { programs: usersFile?.programs ?? {}, tools: usersFile?.tools, isProjects: false };
  const merged = new Map<string, MergedRule>();
  for (const { scope, rules, programs, tools, root } of ordered) {
    const reader =
      isProjects(scope) || root !== undefined
        ? {
            programs: { ...users.programs, ...programs },
            tools: { ...users.tools, ...tools },
            isProjects: true,
            root,
          }
        : users;
    const prefix = root?.slice(root.lastIndexOf("/") + 1) ?? (isProjects(scope) ? "project" : scope);
    for (const definition of rules) {
      const twin = merged.get(definition.id);
      if (twin && scope === "built-in") {
        twin.definition = widened(twin.definition, definition);
        continue;
      }
      if (twin && root === undefined && meaningOf(twin.definition) === meaningOf(definition)) {
        twin.definition = { ...twin.definition, mode: strongerMode(twin.definition.mode, definition.mode) };
        if ((programs || tools) && reader.isProjects) twin.readers.push(reader);
        continue;
      }
      const id = freeId(definition.id, prefix, merged);
      const readers = [id === PROTECTING_RULE ? { ...reader, guardsOthers: true as const } : reader];
      merged.set(id, { definition: { ...definition, id }, scope, readers });
    }
  }
  return [...merged.values()];
}
