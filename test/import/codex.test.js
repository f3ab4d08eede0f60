import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { callsIn, codexRollout, importAll, ofKind } from "./transcripts.js";

const UNKNOWN = "\u0001";

test("reads how a call ended from each kind of output", () => {
  const box = sandbox();
  const t = codexRollout(box.app);
  const { result, events } = importAll(box, {
    a: [
      t.meta,
      t.answered(
        "exec_command",
        { cmd: "quoting" },
        t.status("Process exited with code 0", "Exit code: 1\nrejected by user"),
      ),
      t.answered("shell_command", { command: "text" }, "Exit code: 2\nWall time: 0 seconds\nOutput:\n"),
      t.answered("shell", { command: ["ls"] }, JSON.stringify({ output: "", metadata: { exit_code: 1 } })),
      t.answered("exec_command", { cmd: "plain" }, "exec command rejected by user"),
      t.answered(
        "exec_command",
        { cmd: "wrapped" },
        'exec_command failed for `x`: CreateProcess { message: "Rejected(\\"rejected by user\\")" }',
      ),
      t.answered("exec_command", { cmd: "hook" }, "Command blocked by PreToolUse hook: no"),
      t.answered("exec_command", { cmd: "aborted" }, "aborted by user after 1.0s"),
      t.answered("apply_patch", "*** Begin Patch", "apply_patch verification failed: no"),
    ],
  });
  expect(
    callsIn(events)
      .map(([, outcome]) => outcome)
      .join(" "),
  ).toBe("ok failed failed rejected rejected denied failed failed");
  expect(result.rejected).toBe(2);
});

test("an exit code that arrives on a later poll, or a later import, goes to the command", () => {
  const box = sandbox();
  const t = codexRollout(box.app);
  const running = t.status("Process running with session ID 7");
  const started = [
    t.meta,
    t.answered("exec_command", { cmd: "npm test" }, running),
    t.answered("write_stdin", { session_id: 7, chars: "" }, running),
  ];
  const exit = t.answered("write_stdin", { session_id: 7 }, t.status("Process exited with code 1"));
  expect(callsIn(importAll(sandbox(), { a: [started, exit] }).events)).toEqual([["npm test", "failed"]]);
  importAll(box, { a: started });
  expect(callsIn(importAll(box, { a: [started, exit] }).events)).toEqual([["npm test", "unknown", "failed"]]);
});

test("takes the calls out of scripts without running them", () => {
  const box = sandbox();
  const t = codexRollout(box.app);
  const mark = path.join(box.home, "ran");
  const scripts = [
    `require("fs").writeFileSync(${JSON.stringify(mark)}, ""); text("tools.exec_command({cmd: 'quoted'})");`,
    'const dir = "api"; await tools.exec_command({ cmd: `rm -r ${dir}/` + "build" });',
    'await Promise.all([["a", 1], ["b", 2]].map(async ([name, n]) => tools.exec_command({ cmd: [name, n].join(" ") })));',
    'for (const cmd of ["c", "d"]) await run(cmd); function run(cmd) { return tools.exec_command({ cmd }); }',
    'const r = load("x"); await tools.exec_command({ cmd: `git push ${r.output}` });',
    'let target = "safe"; if (load("x")) target = "/"; await tools.exec_command({ cmd: `rm ${target}` });',
    "for (let i = 0; i < 3; i++) await tools.exec_command({ cmd: `seq ${i}` });",
    "await tools.exec_command(load('arguments'));",
    "const again = (s) => again(s + s); again('x'); await tools.exec_command({ cmd: 'after' });",
    "await tools.exec_command({ cmd: ",
  ];
  const { events } = importAll(box, { a: [t.meta, scripts.map((source) => t.script(source))] });
  expect(callsIn(events).map(([command]) => command)).toEqual([
    "rm -r api/build",
    "a 1",
    "b 2",
    "c",
    "d",
    `git push ${UNKNOWN}`,
    `rm ${UNKNOWN}`,
    `seq ${UNKNOWN}`,
    UNKNOWN,
    "after",
    "exec",
  ]);
  expect(fs.existsSync(mark)).toBe(false);
});

