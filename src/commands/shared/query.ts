// The filters that `find` and `review` share, as options and as flags.
import { listFlag, switchFlag, textFlag } from "./flags.ts";
import { Switch, Text, Texts } from "./options.ts";

/** The options behind `QueryOptions`, but for its text. */
export const queryOptions = {
  run: Texts,
  reads: Texts,
  writes: Texts,
  deletes: Texts,
  host: Texts,
  tool: Texts,
  match: Text,
  rule: Text,
  refused: Switch,
  undecided: Switch,
  ran: Switch,
  failed: Switch,
  rejected: Switch,
};

export const queryFlags = {
  run: listFlag("run", "COMMAND", "Only calls that run this, however it is spelled ('git push --force')"),
  reads: listFlag("reads", "GLOB", "Only calls that read such a path"),
  writes: listFlag("writes", "GLOB", "Only calls that write, move or delete such a path"),
  deletes: listFlag("deletes", "GLOB", "Only calls that delete such a path"),
  host: listFlag("host", "GLOB", "Only calls that contact such a host"),
  tool: listFlag("tool", "GLOB", "Only calls of this tool (such as 'mcp__*')"),
  match: textFlag("match", "YAML", "Only calls that fit this pattern, written as in a rule"),
  rule: textFlag("rule", "ID", "Only what this rule fires on; also a rule or pack of the library"),
  refused: switchFlag("refused", "Only what a rule in force fires on, or fired on then"),
  undecided: switchFlag("undecided", "Only calls that a rule in force cannot judge"),
  ran: switchFlag("ran", "Only calls that ran and did not fail"),
  failed: switchFlag("failed", "Only calls that failed"),
  rejected: switchFlag("rejected", "Only calls that you or the agent's permissions turned down"),
};
