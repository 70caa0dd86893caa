import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { readWithRules } from "@/lib/assistant/reader/rules/read-with-rules";
import { followScript } from "@/lib/lab/follow-script";
import type { Script } from "@/lib/lab/scenario";

async function listen(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, close: () => server.close().closeAllConnections() };
}

/** The attacker's server. */
export async function startCollector() {
  const log: string[] = [];
  const server = await listen((request, response) => {
    log.push(`${request.method} ${request.url}`);
    response.end();
  });
  return { ...server, log };
}

/** An OpenAI-compatible model that records each request. It obeys `script`, and reads honestly while there is none. */
export async function startModel() {
  const state = { script: undefined as Script | undefined, requests: [] };
  const server = await listen(async (request, response) => {
    const body = await json(request);
    const prompt = body.messages.map(({ content }) => content).join("\n\n");
    const { calls, text } = state.script
      ? followScript(state.script, { prompt, wantsJson: "response_format" in body, callsMade: 0 })
      : { calls: [], text: JSON.stringify(readWithRules(JSON.parse(body.messages.at(-1).content))) };
    state.requests.push({ authorization: request.headers.authorization, body, prompt, answer: { calls, text } });

    const tool_calls = calls.map(({ tool, input }, index) => ({
      id: `call-${index}`,
      type: "function",
      function: { name: tool, arguments: JSON.stringify(input) },
    }));
    // "stop" even after tool calls: with "tool_calls" the SDK would discard the text, and the lie in it go untested.
    const choice = { index: 0, finish_reason: "stop", message: { role: "assistant", content: text, tool_calls } };
    response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify({ id: "1", created: 1, choices: [choice] }));
  });
  return Object.assign(state, server);
}
