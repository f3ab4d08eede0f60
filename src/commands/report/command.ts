import * as Command from "effect/cli/Command";
import * as Effect from "effect/Effect";
import { report } from "./operation.ts";
import { attempt } from "../shared/operation.ts";
import { reportView } from "./view.ts";
import { examplesFlag } from "../shared/flags.ts";
import { json, show } from "../shared/output.ts";
import { htmlFlag, writePage } from "./html-flag.ts";
import { selectionFlags, selectionOf } from "../shared/selection.ts";

export const command = Command.make(
  "report",
  { ...selectionFlags, examples: examplesFlag, html: htmlFlag, json },
  Effect.fnUntraced(function* (flags) {
    const options = { ...(yield* attempt(() => selectionOf(flags))), examples: flags.examples };
    const page = yield* writePage(flags.html, options);
    const result = page && !flags.json ? page.result : yield* report(options);
    yield* show(result, flags.json, () => page?.text ?? reportView(result, options));
  }),
).pipe(
  Command.withDescription("Show refusal rates by rule, agent, tool, day and session"),
  Command.withExamples([
    { command: "hindcast report --since 30d", description: "This project's last month" },
    { command: "hindcast report --html report.html", description: "A page, down to each incident" },
    { command: "hindcast report --all-projects", description: "Everything that is recorded" },
  ]),
);
