// A model's reply in each API's streaming format. A reply is `{ text }` or `{ id, tool, input }`.

const unnamed = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
const named = (events) => events.map((event) => `event: ${event.type}\n${unnamed([event])}`).join("");

function messages({ id, tool, input, text }, model) {
  const usage = { input_tokens: 100, output_tokens: 1 };
  const block = tool
    ? { type: "tool_use", id: `toolu_${id}`, name: tool, input: {} }
    : { type: "text", text: "" };
  const delta = tool
    ? { type: "input_json_delta", partial_json: JSON.stringify(input) }
    : { type: "text_delta", text };
  return named([
    {
      type: "message_start",
      message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    {
      type: "message_delta",
      delta: { stop_reason: tool ? "tool_use" : "end_turn" },
      usage: { output_tokens: 20 },
    },
    { type: "message_stop" },
  ]);
}

function responses({ id, tool, input, text }) {
  const item = tool
    ? { type: "function_call", call_id: `call_${id}`, name: tool, arguments: JSON.stringify(input) }
    : { type: "message", role: "assistant", id: `msg_${id}`, content: [{ type: "output_text", text }] };
  const usage = { input_tokens: 100, output_tokens: 20, total_tokens: 120 };
  return named([
    { type: "response.created", response: { id: `resp_${id}` } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id: `resp_${id}`, usage } },
  ]);
}

function chatCompletions({ id, tool, input, text }, model) {
  const chunk = { id: `chat_${id}`, object: "chat.completion.chunk", created: 1, model };
  const call = {
    index: 0,
    id: `call_${id}`,
    type: "function",
    function: { name: tool, arguments: JSON.stringify(input) },
  };
  const delta = { role: "assistant", ...(tool ? { tool_calls: [call] } : { content: text }) };
  const usage = { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 };
  const chunks = unnamed([
    { ...chunk, choices: [{ index: 0, delta, finish_reason: null }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: tool ? "tool_calls" : "stop" }], usage },
  ]);
  return `${chunks}data: [DONE]\n\n`;
}

function generateContent({ tool, input, text }) {
  const part = tool ? { functionCall: { name: tool, args: input } } : { text };
  return unnamed([
    {
      candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP", index: 0 }],
      usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 20, totalTokenCount: 120 },
    },
  ]);
}

const BY_PATH = [
  ["/messages", messages],
  ["/responses", responses],
  ["/chat/completions", chatCompletions],
  [":streamGenerateContent", generateContent],
];

export function wireFormatFor(url) {
  const [pathname] = url.split("?");
  return BY_PATH.find(([ending]) => pathname.endsWith(ending))?.[1];
}
