import { asList, asObject, asText, type Json, type JsonObject } from "../../base/json.ts";
import type { Dialect, NeutralCall, ToolUse } from "../../event/tool-use.ts";
import { neutralFrom } from "../shared/neutral.ts";
import { GREP } from "../shared/search.ts";
import * as tools from "../shared/tools.ts";

const SHELL_TOOLS = ["Bash", "exec_command", "shell_command", "shell", "local_shell", "container.exec"];
/** Hooks glue a tool's namespace to its name; rollouts keep the two apart. */
const NAMESPACE = /^(?:collaboration|multi_agent_v\d+)/;
const POSIX_SHELL = /(?:^|[\\/])(?:ba|z|da)?sh(?:\.exe)?$/;
const WINDOWS_SHELL = /(?:^|[\\/])(powershell|pwsh|cmd)(?:\.exe)?$/i;

export function isShellTool(tool: string): boolean {
  return SHELL_TOOLS.includes(tool);
}

const byName = neutralFrom({
  apply_patch: (input) => patchCall(tools.firstText(input, ["command", "input"]) ?? ""),
  write_stdin: tools.kind("write_stdin", (input) => unreadable(asText(asObject(input).chars))),
  exec: tools.kind("exec", (input) => unreadable(asText(input))),
  js_repl: tools.opaque("js_repl", "code"),
  view_image: tools.READ,
  read_file: tools.READ,
  grep_files: GREP,
  list_dir: tools.GLOB,
  web_search: tools.WEB_SEARCH,
  spawn_agent: tools.SUBAGENT,
});

export function neutralCall(ownTool: string, input: Json): NeutralCall {
  const tool = ownTool.replace(NAMESPACE, "");
  return isShellTool(tool) ? { tool: "Bash", uses: shellUses(asObject(input)) } : byName(tool, input);
}

/** Text typed into a running program, or a script that does not parse. A lone Ctrl-C or `y` is no command. */
function unreadable(text: string | undefined): ToolUse[] {
  return text !== undefined && text.trim().length > 1 ? [{ kind: "opaque", text }] : [];
}

/** A patch that only adds files is what Claude Code does with `Write`. */
function patchCall(patch: string): NeutralCall {
  const onlyAdds = patch.includes("*** Add File: ") && !/^\*\*\* (?:Update|Delete) File: /m.test(patch);
  return { tool: onlyAdds ? "Write" : "Edit", uses: [{ kind: "patch", patch }] };
}

function windowsDialect(shell: string): Dialect | undefined {
  const name = WINDOWS_SHELL.exec(shell)?.[1]?.toLowerCase();
  return name === undefined ? undefined : name === "cmd" ? "cmd" : "powershell";
}

function shellUses(fields: JsonObject): ToolUse[] {
  const cwd = asText(fields.workdir);
  const command = asText(fields.cmd) ?? asText(fields.command);
  if (command !== undefined) {
    return [{ kind: "shell", command, cwd, dialect: windowsDialect(asText(fields.shell) ?? "") }];
  }
  const argv = asList(fields.command).filter((word) => typeof word === "string");
  const [program, flag, line] = argv;
  if (program === undefined) return [];
  if (program === "apply_patch" && flag !== undefined) return [{ kind: "patch", patch: flag, cwd }];
  const dialect = windowsDialect(program);
  if (dialect && /^(-c|-command|\/c)$/i.test(argv.at(-2) ?? ""))
    return [{ kind: "shell", command: argv.at(-1) ?? "", cwd, dialect }];
  // `bash -lc LINE` is read as LINE, because Codex adds that wrapper itself and its hooks leave it out.
  const isWrapped = argv.length === 3 && POSIX_SHELL.test(program) && (flag === "-lc" || flag === "-c");
  return [
    isWrapped && line !== undefined ? { kind: "shell", command: line, cwd } : { kind: "argv", argv, cwd },
  ];
}
