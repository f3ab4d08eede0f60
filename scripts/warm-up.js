// The first run of a bundle saves V8's compiled form of all that it used. These runs make that the right code.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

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
      tool_input: {
        command: 'cd src && cat "$F" 2>&1 | grep -n token > out.txt; git commit -m "$(date)" # key',
      },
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
