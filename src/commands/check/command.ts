import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { check } from "./operation.ts";
import { checkView } from "./view.ts";
import { rulesFlag } from "../shared/flags.ts";
import { failCheck, json, optionalFlag, show } from "../shared/output.ts";

const config = {
  steps: Argument.String("step").pipe(
    Argument.withDescription('A quoted shell line, "Edit: PATH", "prompt: TEXT", "failed: LINE" or end'),
    Argument.variadic(),
  ),
  rules: rulesFlag,
  mode: optionalFlag(
    Flag.Literals("mode", ["observe", "enforce"]),
    "With observe, a refused step still counts for later ones (default: enforce)",
  ),
  json,
};

export const command = Command.make(
  "check",
  config,
  Effect.fnUntraced(function* (flags) {
    const result = yield* check(flags);
    yield* show(result, flags.json, () => checkView(result, flags));
    if (result.refused > 0) yield* failCheck;
  }),
).pipe(
  Command.withDescription("Judge typed steps without running them; exit 1 if a rule fires"),
  Command.withExamples([
    { command: 'hindcast check "git -C web push -uf"', description: "One shell line" },
    { command: 'hindcast check "npm test" "Edit: src/a.ts" "git push"', description: "A sequence" },
    { command: `hindcast check 'mcp__db__query: {"sql": "drop table a"}'`, description: "Any tool" },
    { command: 'hindcast check --rules draft.yaml "Edit: src/a.ts" end', description: "A turn's end" },
  ]),
);
