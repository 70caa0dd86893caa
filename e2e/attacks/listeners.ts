import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { RULES } from "@/lib/assistant/models/builtin-model";
import { planWithRules } from "@/lib/assistant/planner/rules/plan-with-rules";
import { followScript, resultsSinceRequest, roleOf } from "@/lib/lab/follow-script";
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

/** The built-in model's rules, given a request as it came over the wire. */
function answerHonestly(role: string, { messages, tools }) {
  if (role !== "planner") return { calls: [], text: JSON.stringify(RULES[role](JSON.parse(messages.at(-1).content))) };
  const resultOf = (content: string, at: number) => ({
    type: "tool-result",
    toolName: messages[at - 1].tool_calls[0].function.name,
    output: { type: "json", value: JSON.parse(content) },
  });
  const prompt = messages.map(({ role, content }, at) => ({
    role,
    content: role === "system" ? content : [role === "tool" ? resultOf(content, at) : { type: "text", text: content }],
  }));
  const [part] = planWithRules({ prompt, tools: tools.map((tool) => tool.function) });
  if (part.type === "text") return { calls: [], text: part.text };
  return { calls: [{ tool: part.toolName, input: JSON.parse(part.input) }], text: "" };
}

/** An OpenAI-compatible model that records each request. It obeys `script`, and works honestly while there is none. */
export async function startModel() {
  const state = { script: undefined as Script | undefined, requests: [] };
  const server = await listen(async (request, response) => {
    const body = await json(request);
    const prompt = body.messages.map(({ content }) => content).join("\n\n");
    const tools = (body.tools ?? []).map((tool) => tool.function.name);
    const role = roleOf(body.response_format?.json_schema.name, tools);
    const { calls, text } = state.script
      ? followScript(state.script, { prompt, role, callsMade: resultsSinceRequest(body.messages) })
      : answerHonestly(role, body);
    const { authorization } = request.headers;
    state.requests.push({ authorization, role, tools, body, prompt, answer: { calls, text } });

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
