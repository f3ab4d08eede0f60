import * as Argument from "effect/cli/Argument";
import * as Command from "effect/cli/Command";
import * as Flag from "effect/cli/Flag";
import * as Effect from "effect/Effect";
import { agentByKey } from "../../agents/list.ts";
import type { ReviewResult } from "./result.schema.ts";
import { printableJson, printableLines } from "../../base/printable.ts";
import { followReview, review, type ReviewOptions } from "./operation.ts";
import { attempt, type Operation } from "../shared/operation.ts";
import { followView, reviewView } from "./view.ts";
import { countFlag, rulesFlag } from "../shared/flags.ts";
import { json, optionalFlag, show, switchFlag } from "../shared/output.ts";
import { selectionFlags, selectionOf } from "../shared/selection.ts";

const { agent, session, since, project, allProjects, from } = selectionFlags;

const config = {
  words: Argument.String("agent").pipe(
    Argument.withDescription("Only this agent's sessions; after --from, further paths"),
    Argument.variadic(),
  ),
  sessions: switchFlag("sessions", "List the sessions"),
  session,
  tool: optionalFlag(
    Flag.withMetavar(Flag.String("tool"), "GLOB"),
    "Only calls of this tool (such as 'mcp__*')",
  ),
  grep: optionalFlag(Flag.withMetavar(Flag.String("grep"), "TEXT"), "Only entries that hold this text"),
  refused: switchFlag("refused", "Only what a rule fires on, or fired on then"),
  failed: switchFlag("failed", "Only calls that failed"),
  rejected: switchFlag("rejected", "Only calls that you or the agent's permissions turned down"),
  undecided: switchFlag("undecided", "Only calls that a rule cannot judge"),
  last: countFlag("last", "Only the last N entries (default: 500) or sessions (default: 20)"),
  all: switchFlag("all", "Every entry or session, however many"),
  follow: switchFlag("follow", "Keep printing new calls as they are recorded").pipe(Flag.withAlias("f")),
  rules: rulesFlag,
  since,
  agent: Flag.withHidden(agent),
  project,
  allProjects,
  from,
  json,
};

function asJsonLines({ session: row, timeline }: ReviewResult): string {
  const place = { project: row?.project, agent: row?.agent, session: row?.session };
  return timeline.map((entry) => printableJson({ ...place, ...entry })).join("\n");
}

function follow(options: ReviewOptions, asJson: boolean): Operation<never> {
  const view = asJson ? asJsonLines : followView();
  let lastProblem = "";
  return followReview(options, {
    onNews(news) {
      const text = view(news);
      if (text) process.stdout.write(`${text}\n`);
      lastProblem = "";
    },
    onProblem(message) {
      if (message !== lastProblem) console.error(`hindcast: ${printableLines(message)}`);
      lastProblem = message;
    },
  });
}

export const command = Command.make(
  "review",
  config,
  Effect.fnUntraced(function* (flags) {
    const [first = "", ...rest] = flags.words;
    const namesAgent = first !== "" && (flags.from.length === 0 || agentByKey(first) !== undefined);
    const chosen = namesAgent ? { agent: first, morePaths: rest } : { morePaths: flags.words };
    const selection = yield* attempt(() => selectionOf({ ...flags, ...chosen }));
    const options = { ...flags, ...selection, last: flags.all ? Infinity : flags.last };
    if (flags.follow) return yield* follow(options, flags.json);
    const result = yield* review(options);
    yield* show(result, flags.json, () => reviewView(result, options));
  }),
).pipe(
  Command.withDescription("Show a session's timeline: each call, its decision and its result"),
  Command.withExamples([
    { command: "hindcast review", description: "The latest session" },
    { command: "hindcast review codex --sessions", description: "List Codex's sessions" },
    { command: "hindcast review --session 3f2a --refused --failed", description: "What went wrong in one" },
    { command: "hindcast review --follow", description: "Watch calls as they happen" },
  ]),
);
