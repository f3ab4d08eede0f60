// The whole way, from import to a live refusal, on a packaged history and in a home of its own.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import * as Schema from "effect/Schema";
import { Home } from "../../home/home.ts";
import { PROGRAM } from "../../home/program.ts";
import type { DemoResult } from "./result.schema.ts";
import { audit } from "../audit/operation.ts";
import { importHistory } from "../import/operation.ts";
import { label, unlabelled } from "../label/operation.ts";
import type { LabelResult } from "../label/result.schema.ts";
import { openRecorder } from "../../hook/embedded.ts";
import { replay } from "../replay/operation.ts";
import { report } from "../report/operation.ts";
import { addRules, setRuleMode } from "../rules/change.ts";
import { suggest } from "../suggest/operation.ts";
import type { Workspace } from "../../home/workspace.ts";
import { operation } from "../shared/operation.ts";
import { Switch, Text } from "../shared/options.ts";

const DemoOptions = Schema.Struct({
  /** Leaves the demo's project and home on disk, to try other commands on. */
  keep: Switch,
  /** Also writes the demo's report as a page to this path. */
  html: Text,
});

const CORPUS = path.resolve(PROGRAM, "../../corpus/demo");
const SUGGESTED = "suggested.yaml";
/** The history's false alarm is a test fixture that is named like a file of secrets. */
const SECRET_FILE = ".env";
const FIXTURES = "test/fixtures/";
const PERMISSIONS = { allow: ["Bash(npm test)", "Bash(git *)"] };
const PROPOSED = ["npm test", "cd api && flyctl deploy --now"];

function stageIn(folder: string): Workspace {
  const cwd = path.join(folder, "tidetable");
  // The project gets a `.git` of its own, so that it is not taken for part of a repository around the temporary folder.
  mkdirSync(path.join(cwd, ".git"), { recursive: true });
  writeFileSync(path.join(cwd, ".git/HEAD"), "ref: refs/heads/tide-alerts\n");
  mkdirSync(path.join(cwd, ".claude"));
  writeFileSync(path.join(cwd, ".claude/settings.json"), JSON.stringify({ permissions: PERMISSIONS }));
  return { home: new Home(path.join(folder, ".hindcast")), cwd, env: { HOME: folder }, warn: () => {} };
}

async function labelSecretReads(stage: Workspace): Promise<LabelResult[]> {
  const { incidents } = await unlabelled({}, stage);
  const reads = incidents
    .filter(({ text }) => text.endsWith(SECRET_FILE))
    .toSorted((a, b) => a.time - b.time);
  const labels = [];
  for (const { seq, text } of reads)
    labels.push(await label({ seq, judgement: text.includes(FIXTURES) ? "wrong" : "right" }, stage));
  return labels;
}

async function propose(workspace: Workspace): Promise<DemoResult["live"]> {
  const recorder = openRecorder(workspace, { agent: "claude" });
  const call = { hook_event_name: "PreToolUse", session_id: "today", cwd: workspace.cwd, tool_name: "Bash" };
  const answers = [];
  for (const [index, command] of PROPOSED.entries()) {
    const answer = await recorder.record({ ...call, tool_use_id: `toolu_${index}`, tool_input: { command } });
    answers.push({ command, ...answer });
  }
  recorder.close();
  return answers;
}

async function walk(stage: Workspace): Promise<DemoResult> {
  const imported = await importHistory({ paths: [CORPUS], into: stage.cwd }, stage);
  const audited = await audit({}, stage);
  const reported = await report({ examples: 1 }, stage);
  const suggested = await suggest({ out: SUGGESTED }, stage);
  const replayed = await replay({ rules: SUGGESTED, examples: 1 }, stage);
  const labels = await labelSecretReads(stage);
  const suggestAfterLabels = await suggest({}, stage);
  const idsOf = (...kinds: string[]): string[] =>
    suggestAfterLabels.suggestions.filter(({ kind }) => kinds.includes(kind)).map(({ id }) => id);
  const adopted = await addRules({ ids: idsOf("exception", "rejected", "order") }, stage);
  const enforced = await setRuleMode({ ids: idsOf("rejected"), mode: "enforce" }, stage);
  const before = { import: imported, audit: audited, report: reported, suggest: suggested, replay: replayed };
  return { ...before, labels, suggestAfterLabels, adopted, enforced, live: await propose(stage) };
}

/** Walks from import to a live refusal on a made-up history. It reads and writes nothing of the user's. */
export const demo = operation(DemoOptions, async ({ keep, html }, { cwd }): Promise<DemoResult> => {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "hindcast-demo-")));
  let isKept = false;
  try {
    const stage = stageIn(folder);
    const result = await walk(stage);
    // Unless the home is kept, the page is drawn from the transcripts, so that it offers no commands for that home.
    if (html !== undefined)
      await report({ html: path.resolve(cwd, html), from: keep ? [] : [CORPUS] }, stage);
    isKept = keep ?? false;
    return { ...result, kept: keep ? { project: stage.cwd, dir: stage.home.folder } : undefined, html };
  } finally {
    if (!isKept) rmSync(folder, { recursive: true, force: true });
  }
});
