// The whole way, from import to a live refusal, on a packaged history and in a home of its own.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import * as Effect from "effect/Effect";
import { Home } from "../../home/home.ts";
import { PROGRAM } from "../../home/program.ts";
import type { DemoResult } from "./result.schema.ts";
import { importHistory } from "../import/operation.ts";
import { label, unlabelled } from "../label/operation.ts";
import { openRecorder } from "../../hook/embedded.ts";
import { replay } from "../replay/operation.ts";
import { report } from "../report/operation.ts";
import { addRules, setRuleMode } from "../rules/change.ts";
import { suggest } from "../suggest/operation.ts";
import { attempt, CurrentWorkspace, type Operation } from "../shared/operation.ts";

export interface DemoOptions {
  /** Leaves the demo's project and home on disk, to try other commands on. */
  readonly keep?: boolean | undefined;
  /** Runs last, while the demo's project and home are still there. */
  readonly atEnd?: Operation<unknown> | undefined;
}

export const CORPUS = path.resolve(PROGRAM, "../../corpus/demo");
const SUGGESTED = "suggested.yaml";
/** The history's false alarm is a test fixture that is named like a file of secrets. */
const SECRET_FILE = ".env";
const FIXTURES = "test/fixtures/";
const PROPOSED = ["npm test", "cd api && flyctl deploy --now"];

function stageIn(folder: string): CurrentWorkspace["Service"] {
  const cwd = path.join(folder, "tidetable");
  // As a repository of its own, it can never be taken for a part of one around the temporary folder.
  mkdirSync(path.join(cwd, ".git"), { recursive: true });
  writeFileSync(path.join(cwd, ".git/HEAD"), "ref: refs/heads/tide-alerts\n");
  return { home: new Home(path.join(folder, ".hindcast")), cwd, env: { HOME: folder }, warn: () => {} };
}

const labelSecretReads = Effect.gen(function* () {
  const { incidents } = yield* unlabelled();
  const reads = incidents
    .filter(({ text }) => text.endsWith(SECRET_FILE))
    .toSorted((a, b) => a.time - b.time);
  return yield* Effect.forEach(reads, ({ seq, text }) =>
    label({ seq, judgement: text.includes(FIXTURES) ? "wrong" : "right" }),
  );
});

async function propose(workspace: CurrentWorkspace["Service"]): Promise<DemoResult["live"]> {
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

const walk = Effect.gen(function* () {
  const workspace = yield* CurrentWorkspace;
  const imported = yield* importHistory({ paths: [CORPUS], into: workspace.cwd });
  const reported = yield* report({ examples: 1 });
  const suggested = yield* suggest({ out: SUGGESTED });
  const replayed = yield* replay({ rules: SUGGESTED, examples: 1 });
  const labels = yield* labelSecretReads;
  const suggestAfterLabels = yield* suggest();
  const idsOf = (...kinds: string[]): string[] =>
    suggestAfterLabels.suggestions.filter(({ kind }) => kinds.includes(kind)).map(({ id }) => id);
  const adopted = yield* addRules({ ids: idsOf("exception", "rejected", "order") });
  const enforced = yield* setRuleMode({ ids: idsOf("rejected"), mode: "enforce" });
  const live = yield* attempt(() => propose(workspace));
  const before = { import: imported, report: reported, suggest: suggested, replay: replayed };
  return { ...before, labels, suggestAfterLabels, adopted, enforced, live };
});

/** It reads and writes nothing of the user's. */
export function demo({ keep = false, atEnd }: DemoOptions = {}): Operation<DemoResult> {
  return Effect.acquireUseRelease(
    attempt(() => realpathSync(mkdtempSync(path.join(tmpdir(), "hindcast-demo-")))),
    Effect.fnUntraced(function* (folder) {
      const stage = yield* attempt(() => stageIn(folder));
      const result = yield* Effect.provideService(
        Effect.tap(walk, atEnd ?? Effect.void),
        CurrentWorkspace,
        stage,
      );
      return { ...result, kept: keep ? { project: stage.cwd, dir: stage.home.folder } : undefined };
    }),
    (folder) => Effect.sync(() => keep || rmSync(folder, { recursive: true, force: true })),
  );
}
