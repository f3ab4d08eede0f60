// Kills hindcast at seeded moments of its work, and checks after each kill that no answered event is lost.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { claudeSession } from "../support/claude.js";
import { withDatabase } from "../support/log.js";
import { launch, seededRandom, until } from "../support/processes.js";
import { forgetLastStart, launcherIn, residentOf } from "../support/resident.js";

const PROGRAM = path.resolve(import.meta.dirname, "../../dist/hindcast.js");
const RULES = { rules: [{ id: "few", match: { run: "make" }, limit: { calls: 5 }, mode: "enforce" }] };
const CALLS_PER_TRANSCRIPT = 300;

function transcript(cwd, session) {
  const record = (type, content) =>
    JSON.stringify({
      type,
      sessionId: session,
      cwd,
      timestamp: "2026-05-01T10:00:00Z",
      message: { role: type, content },
    });
  const lines = Array.from({ length: CALLS_PER_TRANSCRIPT }, (_, index) => [
    record("assistant", [
      {
        type: "tool_use",
        id: `toolu_${session}_${index}`,
        name: "Bash",
        input: { command: `echo ${index}` },
      },
    ]),
    record("user", [{ type: "tool_result", tool_use_id: `toolu_${session}_${index}`, content: "done" }]),
  ]);
  return `${lines.flat().join("\n")}\n`;
}

class Trial {
  answered = new Map();
  kills = {};
  #durations = new Map();
  #round = 0;

  constructor({ app, dir, env }, seed) {
    Object.assign(this, { app, dir, env, random: seededRandom(seed) });
  }

  start(args, input) {
    return launch(process.execPath, [PROGRAM, ...args], { cwd: this.app, env: this.env, input });
  }

  async json(...args) {
    const { stdout, stderr } = await this.start([...args, "--json"]).done;
    assert.ok(stdout, `${args[0]} printed no result: ${stderr}`);
    return JSON.parse(stdout);
  }

  calls(count) {
    const agent = claudeSession(this.app, `round-${this.#round}`);
    return Array.from({ length: count }, () => agent.shell("make"));
  }

  /** The first run of each kind goes to its end, to learn how long one takes. Node's start is spared. */
  async killed(name, args, input) {
    const started = performance.now();
    const { child, done } = this.start(args, input);
    const duration = this.#durations.get(name);
    const timer =
      duration && setTimeout(() => child.kill("SIGKILL"), duration * (0.35 + 0.65 * this.random()));
    const result = await done;
    clearTimeout(timer);
    if (result.signal) this.kills[name] = (this.kills[name] ?? 0) + 1;
    else this.#durations.set(name, performance.now() - started);
    return result;
  }

  async hook() {
    const [call] = this.calls(1);
    const { signal, stdout } = await this.killed("hook", ["hook"], JSON.stringify(call.before));
    if (!signal || stdout) this.answered.set(call.id, stdout ? "deny" : "pass");
  }

  async serve() {
    const calls = this.calls(40);
    const { stdout } = await this.killed(
      "serve",
      ["serve"],
      calls.map((call) => `${JSON.stringify(call.before)}\n`).join(""),
    );
    stdout
      .split("\n")
      .slice(0, -1)
      .forEach((line, index) => this.answered.set(calls[index].id, JSON.parse(line).answer));
  }

  async import() {
    const file = path.join(this.app, "..", `imported-${this.#round}.jsonl`);
    const session = `imported-${this.#round}`;
    fs.writeFileSync(file, transcript(this.app, session));
    await this.killed("import", ["import", file]);
    await this.json("import", file);
    const kinds = this.query(
      "SELECT kind FROM events WHERE session = ? AND kind IN ('call', 'result')",
      session,
    );
    assert.equal(
      kinds.length,
      2 * CALLS_PER_TRANSCRIPT,
      "a second import completes the first, and doubles nothing",
    );
    fs.rmSync(file);
  }

  async erase() {
    const [last] = this.query(
      "SELECT seq FROM events JOIN bodies USING (seq) WHERE kind = 'call' ORDER BY seq DESC LIMIT 1",
    );
    if (last) await this.killed("erase", ["erase", String(last.seq)]);
  }

  /** Every call through the launcher is answered, whenever the resident dies. */
  async resident() {
    const ask = async (call) => {
      const { stdout, status } = await launch(launcherIn(this.dir), ["--agent", "claude"], {
        cwd: this.app,
        env: this.env,
        input: JSON.stringify(call.before),
      }).done;
      assert.equal(status, 0);
      this.answered.set(call.id, stdout ? "deny" : "pass");
    };
    const [first, second, ...rest] = this.calls(8);
    const dead = residentOf(this.dir)?.pid;
    forgetLastStart(this.dir);
    await ask(first);
    const { pid } = await until(
      () => residentOf(this.dir)?.pid !== dead && residentOf(this.dir),
      "a resident listens",
    );
    await ask(second);
    // A restart in the midst of the round would leave a resident that the next round does not expect.
    const holdBackRestart = () =>
      fs.utimesSync(path.join(this.dir, "resident/last-start"), new Date(), new Date());
    holdBackRestart();
    const holding = setInterval(holdBackRestart, 200);
    const killing = sleep(this.random() * 25).then(() => process.kill(pid, "SIGKILL"));
    await Promise.all([killing, ...rest.map(ask)]).finally(() => clearInterval(holding));
    fs.rmSync(path.join(this.dir, "resident/address"), { force: true });
    this.kills.resident = (this.kills.resident ?? 0) + 1;
  }

  query(sql, ...values) {
    const [project] = fs.readdirSync(path.join(this.dir, "projects"));
    return withDatabase(path.join(this.dir, "projects", project, "log.db"), (log) =>
      log.prepare(sql).all(...values),
    );
  }

  checkAnswered() {
    const rows = this.query(
      "SELECT call_id, given ->> 'answer' AS answer FROM events WHERE kind = 'call' AND source = 'live'",
    );
    const stored = new Map(rows.map((row) => [row.call_id, row.answer]));
    assert.equal(stored.size, rows.length, "no call is recorded twice");
    for (const [id, answer] of this.answered)
      assert.equal(stored.get(id), answer, `the log holds the answer to ${id}`);
  }

  async play(kills) {
    const rounds = ["serve", "hook", "import", "erase", "resident", "hook"];
    const total = () => Object.values(this.kills).reduce((sum, count) => sum + count, 0);
    for (; total() < kills; this.#round++) {
      await this[rounds[this.#round % rounds.length]]();
      this.checkAnswered();
    }
    return total();
  }
}

export async function killRounds(box, { kills, seed }) {
  const trial = new Trial(box, seed);
  fs.writeFileSync(path.join(box.app, "hindcast.yaml"), JSON.stringify(RULES));
  await trial.json("connect", "claude", "--write");
  const total = await trial.play(kills);
  const { ok, different } = await trial.json("verify");
  assert.deepEqual({ ok, different }, { ok: true, different: 0 });
  const [{ calls }] = trial.query("SELECT count(*) AS calls FROM events WHERE kind = 'call'");
  assert.equal((await trial.json("replay")).calls, calls, "the projections agree with the log");
  return { kills: total, byKind: trial.kills, answered: trial.answered.size };
}
