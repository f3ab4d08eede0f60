// However a history reaches the log, the verdicts and the figures are those of one pass over it.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { createHindcast } from "../../dist/index.mjs";
import { claudeTranscript, linesOf } from "../import/transcripts.js";
import { claudeSession } from "../support/claude.js";
import { seededRandom } from "../support/processes.js";
import { sandbox } from "../support/sandbox.js";

const SEEDS = Number(process.env.HINDCAST_SEEDS ?? 6);
const RULES = {
  rules: [
    { id: "no-deploy", match: { run: "make deploy" } },
    { id: "tested", match: { run: "git push" }, requires: { run: "npm test", since: { writes: "src/**" } } },
    { id: "quiet", match: { host: "*" }, after: { reads: ".env" } },
    { id: "few-a-turn", match: { run: "make" }, limit: { calls: 2, scope: "turn" } },
    { id: "few-in-all", match: { run: "git push" }, limit: { calls: 3, scope: "project" } },
    {
      id: "built",
      match: { run: "make deploy" },
      requires: { run: "make build", ok: true, scope: "project" },
    },
    { id: "once", match: { run: "curl" }, action: "warn" },
    { id: "asked", match: { run: "make" }, after: { prompt: "*careful*", scope: "turn" } },
    { id: "finished", finally: { run: "npm test", since: { writes: "src/**" } } },
  ],
};
const LINES = "npm test,git push,touch src/a.ts,cat .env,curl example.com,make build,make deploy,ls".split(
  ",",
);
const WAYS = ["warm", "cold", "no cache", "imported", "live, then imported", "imported just ahead"];

/** The moves of two sessions that take turns at random. */
function randomHistory(random, seed) {
  const below = (count) => Math.floor(random() * count);
  const sessions = ["a", "b"].map((name) => {
    const session = `${name}${seed}`;
    return [0, 1, 2].flatMap((turn) => [
      { session, kind: "prompt", text: `Task ${turn} of ${name}${below(3) ? "" : ", and be careful"}.` },
      ...Array.from({ length: 1 + below(5) }, (_, index) => {
        const id = `toolu_${session}_${turn}_${index}_0123456789`;
        const call = { session, id, line: LINES[below(LINES.length)], isOk: below(4) > 0 };
        return [
          { ...call, kind: "call" },
          { ...call, kind: "result" },
        ];
      }).flat(),
      { session, kind: "end" },
    ]);
  });
  const moves = [];
  while (sessions.some((left) => left.length > 0)) moves.push(...sessions[below(2)].splice(0, 1 + below(4)));
  return moves;
}

/** Plays moves to the hook and into transcripts, in a home of its own. */
function stage() {
  const box = sandbox({ rules: RULES });
  const hindcast = createHindcast({ cwd: box.app, env: box.env });
  const transcriptOf = (session) => path.join(box.home, `.claude/projects/app/${session}.jsonl`);
  fs.mkdirSync(path.dirname(transcriptOf("")), { recursive: true });
  let recorder = hindcast.openRecorder();

  function payloadOf({ session, kind, text, id, line, isOk }) {
    const agent = claudeSession(box.app, session);
    const call = agent.shell(line);
    const payloads = {
      prompt: agent.prompt(text),
      call: call.before,
      result: isOk ? call.ok() : call.failed(),
    };
    return { ...(payloads[kind] ?? agent.stop()), tool_use_id: id, transcript_path: transcriptOf(session) };
  }

  function recordOf({ session, kind, text, id, line, isOk }) {
    const agent = claudeTranscript(box.app, session, { timestamp: new Date().toISOString() });
    const call = agent.shell(line, id);
    const records = {
      prompt: agent.user(text),
      call: call.made,
      result: isOk ? call.ok() : call.error("Exit code 1"),
    };
    return records[kind] ?? agent.answer();
  }

  return {
    hindcast,
    write: (move) => fs.appendFileSync(transcriptOf(move.session), linesOf([recordOf(move)])),
    hook: async (move) => (await recorder.record(payloadOf(move))).fired,
    restart() {
      recorder.close();
      recorder = hindcast.openRecorder();
    },
    deleteCache: () =>
      box.projectFolders().forEach((folder) => fs.rmSync(`${folder}/cache.db`, { force: true })),
    async figures() {
      await hindcast.importHistory();
      recorder.close();
      const { calls, sessions, refused, sentBack, rules, tokens } = await hindcast.report();
      const { different, unverifiable } = await hindcast.verify();
      const byRule = rules.map((rule) => [rule.id, rule.refused, rule.undecided]);
      return { calls, sessions, refused, sentBack, byRule, tokens, different, unverifiable };
    },
  };
}

test.each(Array.from({ length: SEEDS }, (_, seed) => seed + 1))(
  "a random history, cut at random: seed %i",
  async (seed) => {
    const random = seededRandom(seed * 7919);
    const moves = randomHistory(random, seed);
    const whole = stage();
    const expected = [];
    for (const move of moves) {
      whole.write(move);
      expected.push(await whole.hook(move));
    }

    const cut = stage();
    const unheard = new Set();
    const inHeardTurn = new Set();
    let way;
    for (const [index, move] of moves.entries()) {
      if (!way || random() < 0.25) {
        if (way?.endsWith("imported")) await cut.hindcast.importHistory();
        way = WAYS[Math.floor(random() * WAYS.length)];
        if (way === "no cache") cut.deleteCache();
      }
      // Steps of two sessions within one millisecond have no order that a transcript could tell.
      await sleep(2);
      cut.write(move);
      // A hook that was not there for a call does not hear of its result, nor of the end of a turn that it missed.
      if (move.kind === "prompt") inHeardTurn.delete(move.session);
      if (
        way === "imported" ||
        unheard.has(move.id) ||
        (move.kind === "end" && !inHeardTurn.has(move.session))
      ) {
        if (move.kind === "call") unheard.add(move.id);
        if (way !== "imported") await cut.hindcast.importHistory();
        continue;
      }
      if (way === "imported just ahead" && move.kind === "call") await cut.hindcast.importHistory();
      inHeardTurn.add(move.session);
      if (way === "cold") cut.restart();
      expect(await cut.hook(move), `move ${index}, ${way}: ${JSON.stringify(move)}`).toEqual(expected[index]);
    }
    const figures = await whole.figures();
    expect(figures).toMatchObject({
      calls: moves.filter(({ kind }) => kind === "call").length,
      different: 0,
    });
    expect(await cut.figures()).toEqual(figures);
  },
);
