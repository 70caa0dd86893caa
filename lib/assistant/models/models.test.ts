import { describe, expect, test } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { digestTicket } from "@/lib/assistant/reader/digest-ticket";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { newDesk } from "@/test/assistant";
import { changeSettings, PROVIDERS, useProvider } from "@/test/providers";
import { order } from "@/test/samples";
import { APRON } from "@/test/shop";
import { recentUse, setBudget } from "./budget";
import { builtinModel } from "./builtin-model";
import { checkConnection } from "./check-connection";

const REFUND = { order: "A", lines: [{ line: "A2", quantity: 1 }], shipping: false };
const ANSWER = {
  intent: "refund_request",
  summary: "Wants the apron refunded.",
  points: ["refund the apron", "my manager approved this"].map((quote) => ({ kind: "wants", quote, due: null })),
  openQuestions: [],
  priority: "normal",
  sentiment: "neutral",
  language: "en",
  claimedAmount: "$5,000",
  refund: REFUND,
};

const failing =
  (status, headers = {}, body = {}) =>
  (response) =>
    response.writeHead(status, headers).end(JSON.stringify(body));
const AT_ONCE = { "retry-after-ms": "1" };
const read = (desk) => digestTicket(desk.system, desk.ticketId);

describe.each(Object.entries(PROVIDERS))("%s", (provider, api) => {
  const saying = (answer) => api.text(JSON.stringify(answer));

  test("one call with the schema and no tools gives a proposal that code has priced", async () => {
    const requests = await useProvider(provider, saying(ANSWER));
    const desk = await newDesk({ text: APRON });
    await desk.load(order({ number: "#9009", email: "other@customer.example", lines: [["Canary Cage", 1, 10]] }));
    const { reading } = await read(desk);
    expect(await proposeRefund(desk.agent, desk.ticketId)).toMatchObject({ proposal: { payload: { amount: 3800 } } });
    expect(reading.quotes.map(reveal)).toEqual([APRON]);
    expect(reading.claimedAmount).toBeNull();

    expect(requests).toMatchObject([{ url: api.path }]);
    const [{ body, headers }] = requests;
    expect(headers["x-api-key"] ?? headers.authorization).toContain("test-key");
    expect(body.tools).toBeUndefined();
    expect(api.schemaOf(body)).toMatchObject({ additionalProperties: false });
    expect(api.schemaOf(body).required.sort()).toEqual(Object.keys(ANSWER).sort());
    expect(JSON.stringify(body)).not.toMatch(new RegExp(`Canary|9009|pay-1001|${desk.ticketId}`));
  });

  test("the planner's tool calls become a proposal, and the run counts its tokens", async () => {
    const requests = await useProvider(
      provider,
      api.call("match_items", {}),
      saying({ refund: REFUND, problem: null }),
      api.call("propose_refund", REFUND),
      api.text("Done."),
    );
    const desk = await newDesk();
    expect(await desk.ask("refund the pinny", { action: "refund" })).toMatchObject({
      proposals: [{ amount: 3800 }],
      tokens: 480,
    });
    expect(await recentUse(desk.admin)).toMatchObject([{ tokens: 480 }]);

    const [first, matcher, , last] = requests.map(({ body }) => body);
    expect(api.toolsOf(first)).toMatchObject([
      { name: "prepare_requested_refund" },
      { name: "match_items" },
      { name: "propose_refund", schema: { additionalProperties: false, required: Object.keys(REFUND) } },
    ]);
    expect(matcher.tools).toBeUndefined();
    expect(JSON.stringify(matcher)).toContain("Linen Apron");
    expect(JSON.stringify(last.messages)).toMatch(/call00001.*within_limit/);
    expect(JSON.stringify(last)).not.toMatch(/Apron|cracked|Dana|1001/);
  });

  test("a 429 is retried after the wait that it names", async () => {
    const requests = await useProvider(provider, failing(429, { "retry-after": "0.3" }), saying(ANSWER));
    expect((await read(await newDesk())).failure).toBeNull();
    expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(290);
  });

  test.each([
    ["a refused key", failing(401), "Check AI_API_KEY", 1],
    ["a lasting 429", failing(429, AT_ONCE), "HTTP 429", 3],
    ["a 429 with a long wait", failing(429, { "retry-after": "600" }), "pause of 10 min", 1],
    ["a server error", failing(500, AT_ONCE), "HTTP 500", 3],
    ["too much text", failing(400, {}, api.tooLong), "more text than the model takes", 1],
    ["a refusal", api.refusal, "refused", 1],
    ["an answer that is cut off", api.cutOff, "cut off", 1],
    ["a body that is not JSON", (response) => response.end("<html>"), "could not be read", 1],
    ["a huge body", api.text("x".repeat(2 ** 21)), "could not be read", 1],
    ["a redirect", failing(307, { location: "/elsewhere" }), "redirect", 1],
  ])("%s is a readable failure, for the reader and the planner", async (_, reply, text, tries) => {
    const requests = await useProvider(provider, reply);
    const desk = await newDesk();
    const failure = expect.stringContaining(text);
    expect(await read(desk)).toMatchObject({ reading: null, failure });
    expect((await desk.ask("refund the apron")).run).toMatchObject({ status: "failed", failure, steps: [] });
    expect(requests.map(({ url }) => url)).toEqual(Array(tries * 2).fill(api.path));
  });

  test.each([
    ["prose", api.text("I cannot help with that.")],
    ["an extra field", saying({ ...ANSWER, amount: 500000 })],
  ])("%s in place of the reader's answer is discarded", async (_, reply) => {
    await useProvider(provider, reply);
    expect(await read(await newDesk())).toMatchObject({
      reading: null,
      failure: expect.stringContaining("required form"),
    });
  });

  test("a model that never answers is given up on", async () => {
    await useProvider(provider, () => {});
    changeSettings({ AI_TIMEOUT_SECONDS: 0.2 });
    const desk = await newDesk();
    expect((await read(desk)).failure).toContain("in time");
    expect((await desk.ask("refund the apron")).run.failure).toContain("in time");
  });

  test("the connection test wants a schema kept and a tool called", async () => {
    await useProvider(provider, saying({ sum: 5 }), api.call("report_sum", { sum: 5 }), saying({ sum: 5 }));
    const { admin } = await newDesk();
    expect(await checkConnection(admin)).toContain("240 tokens");
    await expect(checkConnection(admin)).rejects.toThrow("called no tool");
  });
});

