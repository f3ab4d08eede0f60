// Reads the agents' permission lists from disk.
import path from "node:path";
import { entryOf } from "../../base/collections.ts";
import { InputError } from "../../base/errors.ts";
import { withoutMark } from "../../base/formats/format.ts";
import { readExactly } from "../../connect/config-file.ts";
import { siteAt } from "../../connect/site.ts";
import { rootOf } from "../../home/projects.ts";
import { patternsOf } from "../../home/rule-files.ts";
import type { Workspace } from "../../home/workspace.ts";
import type { ListFile, PermissionSystem, ReadList } from "../../permissions/policy.ts";
import { poolOf, SYSTEMS, type Pool } from "../../permissions/pool.ts";
import { createRedactor, type Redactor } from "../../redact/redactor.ts";
import type { Subject } from "../../replay/loop.ts";
import type { RuleFile } from "../../rules/rule-file.ts";
import { actionableMessage } from "../shared/operation.ts";

/** A file that stands in for the project's lists of one agent. */
export interface CandidateList {
  readonly system: PermissionSystem;
  readonly list: ReadList;
}

export function systemOf(agent: string): PermissionSystem {
  const system = SYSTEMS.find((each) => each.agent === agent.toLowerCase());
  if (system) return system;
  throw new InputError(`hindcast knows the permission lists of claude and codex, not of "${agent}".`);
}

/** The folder whose lists apply to a history. What `--from` read takes those at hand; a project that is gone has none. */
export function rootFor({ history, project }: Subject, cwd: string): string | undefined {
  return history.root ?? (project ? undefined : rootOf(cwd));
}

/** Reads each file once, so that the user's entries are the same objects in every project. */
export class ListReader {
  readonly #workspace: Workspace;
  readonly #redactor: Redactor;
  readonly #read = new Map<string, ReadList | undefined>();

  /** `ruleFiles` give the user's own redaction patterns. */
  constructor(workspace: Workspace, ruleFiles: readonly RuleFile[]) {
    this.#workspace = workspace;
    this.#redactor = createRedactor({
      key: workspace.home.keyOrStandIn(false),
      patterns: patternsOf(ruleFiles),
    });
  }

  /** A file is Codex's if its name says `.rules`, and otherwise Claude Code's. */
  candidate(name: string | undefined): CandidateList | undefined {
    if (name === undefined) return undefined;
    if (/\.ya?ml$/i.test(name)) {
      throw new InputError(
        "With --permissions, --rules takes a settings file of Claude Code's or a .rules file of Codex's.",
      );
    }
    const system = systemOf(/\.rules\b/i.test(path.basename(name)) ? "codex" : "claude");
    const list = this.#list(system, path.resolve(this.#workspace.cwd, name), "project");
    if (!list) throw new InputError(`There is no file ${name}.`);
    return { system, list };
  }

  /** The user's lists, and those of the project at `root` or else the candidate. */
  pool(system: PermissionSystem, root: string | undefined, candidate?: CandidateList): Pool {
    const { cwd, env } = this.#workspace;
    const paths = system.files(siteAt(root ?? cwd, env));
    const listsOf = (scope: ListFile["scope"]): ReadList[] =>
      paths[scope].flatMap((file) => this.#list(system, file, scope) ?? []);
    const user = listsOf("user");
    const project =
      candidate?.system === system ? [candidate.list] : root === undefined ? [] : listsOf("project");
    return poolOf(system, [...new Set([...user, ...project])]);
  }

  #list(system: PermissionSystem, file: string, scope: ListFile["scope"]): ReadList | undefined {
    return entryOf(this.#read, file, () => {
      try {
        const text = readExactly(file);
        if (text === undefined) return undefined;
        return system.read({ path: file, scope, text: withoutMark(text) }, (plain) =>
          this.#redactor.text(plain),
        );
      } catch (error) {
        return { path: file, scope, entries: [], problem: actionableMessage(error) };
      }
    });
  }
}
