let calls = 0;

/** Builds Claude Code's hook payloads for one session. */
export function claudeSession(cwd, id = "s1") {
  const event = (name, fields) => ({
    session_id: id,
    transcript_path: `/home/dev/.claude/projects/app/${id}.jsonl`,
    cwd,
    permission_mode: "default",
    hook_event_name: name,
    ...fields,
  });

  function call(tool, input) {
    const fields = { tool_name: tool, tool_input: input, tool_use_id: `toolu_test${++calls}` };
    return {
      id: fields.tool_use_id,
      before: event("PreToolUse", fields),
      ok: (stdout = "") => event("PostToolUse", { ...fields, tool_response: { stdout, stderr: "" } }),
      failed: (text = "") => event("PostToolUseFailure", { ...fields, error: `Exit code 1\n${text}` }),
    };
  }

  const shell = (command) => call("Bash", { command });

  return {
    event,
    call,
    shell,
    /** Both payloads of each command, as if it ran and succeeded. */
    ran: (...commands) => commands.map(shell).flatMap((made) => [made.before, made.ok()]),
    prompt: (prompt) => event("UserPromptSubmit", { prompt }),
    stop: () => event("Stop", { stop_hook_active: false }),
  };
}
