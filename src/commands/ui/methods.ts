// All that the workbench can ask. Each method is an operation of the command line, or is put together from their parts.
import * as Schema from "effect/Schema";
import { JUDGEMENTS } from "../../event/vocabulary.ts";
import { findProject, identify } from "../../home/projects.ts";
import { secretTitle } from "../../redact/found.ts";
import { uniqueName } from "../../replay/subjects.ts";
import { projectsWithRecords } from "../../store/projects.ts";
import { AGENTS } from "../../agents/list.ts";
import { approve } from "../approve/operation.ts";
import { audit } from "../audit/operation.ts";
import { find } from "../find/operation.ts";
import { label } from "../label/operation.ts";
import { pause } from "../pause/operation.ts";
import { review } from "../review/operation.ts";
import { operation } from "../shared/operation.ts";
import { Count, projectOptions, storedSelectionOptions, Text } from "../shared/options.ts";
import { queryOptions } from "../shared/query.ts";
import { suggest } from "../suggest/operation.ts";
import { call, CallOptions, session } from "./calls.ts";
import { doubts, tryDraft } from "./draft.ts";
import { editDraft, vocabulary } from "./edits.ts";
import { live } from "./live.ts";
import { readRuleFile, saveRuleFile } from "./rule-file.ts";

const NoOptions = Schema.Struct({});
const ListOptions = Schema.Struct({ ...storedSelectionOptions, last: Count });

/** The projects that have a history, by the names that the other methods take. */
const overview = operation(NoOptions, (_, { home, cwd }) => {
  const projects = projectsWithRecords(home);
  const hereId = findProject(home, identify(cwd))?.id;
  const here = projects.find(({ id }) => id === hereId);
  return {
    projects: projects.map((project) => uniqueName(project, projects)).sort(),
    here: here && uniqueName(here, projects),
    agents: AGENTS.map(({ key }) => key),
  };
});

// Options that name a file to read or to write, such as `from` and `out`, are not passed on.
export const METHODS = {
  overview,
  vocabulary,
  readRuleFile,
  saveRuleFile,
  tryDraft,
  doubts,
  editDraft,
  call,
  session,
  live,
  approve,
  pause,
  label: operation(
    Schema.Struct({ ...CallOptions.fields, judgement: Schema.Literals(JUDGEMENTS) }),
    ({ draft, ...options }, workspace) =>
      label({ ...options, rules: draft?.path }, { ...workspace, unsaved: draft }),
  ),
  find: operation(Schema.Struct({ ...ListOptions.fields, ...queryOptions, text: Text }), find),
  sessions: operation(ListOptions, (options, workspace) => review({ ...options, sessions: true }, workspace)),
  suggest: operation(Schema.Struct(projectOptions), (options, workspace) =>
    suggest({ ...options, all: true }, workspace),
  ),
  audit: operation(NoOptions, async (_, workspace) => {
    const result = await audit({}, workspace);
    return {
      ...result,
      secrets: result.secrets.map((secret) => ({ ...secret, title: secretTitle(secret) })),
    };
  }),
};

export type MethodName = keyof typeof METHODS;
export type MethodOptions<Name extends MethodName> = Parameters<(typeof METHODS)[Name]>[0];
export type MethodResult<Name extends MethodName> = Awaited<ReturnType<(typeof METHODS)[Name]>>;
