// The rules of a project that a session acts in, though it began in another. See rules/visit.ts.
import { lazily } from "../base/lazily.ts";
import type { Mode } from "../event/vocabulary.ts";
import { withDefaults } from "../rules/compile.ts";
import { libraryRules, PROTECTING_RULE } from "../rules/library.ts";
import type { RuleDefinition, RuleFile } from "../rules/rule-file.ts";
import type { Home } from "./home.ts";
import { findProject, identify, type Project } from "./projects.ts";
import { usedFileGlob } from "./protection.ts";
import { rulePaths, type GoodRules, type RuleLoader } from "./rule-files.ts";
import { modeDespiteDamage } from "./settings.ts";

export interface VisitedRules {
  readonly project: Project | undefined;
  readonly good: GoodRules[];
  /** The problem of a broken file there that may enforce rules which are not in `good`. */
  readonly unread: string | undefined;
}

/** The same source gives the very same object, by which the hook knows rules that it has compiled. */
const converted = new WeakMap<GoodRules, Map<string, GoodRules>>();

const defaultRules = lazily(() => ({
  file: withDefaults([]).find(({ scope }) => scope === "default") as RuleFile,
}));

/** The session's own `protect-hindcast` guards only its own rule files. */
function guardOf(rules: readonly RuleDefinition[], { uses = [] }: RuleFile, root: string): RuleDefinition[] {
  const writes = ["./hindcast.yaml", ...uses.map((file) => usedFileGlob(file, root))];
  const [{ id, action, why, fix } = { id: PROTECTING_RULE }] = libraryRules(PROTECTING_RULE) ?? [];
  const guard = { id, action, why, fix, mode: "enforce", match: { writes } } as const;
  return rules.some(({ mode }) => mode === "enforce") ? [guard] : [];
}

/** Each rule gets the project's mode as its own. Of the user's rules, only those that go by the mode are needed. */
function asVisited(own: GoodRules, root: string, mode: Mode): GoodRules {
  const forms = converted.get(own) ?? new Map<string, GoodRules>();
  converted.set(own, forms);
  const known = forms.get(`${mode} ${root}`);
  if (known) return known;
  const { scope, rules: written } = own.file;
  const needed = scope === "project" || scope === "limit" ? written : written.filter((rule) => !rule.mode);
  const rules = needed.map((rule) => ({ ...rule, mode: rule.mode ?? mode }));
  const guard = scope === "project" ? guardOf(rules, own.file, root) : [];
  const file = { ...own.file, scope: "visited", root, rules: [...rules, ...guard], redact: [] } as const;
  const visited = { ...own, file };
  forms.set(`${mode} ${root}`, visited);
  return visited;
}

/**
 * What the project at `root` adds to a session's own rules: its own files, and the user's if it enforces those
 * and the session's project does not. `forcedMode` stands for every project's.
 */
export async function loadVisitedRules(
  home: Home,
  loader: RuleLoader,
  root: string,
  { sessionMode, forcedMode }: { readonly sessionMode: Mode; readonly forcedMode?: Mode | undefined },
): Promise<VisitedRules> {
  const project = findProject(home, identify(root));
  const mode = forcedMode ?? modeDespiteDamage(home, project);
  if (mode === "off") return { project, good: [], unread: undefined };
  const { good, unread } = await loader.load(project, root);
  const [, ownLimit] = rulePaths(home, project, root).limits;
  const isStricter = mode === "enforce" && sessionMode !== "enforce";
  const needed = good.filter(
    ({ file: { scope, path } }) =>
      scope === "project" || path === ownLimit || (isStricter && scope === "user"),
  );
  if (isStricter && needed.every(({ file }) => file.scope === "limit")) needed.push(defaultRules());
  return { project, good: needed.map((each) => asVisited(each, root, mode)), unread: unread[mode] };
}
