import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { suggest } from "./operation.ts";
import { suggestPermissions } from "./permissions.ts";
import { attempt, HindcastError } from "../shared/operation.ts";
import { permissionsView } from "./permissions-view.ts";
import { suggestView } from "./view.ts";
import { fileFlag } from "../shared/flags.ts";
import { json, show, switchFlag } from "../shared/output.ts";
import { selectionFlags, selectionOf } from "../shared/selection.ts";

const config = {
  all: switchFlag("all", "Every suggestion that passed its check, not only the best"),
  out: fileFlag("out", "Write the project's rules and the suggestions to this file"),
  permissions: switchFlag("permissions", "Allow entries for the agents' own settings, for fewer prompts"),
  ...selectionFlags,
  json,
};

const NOT_WITH_PERMISSIONS = "--all and --out are for rules; --permissions prints all its entries.";

export const command = Command.make(
  "suggest",
  config,
  Effect.fnUntraced(function* (flags) {
    const options = { ...(yield* attempt(() => selectionOf(flags))), all: flags.all, out: flags.out };
    if (flags.permissions) {
      if (flags.all || flags.out !== undefined)
        return yield* new HindcastError({ message: NOT_WITH_PERMISSIONS });
      const permissions = yield* suggestPermissions(options);
      return yield* show(permissions, flags.json, () => permissionsView(permissions, options));
    }
    const result = yield* suggest(options);
    yield* show(result, flags.json, () => suggestView(result, options));
  }),
).pipe(
  Command.withDescription("Find rules that fit the history, each with its evidence"),
  Command.withExamples([
    { command: "hindcast suggest", description: "The best five for this project" },
    { command: "hindcast suggest --out suggested.yaml", description: "Write them for `replay --rules`" },
    { command: "hindcast suggest --permissions", description: "What the agents need not ask about" },
  ]),
);
