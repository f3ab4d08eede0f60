import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { claudeSession } from "../support/claude.js";
import { sandbox } from "../support/sandbox.js";

const COMMITTED = { "README.md": "# app\n", ".env.example": "PORT=3000\n", "src/app.ts": "export {};\n" };

/** A sandbox whose repository is in the given state, as of yesterday. */
export function repository({ committed, modified = [], staged = [], untracked = [], ignored = [] }, rules) {
  const box = sandbox({ rules: rules ?? { use: ["recommended"] } });
  const identity = ["-c", "user.name=dev", "-c", "user.email=dev@example.com"];
  const git = (...args) =>
    execFileSync("git", [...identity, ...args], { cwd: box.app, env: box.env, stdio: "pipe" });
  const yesterday = new Date(Date.now() - 86_400_000);
  function add(name, text = "ONLY_COPY=here\n") {
    const file = path.resolve(box.app, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.appendFileSync(file, text);
    fs.utimesSync(file, yesterday, yesterday);
  }
  const ignoreFile = { ".gitignore": `${ignored.join("\n")}\n` };
  for (const [name, text] of Object.entries({ ...COMMITTED, ...ignoreFile, ...committed })) add(name, text);
  git("add", "--all");
  git("commit", "-m", "Start");
  for (const name of [...modified, ...staged, ...untracked, ...ignored]) add(name);
  if (staged.length > 0) git("add", ...staged);

  let sessions = 0;
  /** The lines that a rule fires on, each proposed in a session of its own. */
  function refusedOf(lines) {
    const payloads = lines.map((line) => claudeSession(box.app, `s${sessions++}`).shell(line).before);
    const answers = box.serve(payloads);
    return lines.filter((_, at) => answers[at].fired.length > 0);
  }
  return { ...box, git, add, refusedOf };
}
