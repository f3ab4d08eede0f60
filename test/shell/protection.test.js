import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";

const rules = { use: [{ id: "no-force-push", mode: "enforce" }] };

function answersTo(box, commands, ...flags) {
  const session = claudeSession(box.app);
  const payloads = commands.map((command) => session.shell(command).before);
  return box.serve(payloads, ...flags).map(({ answer }) => answer);
}

test("a moved home is protected, live and in replay", () => {
  const box = sandbox({ rules });
  const dir = path.join(box.home, "state [1]");
  const commands = [`echo off > '${dir}/mode'`, `rm -r '${dir}'`, `cat '${dir}/mode'`, "echo a > ~/state"];
  expect(answersTo(box, commands, "--dir", dir)).toEqual(["ask", "ask", "pass", "pass"]);
  expect(box.json("replay", "--dir", dir).refused).toBe(2);
  expect(box.json("verify", "--dir", dir).ok).toBe(true);
});

test("a home that holds the project leaves the project's files free", () => {
  const box = sandbox({ rules });
  expect(answersTo(box, ["echo a > a.txt", "echo off > ~/mode"], "--dir", box.home)).toEqual(["pass", "ask"]);
});

test("agents' files are protected where connect found them", () => {
  const box = sandbox({ rules });
  const env = { CODEX_HOME: path.join(box.home, "work/codex") };
  fs.mkdirSync(path.join(box.home, ".claude"));
  fs.symlinkSync(box.write("../dotfiles/claude.json", {}), path.join(box.home, ".claude/settings.json"));
  expect(box.run(["connect", "codex", "claude", "--write"], { env }).status).toBe(0);
  const files = [
    "work/codex/hooks.json",
    "work/codex/config.toml",
    "dotfiles/claude.json",
    "work/codex/a.md",
  ];
  const commands = files.map((file) => `echo > ~/${file}`);
  expect(answersTo(box, commands)).toEqual(["ask", "ask", "ask", "pass"]);
  expect(box.json("verify").ok).toBe(true);
});
