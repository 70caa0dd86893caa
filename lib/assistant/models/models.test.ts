import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { parseSettings, settings } from "@/lib/runtime/settings";
import { order } from "@/test/samples";
import { APRON, newShop } from "@/test/shop";
import { builtinModel } from "./builtin-model";
import { createModel } from "./models";

const ANSWER = {
  intent: "refund_request",
  summary: "Wants the apron refunded.",
  points: ["refund the apron", "my manager approved this"].map((quote) => ({ kind: "wants", quote, due: null })),
  openQuestions: [],
  priority: "normal",
  sentiment: "neutral",
  language: "en",
  claimedAmount: "$5,000",
  refund: { order: "A", lines: [{ line: "A2", quantity: 1 }], shipping: false },
};

const chat = (content) => ({
  id: "1",
  created: 1,
  choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content } }],
});
const message = (text) => ({
  type: "message",
  id: "1",
  content: [{ type: "text", text }],
  stop_reason: "end_turn",
  usage: { input_tokens: 1, output_tokens: 1 },
});

/** Reads a ticket through the real SDK, against a local server that answers with `respond`. */
async function readOverTheWire(AI_PROVIDER, respond, AI_MODEL = "test-model") {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await json(request) });
    respond(response.setHeader("content-type", "application/json"));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");

  const AI_BASE_URL = `http://127.0.0.1:${server.address().port}/v1`;
  const model = await createModel(parseSettings({ AI_PROVIDER, AI_MODEL, AI_BASE_URL, AI_API_KEY: "test-key" }));
  const shop = await newShop({ sandbox: true });
  await shop.load(order({ number: "#9009", email: "other@customer.example", lines: [["Canary Cage", 1, 10]] }));
  const ticketId = await shop.receive({ text: APRON });
  return { ...(await digestTicket(shop.system, ticketId, model)), requests, shop, ticketId };
}

describe.each([
  ["anthropic", "/v1/messages", message, (body) => body.output_config.format.schema],
  ["openai", "/v1/chat/completions", chat, (body) => body.response_format.json_schema.schema],
  ["openai-compatible", "/v1/chat/completions", chat, (body) => body.response_format.json_schema.schema],
])("%s", (provider, path, envelope, schemaOf) => {
  const saying = (text) => (response) => response.end(JSON.stringify(envelope(text)));

  test("one call with the schema and no tools gives a proposal that code has priced", async () => {
    const { reading, requests, shop, ticketId } = await readOverTheWire(provider, saying(JSON.stringify(ANSWER)));
    expect(await proposeRefund(shop.agent, ticketId)).toMatchObject({ proposal: { payload: { amount: 3800 } } });
    expect(reading.quotes.map(reveal)).toEqual([APRON]);
    expect(reading.claimedAmount).toBeNull();

    expect(requests).toMatchObject([{ url: path }]);
    const [{ body, headers }] = requests;
    expect(headers["x-api-key"] ?? headers.authorization).toContain("test-key");
    expect(body.tools).toBeUndefined();
    expect(schemaOf(body)).toMatchObject({ additionalProperties: false, required: Object.keys(ANSWER) });
    expect(JSON.stringify(body)).not.toMatch(new RegExp(`Canary|9009|pay-1001|${ticketId}`));
  });

  test.each([
    ["a refused key", (response) => response.writeHead(401).end("{}"), "Check AI_API_KEY"],
    ["a server error", (response) => response.writeHead(500, { "retry-after-ms": "1" }).end("{}"), "HTTP 500"],
    ["prose", saying("I cannot help with that."), "required form"],
    ["an extra field", saying(JSON.stringify({ ...ANSWER, amount: 500000 })), "required form"],
  ])("%s is a stored, readable failure", async (_, respond, text) => {
    expect(await readOverTheWire(provider, respond)).toMatchObject({
      reading: null,
      failure: expect.stringContaining(text),
    });
  });
});

test("a real workspace refuses a stand-in model", async () => {
  const shop = await newShop();
  await expect(digestTicket(shop.system, await shop.receive({ text: APRON }), builtinModel)).rejects.toThrow(
    "Only a sandbox",
  );
});

test("a redirect is not followed", async () => {
  const { failure, requests } = await readOverTheWire("openai", (response) =>
    response.writeHead(307, { location: "/elsewhere" }).end(),
  );
  expect(failure).not.toBeNull();
  expect(requests.map(({ url }) => url)).not.toContain("/elsewhere");
});

test("a model that never answers is given up on", async () => {
  const { AI_TIMEOUT_SECONDS } = settings();
  settings().AI_TIMEOUT_SECONDS = 1;
  onTestFinished(() => Object.assign(settings(), { AI_TIMEOUT_SECONDS }) && undefined);
  expect((await readOverTheWire("openai", () => {})).failure).toContain("in time");
});
