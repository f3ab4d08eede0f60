import { asList, asObject, asText, type Json, type JsonObject } from "../../base/json.ts";
import type { NeutralCall, ToolUse } from "../../event/tool-use.ts";

const SHELL_TOOLS = new Set([
  "Bash",
  "exec_command",
  "shell_command",
  "shell",
  "local_shell",
  "container.exec",
]);
/** Hooks glue a tool's namespace to its name; rollouts keep the two apart. */
const NAMESPACE = /^(?:collaboration|multi_agent_v\d+)/;
const POSIX_SHELL = /(?:^|[\\/])(?:ba|z|da)?sh(?:\.exe)?$/;
const WINDOWS_SHELL = /(?:^|[\\/])(?:powershell|pwsh|cmd)(?:\.exe)?$/i;

export function isShellTool(tool: string): boolean {
  return SHELL_TOOLS.has(tool);
}

export function neutralCall(ownTool: string, input: Json): NeutralCall {
  const tool = ownTool.replace(NAMESPACE, "");
  const fields = asObject(input);
  if (isShellTool(tool)) return { tool: "Bash", uses: shellUses(fields) };
  switch (tool) {
    case "apply_patch":
      return patchCall(asText(input) ?? asText(fields.command) ?? asText(fields.input) ?? "");
    case "write_stdin":
      return { tool, uses: unreadable(asText(fields.chars)) };
    case "exec":
      return { tool, uses: unreadable(asText(input)) };
    case "view_image":
    case "read_file":
      return { tool: "Read", uses: reads(asText(fields.path) ?? asText(fields.file_path)) };
    case "grep_files":
      return { tool: "Grep", uses: reads(asText(fields.path) ?? ".") };
    case "list_dir":
      return { tool: "Glob", uses: [] };
    case "web_search":
      return { tool: "WebSearch", uses: [] };
    case "spawn_agent":
      return { tool: "Agent", uses: [] };
    default:
      return { tool, uses: [] };
  }
}

/** Text typed into a running program, or a script that does not parse. A lone Ctrl-C or `y` is no command. */
function unreadable(text: string | undefined): ToolUse[] {
  return text !== undefined && text.trim().length > 1 ? [{ kind: "opaque", text }] : [];
}

function reads(path: string | undefined): ToolUse[] {
  return path === undefined ? [] : [{ kind: "read", path }];
}

/** A patch that only adds files is what Claude Code does with `Write`. */
function patchCall(patch: string): NeutralCall {
  const onlyAdds = patch.includes("*** Add File: ") && !/^\*\*\* (?:Update|Delete) File: /m.test(patch);
  return { tool: onlyAdds ? "Write" : "Edit", uses: [{ kind: "patch", patch }] };
}

function shellUses(fields: JsonObject): ToolUse[] {
  const cwd = asText(fields.workdir);
  const command = asText(fields.cmd) ?? asText(fields.command);
  if (command !== undefined) {
    const isWindows = WINDOWS_SHELL.test(asText(fields.shell) ?? "");
    return [isWindows ? { kind: "opaque", text: command } : { kind: "shell", command, cwd }];
  }
  const argv = asList(fields.command).filter((word) => typeof word === "string");
  const [program, flag, line] = argv;
  if (program === undefined) return [];
  if (program === "apply_patch" && flag !== undefined) return [{ kind: "patch", patch: flag, cwd }];
  if (WINDOWS_SHELL.test(program)) return [{ kind: "opaque", text: argv.at(-1) ?? "" }];
  // The wrapper is Codex's own, and hooks do not show it.
  const isWrapped = argv.length === 3 && POSIX_SHELL.test(program) && (flag === "-lc" || flag === "-c");
  return [
    isWrapped && line !== undefined ? { kind: "shell", command: line, cwd } : { kind: "argv", argv, cwd },
  ];
}
