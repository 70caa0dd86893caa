import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { settings } from "@/lib/runtime/settings";

const chat = (message, finish_reason) => ({
  id: "1",
  created: 1,
  choices: [{ index: 0, finish_reason, message: { role: "assistant", ...message } }],
  usage: { prompt_tokens: 100, completion_tokens: 20 },
});

const CHAT = {
  path: "/v1/chat/completions",
  text: (content) => chat({ content }, "stop"),
  call: (name, input) =>
    chat(
      {
        content: null,
        tool_calls: [{ id: "c", type: "function", function: { name, arguments: JSON.stringify(input) } }],
      },
      "tool_calls",
    ),
  refusal: chat({ content: null, refusal: "No." }, "stop"),
  cutOff: chat({ content: '{"intent":' }, "length"),
  tooLong: {
    error: { message: "This model's maximum context length is 8192 tokens.", code: "context_length_exceeded" },
  },
  schemaOf: (body) => body.response_format.json_schema.schema,
  toolsOf: (body) => body.tools.map(({ function: { name, parameters } }) => ({ name, schema: parameters })),
};

const message = (content, stop_reason) => ({
  type: "message",
  id: "1",
  content,
  stop_reason,
  usage: { input_tokens: 100, output_tokens: 20 },
});

/** What each provider's API sends and takes. Every reply counts 120 tokens. */
export const PROVIDERS = {
  anthropic: {
    path: "/v1/messages",
    text: (text) => message([{ type: "text", text }], "end_turn"),
    call: (name, input) => message([{ type: "tool_use", id: "c", name, input }], "tool_use"),
    refusal: message([], "refusal"),
    cutOff: message([{ type: "text", text: '{"intent":' }], "max_tokens"),
    tooLong: { type: "error", error: { type: "invalid_request_error", message: "prompt is too long: 9000 tokens" } },
    schemaOf: (body) => body.output_config.format.schema,
    toolsOf: (body) => body.tools.map(({ name, input_schema }) => ({ name, schema: input_schema })),
  },
  openai: CHAT,
  "openai-compatible": CHAT,
};

export function changeSettings(changes) {
  const before = { ...settings() };
  Object.assign(settings(), changes);
  onTestFinished(() => {
    for (const name of Object.keys(changes)) settings()[name] = before[name];
  });
}

/**
 * Points the server at a local provider for one test, and returns its requests. Each reply is a body, or a function
 * of the response. The last one repeats.
 */
export async function useProvider(AI_PROVIDER: string, ...replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, at: Date.now(), body: await json(request) });
    const reply = replies[Math.min(requests.length, replies.length) - 1];
    response.setHeader("content-type", "application/json");
    if (typeof reply === "function") reply(response);
    else response.end(JSON.stringify(reply));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const AI_BASE_URL = `http://127.0.0.1:${server.address().port}/v1`;
  changeSettings({ AI_PROVIDER, AI_BASE_URL, AI_MODEL: "test-model", AI_API_KEY: "test-key" });
  return requests;
}
