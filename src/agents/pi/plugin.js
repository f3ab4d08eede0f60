/* global ask */
export default function hindcast(pi) {
  /** The enforced rules, as hindcast last worded them. */
  let context;

  function send(event, ctx, fields) {
    const session = ctx.sessionManager.getSessionId();
    return ask({ harness: "pi", hook_event_name: event, session_id: session, cwd: ctx.cwd, ...fields });
  }

  const callOf = ({ toolName, toolCallId, input }) => ({
    tool_name: toolName,
    tool_use_id: toolCallId,
    tool_input: input,
  });

  pi.on("session_start", async (event, ctx) => {
    ({ context } = await send("SessionStart", ctx, { source: event.reason }));
  });

  pi.on("input", async ({ text, source }, ctx) => {
    if (source !== "extension") ({ context } = await send("UserPromptSubmit", ctx, { prompt: text }));
  });

  pi.on("before_agent_start", ({ systemPrompt }) =>
    context ? { systemPrompt: `${systemPrompt}\n\n${context}` } : undefined,
  );

  pi.on("tool_call", async (event, ctx) => {
    const { answer, reason } = await send("PreToolUse", ctx, { ...callOf(event), has_ui: ctx.hasUI });
    if (answer === "pass" || (answer === "ask" && (await ctx.ui.confirm("Run this call?", reason))))
      return undefined;
    if (answer === "ask") await send("PermissionDenied", ctx, callOf(event));
    return { block: true, reason };
  });

  pi.on("tool_result", async (event, ctx) => {
    // An image's bytes are of no use to a rule.
    const text = event.content?.filter((part) => part.type === "text");
    await send("PostToolUse", ctx, { ...callOf(event), tool_response: text, is_error: event.isError });
  });

  pi.on("message_end", async ({ message }, ctx) => {
    if (message.role === "assistant") await send("PostModelRequest", ctx, { usage: message.usage });
  });

  // `agent_end` comes too late for older versions to go on. Their last `turn_end` does not.
  pi.on("turn_end", async ({ message, toolResults }, ctx) => {
    if (message.stopReason !== "stop" || toolResults?.length > 0 || ctx.hasPendingMessages()) return;
    const { answer, reason } = await send("Stop", ctx);
    if (answer !== "pass") pi.sendUserMessage(reason, { deliverAs: "followUp" });
  });

  pi.on("session_shutdown", async ({ reason }, ctx) => {
    if (reason !== "reload") await send("SessionEnd", ctx, { reason });
  });
}
