/* global ask */
const place = { cwd: process.cwd(), sessionId: undefined };

/** Cline's snapshots hold the whole conversation, so only the named fields are passed on. */
function send(hook, snapshot, fields, messages) {
  const { agentId, parentAgentId, conversationId, runId, status, iteration } = snapshot ?? {};
  const kept = { agentId, parentAgentId, conversationId, runId, status, iteration, messages };
  return ask({ hook, ctx: { snapshot: kept, ...fields }, ...place });
}

const withContext = (reply) => (reply.context ? { appendContext: reply.context } : undefined);

export default {
  name: "hindcast",
  manifest: { capabilities: ["hooks"] },

  setup(_api, ctx) {
    place.cwd = ctx?.cwd ?? ctx?.workspaceInfo?.rootPath ?? place.cwd;
    const sessionId = ctx?.session?.sessionId;
    if (!sessionId || sessionId === place.sessionId) return;
    place.sessionId = sessionId;
    void ask({ hook: "setup", ctx: { session: { sessionId } }, ...place });
    ctx.onDispose?.(() => ask({ hook: "dispose", ctx: {}, ...place, sessionId }));
  },

  hooks: {
    async beforeRun({ snapshot }) {
      return withContext(await send("beforeRun", snapshot, {}, snapshot?.messages?.slice?.(-1)));
    },

    async beforeTool({ snapshot, toolCall, input }) {
      const { answer, reason } = await send("beforeTool", snapshot, { toolCall, input });
      if (answer === "deny") return { skip: true, reason };
      return answer === "ask" ? { policy: { autoApprove: false } } : undefined;
    },

    async afterTool({ snapshot, toolCall, input, result, durationMs }) {
      return withContext(await send("afterTool", snapshot, { toolCall, input, result, durationMs }));
    },

    async afterModel({ snapshot, assistantMessage, finishReason }) {
      const { id, metrics, modelInfo } = assistantMessage ?? {};
      await send("afterModel", snapshot, { assistantMessage: { id, metrics, modelInfo }, finishReason });
    },

    async afterRun({ snapshot, result }) {
      const { status, outputText } = result ?? {};
      await send("afterRun", snapshot, { result: { status, outputText } });
    },
  },
};
