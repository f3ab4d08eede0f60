// The first run of a bundle saves V8's compiled form of all that it used. These runs make that the right code.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** It is only recorded. It uses most of the syntax that agents use. */
const COMMAND = `cd src && cat "$F" ~/a 2>&1 | grep -n token > out.txt
for f in *.ts; do sed -n 1,5p "\${f}" || echo "$f"; done
if [ -f a ]; then (timeout 9 npm test); fi
find . -name a | xargs rm
git commit -m "$(cat <<'EOF'
a
EOF
)" # key`;

export function warmUp() {
  const home = mkdtempSync(path.join(tmpdir(), "hindcast-build-"));
  const run = (args, input) =>
    spawnSync(process.execPath, [path.resolve("dist/hindcast.js"), ...args], {
      cwd: home,
      env: { HOME: home },
      input,
    });
  const call = (id) =>
    JSON.stringify({
      hook_event_name: "PreToolUse",
      session_id: "s",
      tool_use_id: id,
      tool_name: "Bash",
      tool_input: { command: COMMAND },
    });
  try {
    writeFileSync(path.join(home, "hindcast.yaml"), "use: [recommended]\n");
    run(["demo"]);
    // The rule file is parsed here, so that the hook's compiled form leaves the parser out.
    run(["serve"], call("first"));
    run(["hook"], call("second"));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
