// A limit on tokens fires under Claude Code, whose hooks report none, and says where it cannot.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeTranscript, linesOf } from "../import/transcripts.js";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";
import { answersTo, enforced } from "./support.js";

const budget = (limit) => ({ rules: [enforced({ id: "budget", match: { tool: "*" }, limit })] });

function session(box) {
  const main = path.join(box.home, ".claude/projects/app/s1.jsonl");
  const agent = claudeSession(box.app);
  const send = (payload) => answersTo(box, [{ ...payload, transcript_path: main }])[0];
  function spend(id, output, { file = main, ...fields } = {}) {
    const writer = claudeTranscript(box.app, "s1", { timestamp: new Date().toISOString(), ...fields });
    const usage = { input_tokens: 0, output_tokens: output, cache_read_input_tokens: 5000 };
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.appendFileSync(file, linesOf([writer.response([], { id: `msg_${id.repeat(24)}`, usage })]));
  }
  return {
    main,
    spend,
    prompt: () => send(agent.prompt("Go.")),
    ls: (more) => send({ ...agent.shell("ls").before, ...more }),
  };
}

test("each response counts once, whether the hook or import reads it first, and however its lines arrive", () => {
  const box = sandbox({ rules: budget({ tokens: 100 }) });
  const { main, spend, ls } = session(box);
  expect(ls()).toBe("pass");
  spend("a", 10);
  spend("f", 500, { sessionId: "the one that this was forked from" });
  expect(ls()).toBe("pass");
  spend("a", 40);
  spend("b", 30);
  box.run(["import"]);
  spend("c", 29);
  expect(ls()).toBe("pass");
  spend("d", 1, {
    file: main.replace(".jsonl", "/subagents/agent-x.jsonl"),
    isSidechain: true,
    agentId: "x",
  });
  expect(ls({ agent_id: "x" })).toBe("deny");
  box.run(["import"]);
  expect(box.json("report", "--session", "s1").tokens.output).toBe(100);
  expect(box.json("verify")).toMatchObject({ reproduced: 4, different: 0 });
});

test("a limit for each turn that is added in mid-session does not count the earlier turns", () => {
  const box = sandbox();
  const { spend, prompt, ls } = session(box);
  prompt();
  spend("a", 500);
  prompt();
  box.write("hindcast.yaml", budget({ tokens: 100, scope: "turn" }));
  spend("b", 60);
  expect(ls()).toBe("pass");
  spend("c", 60);
  expect(ls()).toBe("deny");
  expect(box.json("replay").refused).toBe(1);
});

test("where it is shown as enforced, the agents under which it cannot be are named", () => {
  const box = sandbox({ rules: budget({ tokens: 100 }) });
  const caveat = /token limit of budget does not block under\s+Factory Droid/;
  for (const args of [
    ["rules", "enforce", "budget"],
    ["rules", "list"],
    ["mode", "enforce"],
  ])
    expect(box.run(args).stderr).toMatch(caveat);
  box.run(["connect", "claude", "droid", "--write", "--hooks-only"]);
  const notesOf = (agent) =>
    box
      .json("status", agent)
      .connections.flatMap(({ notes }) => notes)
      .join();
  expect([caveat.test(notesOf("droid")), /token/.test(notesOf("claude"))]).toEqual([true, false]);
});