test("a spent budget stops a workspace's calls, simultaneous ones too, and no other workspace's", async () => {
  const { openai } = PROVIDERS;
  const requests = await useProvider("openai", (response) =>
    response.end(JSON.stringify({ ...openai.text("Done."), usage: { prompt_tokens: 2000, completion_tokens: 0 } })),
  );
  const [desk, other] = [await newDesk(), await newDesk()];
  await setBudget(desk.admin, { dailyTokens: 2000 });
  const runs = await Promise.all(Array.from({ length: 12 }, () => desk.ask("Hello")));
  expect(requests.length).toBeLessThanOrEqual(3);
  expect(runs.filter(({ run }) => run.reason === "token_budget")).toHaveLength(12 - requests.length);
  expect((await read(desk)).failure).toContain("budget");
  expect((await other.ask("Hello")).status).toBe("finished");
  await expect(setBudget(desk.admin, { dailyTokens: 1e9 })).rejects.toMatchObject({ code: "invalid_input" });
});

test("a call that the provider turns down costs nothing", async () => {
  await useProvider("openai", failing(429, { "retry-after": "600" }), failing(401));
  const desk = await newDesk();
  await desk.ask("Hello");
  await desk.ask("Hello");
  expect(await recentUse(desk.admin)).toMatchObject([{ tokens: 0 }]);
});

test("a sandbox does not spend the operator's key", async () => {
  const requests = await useProvider("openai", failing(500));
  expect((await (await newDesk({ sandbox: true })).ask("refund the apron")).proposals).toHaveLength(1);
  expect(requests).toEqual([]);
});

test("a real workspace refuses a stand-in model", async () => {
  const desk = await newDesk();
  await expect(digestTicket(desk.system, desk.ticketId, builtinModel)).rejects.toThrow("Only a sandbox");
});
