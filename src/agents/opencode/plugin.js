/* global ask */
// OpenCode 1 calls `server`, and OpenCode 2 calls `setup`. In both, whatever a hook throws refuses the call.
// The hooks that hold the provider's key, the environment or the conversation are never passed on.

const EVENTS = new Set([
  "session.created",
  "session.compacted",
  "session.deleted",
  "session.error",
  "session.idle",
  "session.step.ended",
  "session.tool.failed",
  "session.execution.failed",
  "session.execution.interrupted",
  "permission.asked",
  "permission.replied",
]);

function matters(event) {
  if (event?.type !== "message.part.updated") return EVENTS.has(event?.type);
  const part = event.properties?.part;
  return part?.type === "step-finish" || part?.state?.status === "error";
}

/** A provider's error comes with the headers and body of its response. */
function withoutResponse(event) {
  if (event.type !== "session.error") return event;
  const { sessionID, error } = event.properties ?? {};
  const kept = { name: error?.name, data: { message: error?.data?.message } };
  return { ...event, properties: { sessionID, error: kept } };
}

/** One project folder's line to hindcast. It remembers what each session is to be told. */
function openLine(cwd) {
  const contexts = new Map();
  const prompted = new Set();
  const children = new Set();

  async function send(hook, input, output) {
    const reply = await ask({ hook, input, output, cwd });
    if (reply.context) contexts.set(input?.sessionID, reply.context);
    return reply;
  }

  function sendPrompt(hook, input, output) {
    prompted.add(input?.sessionID);
    return send(hook, input, output);
  }

  async function sendEvent(event) {
    if (!matters(event)) return undefined;
    const session = event.properties?.info ?? event.data;
    if (event.type === "session.created" && session?.parentID) children.add(session.id ?? session.sessionID);
    return send("event", { event: withoutResponse(event) });
  }

  async function close(hook) {
    const sessions = [...prompted].filter((sessionID) => !children.has(sessionID));
    await Promise.all(sessions.map((sessionID) => send(hook, { sessionID })));
  }

  const knows = (sessionID) => prompted.has(sessionID) || children.has(sessionID);
  return { send, sendPrompt, sendEvent, close, knows, contextOf: (sessionID) => contexts.get(sessionID) };
}

/** A session that has gone cannot be sent back, and that is no reason to fail a hook. */
async function sendBack(deliver) {
  try {
    await deliver();
  } catch {}
}

async function server({ client, directory }) {
  const line = openLine(directory);
  return {
    "chat.message": async (input, output) => void (await line.sendPrompt("chat.message", input, output)),
    "tool.execute.before": async (input, output) => {
      const { answer, reason } = await line.send("tool.execute.before", input, output);
      if (answer !== "pass") throw new Error(reason);
    },
    "tool.execute.after": async (input, output) =>
      void (await line.send("tool.execute.after", input, output)),
    "experimental.chat.system.transform": async (input, output) => {
      const context = line.contextOf(input?.sessionID);
      if (context) output?.system?.push?.(context);
    },
    event: async ({ event }) => {
      const reply = await line.sendEvent(event);
      if (event?.type !== "session.idle" || reply?.answer !== "deny") return;
      const body = { parts: [{ type: "text", text: reply.reason }] };
      await sendBack(() => client.session.promptAsync({ path: { id: event.properties.sessionID }, body }));
    },
    dispose: () => line.close("dispose"),
  };
}

async function hookTools(ctx, line) {
  // Only the permission check, which comes after `execute.before`, can put a call to the person.
  const questions = new Map();
  await ctx.tool.hook("execute.before", async (call) => {
    const { answer, reason } = await line.send("tool.execute.before", call);
    if (answer === "deny") throw new Error(reason);
    if (answer === "ask") questions.set(call.id, reason);
  });
  await ctx.permission.hook("evaluate", (request) => {
    const message = questions.get(request.source?.id);
    if (message && request.effect !== "deny") Object.assign(request, { effect: "ask", message });
  });
  await ctx.tool.hook("execute.after", async (call) => {
    questions.delete(call.id);
    await line.send("tool.execute.after", call);
  });
}

async function hookSessions(ctx, line) {
  await ctx.session.hook("prompt", async (input) => void (await line.sendPrompt("session.prompt", input)));
  await ctx.session.hook("context", (request) => {
    const text = line.contextOf(request.sessionID);
    if (text) request.system?.push?.({ type: "text", text });
  });
  await ctx.session.hook("experimental.idle", async (input) => {
    const { answer, reason: text } = await line.send("session.experimental.idle", input);
    if (answer === "deny") await sendBack(() => ctx.session.synthetic({ sessionID: input.sessionID, text }));
  });
}

async function followEvents(ctx, line, signal) {
  for await (const event of ctx.event.subscribe({ signal })) {
    // One background service serves many folders, and each has its own copy of this plugin.
    const isHere = event.location
      ? event.location.directory === ctx.location.directory
      : line.knows(event.data?.sessionID);
    if (isHere) void line.sendEvent(event);
  }
}

async function setup(ctx) {
  // OpenCode 1 calls this too, without `tool`.
  if (!ctx?.tool?.hook) return undefined;
  const line = openLine(ctx.location.directory);
  await hookTools(ctx, line);
  await hookSessions(ctx, line);
  const subscription = new AbortController();
  // The stream fails when it is aborted.
  followEvents(ctx, line, subscription.signal).catch(() => {});
  return () => {
    subscription.abort();
    return line.close("cleanup");
  };
}

export default { id: "hindcast", server, setup };