test("a completed script says nothing of its command, unless it printed the result", () => {
  const box = sandbox();
  const t = codexRollout(box.app);
  const run = (cmd) => `text(await tools.exec_command({ cmd: "${cmd}" }))`;
  const printed = (fields) => JSON.stringify({ chunk_id: "1", wall_time_seconds: 0.5, ...fields });
  const { events } = importAll(box, {
    a: [
      t.meta,
      t.script(run("silent"), "fine"),
      t.script(run("printed"), printed({ exit_code: 2 })),
      t.script(run("polled"), printed({ session_id: 9 })),
      t.script("text(await tools.write_stdin({ session_id: 9, chars: '' }))", "", "running with cell ID 4"),
      t.answered(
        "wait",
        { cell_id: "4" },
        `Script completed\nWall time 1 seconds\nOutput:\n${printed({ exit_code: 0 })}`,
      ),
    ],
  });
  expect(callsIn(events)).toEqual([
    ["silent", "unknown"],
    ["printed", "failed"],
    ["polled", "ok"],
  ]);
});

test("the rollout's own records say what a script computed and which branch it took", () => {
  const box = sandbox();
  const t = codexRollout(box.app);
  const script = t.call(
    "exec",
    'if (load("a")) await tools.exec_command({ cmd: "never" }); await tools.exec_command({ cmd: load("b") });',
  );
  const item = {
    type: "CommandExecution",
    id: "exec-1",
    command: ["/bin/bash", "-lc", "git push -f"],
    exit_code: 0,
  };
  const { events } = importAll(box, {
    a: [
      t.meta,
      script.made,
      t.event("item_completed", { item }),
      script.output("Script completed\nWall time 0 seconds\nOutput:\n"),
    ],
  });
  expect(callsIn(events)).toEqual([[item.command, "ok"]]);
});

test("a forked subagent adds only its own calls and tokens, to its parent's session", () => {
  const box = sandbox();
  const parent = codexRollout(box.app, "t1", { git: { branch: "main" } });
  const source = { subagent: { thread_spawn: { parent_thread_id: "t1" } } };
  const child = codexRollout(box.app, "t3", { minute: 5, source, forked_from_id: "t1" });
  const history = [
    parent.meta,
    parent.event("task_started", { turn_id: "t2" }),
    parent.event("user_message", { message: "Go." }),
    parent.ran("shared"),
    parent.tokens(10, 9),
    parent.tokens(10, 9),
  ].flat();
  const copied = history.map((record) => ({ ...record, timestamp: child.meta.timestamp }));
  const { events } = importAll(box, {
    "b-parent": [history, parent.event("task_complete")],
    "a-child": [
      [child.meta, copied, child.event("task_started", { turn_id: "t4" })],
      [
        child.event("user_message", { message: "Your task." }),
        child.ran("own"),
        child.tokens(30, 19),
        child.event("task_complete"),
      ],
    ],
  });
  const calls = ofKind(events, "call");
  expect(calls.map(({ session, subagent, facts }) => [session, subagent, facts.branch])).toEqual([
    ["t1", undefined, "main"],
    ["t1", "t3", undefined],
  ]);
  expect(ofKind(events, "tokens").map(({ facts }) => facts.tokens.input)).toEqual([9, 19]);
  expect(["prompt", "turn-end"].map((kind) => ofKind(events, kind).length)).toEqual([1, 1]);
});

test("the branch of the session's start is not taken for that of later calls", () => {
  const box = sandbox();
  const t = codexRollout(box.app, "t1", { git: { branch: "main" } });
  const elsewhere = t.answered("exec_command", { cmd: "ls", workdir: "/other" }, "");
  const commands = [
    "git checkout main -- a.js",
    "git switch -c fix/a && ls",
    'git checkout "$B"',
    "git push",
  ];
  const { events } = importAll(box, { a: [t.meta, elsewhere, commands.map((command) => t.ran(command))] });
  expect(ofKind(events, "call").map(({ facts }) => facts.branch)).toEqual([
    undefined,
    "main",
    "main",
    "fix/a",
    undefined,
  ]);
});
