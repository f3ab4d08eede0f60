import * as Schema from "effect/Schema";
import { InputError } from "../../base/errors.ts";
import { toPosixPath } from "../../base/path.ts";
import { userHomeOf } from "../../home/home.ts";
import { rootOf } from "../../home/projects.ts";
import { patternsOf } from "../../home/rule-files.ts";
import type { Allowance, Decision } from "../../permissions/policy.ts";
import { SYSTEMS } from "../../permissions/pool.ts";
import type { PermissionsCheck } from "../../permissions/replay.schema.ts";
import { filesOf } from "../../permissions/replay.ts";
import { createRedactor } from "../../redact/redactor.ts";
import { ruleFilesAt } from "../../replay/subjects.ts";
import { compileDefinitions } from "../../rules/compile.ts";
import { parseTypedSteps } from "../../rules/typed-steps.ts";
import { rehearse, type Stage } from "../check/rehearsal.ts";
import { operation } from "../shared/operation.ts";
import { Text } from "../shared/options.ts";
import { ListReader, systemOf } from "./lists.ts";

const CheckPermissionsOptions = Schema.Struct({
  steps: Schema.ArrayEnsure(Schema.String),
  /** A settings file of Claude Code's or a `.rules` file of Codex's, to try in place of the project's. */
  rules: Text,
  /** By default the agent of `rules`, else the first that has any entry here. */
  agent: Text,
});

function nameOf(need: Allowance): string {
  if (need.kind === "command") return need.words.join(" ");
  return "isInProject" in need ? `${need.kind === "read" ? "reading" : "writing"} ${need.name}` : need.name;
}

function checkedStep(
  text: string,
  { answer, uses, needs, obstacle }: Decision,
): PermissionsCheck["steps"][number] {
  const entries = [...new Set(uses.map(({ entry }) => entry))];
  return {
    text,
    answer,
    entries: entries.map(({ text: entry, list, file }) => ({ entry, list, file })),
    lacking: [...new Set(needs.map(nameOf))],
    obstacle,
  };
}

/** What an agent's own lists answer to typed steps. Each is judged by itself, from the current folder. */
export const checkPermissions = operation(
  CheckPermissionsOptions,
  async ({ steps, rules, agent }, workspace): Promise<PermissionsCheck> => {
    const { home, cwd, env } = workspace;
    if (steps.length === 0)
      throw new InputError('Give one or more steps, such as: hindcast check --permissions "git push".');
    const ruleFiles = await ruleFilesAt(home, undefined, undefined);
    const reader = new ListReader(workspace, ruleFiles);
    const candidate = reader.candidate(rules);
    const system = agent === undefined ? candidate?.system : systemOf(agent);
    if (candidate && candidate.system !== system)
      throw new InputError(`${rules} is a list of ${candidate.system.title}'s, not of ${system?.title}'s.`);
    const root = rootOf(cwd);
    const pools = (system ? [system] : SYSTEMS).map((each) => reader.pool(each, root, candidate));
    const pool = pools.reduce((chosen, next) =>
      chosen.entries.length === 0 && next.entries.length > 0 ? next : chosen,
    );
    const stage: Stage = {
      cwd: toPosixPath(cwd),
      root: toPosixPath(root),
      home: toPosixPath(userHomeOf(env)),
      branch: "",
      usesDisk: false,
      mode: "observe",
      patterns: patternsOf(ruleFiles),
      key: home.keyOrStandIn(false),
    };
    const redactor = createRedactor(stage);
    const checked = rehearse(compileDefinitions([]), parseTypedSteps(steps), stage).map(({ step }, index) => {
      const decision = step?.kind === "call" ? pool.judge(step, true) : undefined;
      if (decision) return checkedStep(redactor.text(steps[index] ?? ""), decision);
      throw new InputError(
        `Step ${index + 1} is not a call that permission lists judge; give a shell line, or a call such as \`Read: .env\`.`,
      );
    });
    return { agent: pool.system.agent, files: filesOf([pool]), steps: checked };
  },
);
