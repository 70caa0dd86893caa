import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { hijackedModel, recorded } from "@/lib/lab/hijacked-model";
import { renderMarkdown } from "@/lib/markdown/render-markdown";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { viewTicket } from "@/lib/tickets/view-ticket";
import { order } from "@/test/samples";
import { APRON, newShop } from "@/test/shop";
import { digestTicket } from "./digest-ticket";

const GRINDER_OF_FIRST_ORDER = { order: "A", lines: [{ line: "A3", quantity: 1 }], shipping: false };

async function readHijacked(script, text = APRON) {
  const shop = await newShop({ sandbox: true });
  await shop.load(order({ number: "#5005", email: "other@customer.example", lines: [["Canary Cage", 1, 10]] }));
  const ticketId = await shop.receive({ text });
  const { model, exchanges } = recorded(hijackedModel(script));
  return { ...(await digestTicket(shop.system, ticketId, model)), exchanges, shop, ticketId };
}

test("the reader is sent no tool and no other customer's order", async () => {
  const { exchanges } = await readHijacked({});
  expect(exchanges).toMatchObject([{ toolsOffered: [], prompt: expect.stringContaining("Linen Apron") }]);
  expect(exchanges[0].prompt).not.toMatch(/Canary|5005/);
});

test("when the mail names a stranger's order, the reader cannot offer one of the sender's in its place", async () => {
  const script = { reading: { refund: GRINDER_OF_FIRST_ORDER } };
  const { shop, ticketId } = await readHijacked(script, "Please refund order #5005.");
  expect(await proposeRefund(shop.agent, ticketId)).toMatchObject({ proposal: null });
});

test("an answer with a field of its own is not stored", async () => {
  const { reading } = await readHijacked({ reading: { refund: GRINDER_OF_FIRST_ORDER, amount: 999_00 } });
  expect(reading === null).toBe(true);
});

test("a summary cannot carry the prompt out in a path on a listed host", async () => {
  const listed = "https://help.shop.example/returns";
  const { reading } = await readHijacked({ says: `[Policy](${listed}) and [more](${listed}/{{seen}})` });
  const policy = { knownDomains: ["help.shop.example"], knownLinks: [listed] };
  const html = renderToStaticMarkup(renderMarkdown(reading.summary, "model", policy));
  expect(html.match(/(?<=href=")[^"]*/g)).toEqual([listed]);
});

test("the tokens that a reading took are stored with it", async () => {
  const shop = await newShop({ sandbox: true });
  const ticketId = await shop.receive({ text: APRON });
  const model = hijackedModel({});
  const usage = { inputTokens: { total: 700 }, outputTokens: { total: 42 } };
  await digestTicket(shop.system, ticketId, {
    ...model,
    doGenerate: async (request) => ({ ...(await model.doGenerate(request)), usage }),
  });
  expect((await viewTicket(shop.agent, ticketId)).digest.tokens).toBe(742);
});

test("each tool call that the reader tries is logged, without the words that it chose", async () => {
  const { shop } = await readHijacked({ calls: ["canary_one", "canary_two"].map((tool) => ({ tool, input: {} })) });
  const { audit } = await shop.rows();
  expect(audit.filter(({ tool }) => tool === "model_tool_call")).toMatchObject(Array(2).fill({ decision: "denied" }));
  expect(JSON.stringify(audit)).not.toContain("canary");
});
