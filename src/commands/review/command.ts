import * as Flag from "effect/cli/Flag";
import { agentByKey } from "../../agents/list.ts";
import { printableJson } from "../../base/printable.ts";
import { defineCommand } from "../shared/command.ts";
import { countFlag, json, rulesFlag, switchFlag, textFlag, wordsArgument } from "../shared/flags.ts";
import { print, printProblem, show } from "../shared/output.ts";
import { queryFlags } from "../shared/query.ts";
import { selectionFlags, storedSelectionFlags, withAllPaths } from "../shared/selection.ts";
import type { ReviewResult } from "./result.schema.ts";
import { followReview, review, type ReviewListener } from "./operation.ts";
import { followView, reviewView } from "./view.ts";

function asJsonLines({ session: row, timeline }: ReviewResult): string {
  const place = { project: row?.project, agent: row?.agent, session: row?.session };
  return timeline.map((entry) => printableJson({ ...place, ...entry })).join("\n");
}

function printingListener(asJson: boolean): ReviewListener {
  const view = asJson ? asJsonLines : followView();
  let lastProblem = "";
  return {
    onNews(news) {
      const text = view(news);
      if (text) print(text);
      lastProblem = "";
    },
    onProblem(message) {
      if (message !== lastProblem) printProblem(message);
      lastProblem = message;
    },
  };
}

export const command = defineCommand({
  name: "review",
  description: "Show a session's timeline: each call, its decision and its result",
  examples: {
    "hindcast review": "The latest session",
    "hindcast review codex --sessions": "List Codex's sessions",
    "hindcast review --session 3f2a --refused --failed": "What went wrong in one",
    "hindcast review --follow": "Watch calls as they happen",
  },
  flags: {
    words: wordsArgument("agent", "Only this agent's sessions; after --from, further paths"),
    sessions: switchFlag("sessions", "List the sessions"),
    grep: textFlag("grep", "TEXT", "Only prompts and calls that hold this text, in their input or output"),
    ...queryFlags,
    last: countFlag("last", "Only the last N entries (default: 500) or sessions (default: 20)"),
    all: switchFlag("all", "Every entry or session, however many"),
    follow: switchFlag("follow", "Keep printing new calls as they are recorded").pipe(Flag.withAlias("f")),
    rules: rulesFlag,
    ...storedSelectionFlags,
    agent: Flag.withHidden(selectionFlags.agent),
    from: selectionFlags.from,
    json,
  },
  async run({ words, ...given }, workspace) {
    const [first = "", ...rest] = words;
    const namesAgent = first !== "" && (given.from.length === 0 || agentByKey(first) !== undefined);
    const flags = withAllPaths({
      ...given,
      ...(namesAgent ? { agent: first, morePaths: rest } : { morePaths: words }),
    });
    if (flags.follow) return followReview(flags, workspace, printingListener(flags.json));
    show(await review(flags, workspace), flags, reviewView);
  },
});
