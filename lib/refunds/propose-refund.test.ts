import { expect, test } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { viewTicket } from "@/lib/tickets/view-ticket";
import { order } from "@/test/samples";
import { APRON, approve, newShop, ONE_MUG } from "@/test/shop";
import { proposeByHand } from "./propose-by-hand";
import { proposeRefund } from "./propose-refund";

const byHand = (person, ticketId, orderId, fields) =>
  proposeByHand(person, { ticketId, orderId, quantities: {}, shipping: false, goodwill: "", ...fields });

test("asking at once, or twice, gives one proposal from one reading", async () => {
  const shop = await newShop();
  const ticketId = await shop.receive({ text: APRON });
  const outcomes = await Promise.all([1, 2, 3].map(() => proposeRefund(shop.agent, ticketId)));
  expect(new Set(outcomes.map(({ proposal }) => proposal.id)).size).toBe(1);
  expect((await shop.rows()).audit.filter(({ tool }) => tool === "read_ticket")).toHaveLength(1);
});

test("asking again after a refund does not offer the second of two mugs", async () => {
  const shop = await newShop();
  const proposal = await shop.propose(ONE_MUG);
  await approve(shop.agent, proposal);
  expect(await proposeRefund(shop.agent, proposal.ticketId)).toMatchObject({
    outcome: "denied",
    rule: "already_refunded",
  });
});

test("another customer's order number and a made-up one give the same outcome, reason and draft", async () => {
  const shop = await newShop();
  await shop.load(order({ number: "#5005", email: "other@customer.example" }));
  const answer = async (number) => {
    const ticketId = await shop.receive({ text: `Please refund the apron from order ${number}.` });
    return [await proposeRefund(shop.agent, ticketId), reveal((await viewTicket(shop.agent, ticketId)).draft)];
  };
  const foreign = await answer("#5005");
  expect(foreign[0]).toMatchObject({ outcome: "needs_info", proposal: null });
  expect(foreign).toEqual(await answer("#6006"));
});

test("a person cannot refund another customer's order from this ticket, nor an order with no email", async () => {
  const shop = await newShop();
  await shop.load(order({ number: "#5005", email: "other@customer.example" }), order({ number: "#5006", email: "" }));
  const [, other, nobodys] = (await shop.rows()).orders;
  const ticketId = await shop.receive({ text: APRON });
  await expect(byHand(shop.admin, ticketId, other.id, { goodwill: "5" })).rejects.toMatchObject({ code: "not_found" });
  const anonymous = await shop.receive({ from: "", text: APRON });
  await expect(byHand(shop.admin, anonymous, nobodys.id, { goodwill: "5" })).rejects.toMatchObject({
    code: "not_found",
  });
});

test.each([
  [{ daysAgo: 31 }, "denied", "refund_window"],
  [{ status: "pending" }, "denied", "not_paid"],
  [{ status: "refunded", refunded: 381 }, "denied", "fully_refunded"],
  [{ status: "partially_refunded", refunded: 370 }, "denied", "exceeds_balance"],
  [{ status: "partially_refunded", refunded: 370, daysAgo: 31 }, "denied", "refund_window"],
  [{ currency: "JPY" }, "proposed", "no_limit_set"],
  [{ daysAgo: 29 }, "proposed", "within_limit"],
])("an order with %o is %s by the rule %s, which is logged", async (fields, outcome, rule) => {
  const shop = await newShop();
  await shop.load(order({ number: "#3003", ...fields }));
  const ticketId = await shop.receive({ text: "Please refund the apron from order #3003." });
  expect(await proposeRefund(shop.agent, ticketId)).toMatchObject({ outcome, rule });
  expect((await shop.rows()).audit.at(-1)).toMatchObject({ tool: "propose_refund", reason: rule });
});

test("shipping and a line's units are paid once across tickets", async () => {
  const shop = await newShop();
  const [{ id, lines }] = (await shop.rows()).orders;
  const ask = async (fields) => byHand(shop.admin, await shop.receive({ text: "Hello" }), id, fields);
  await approve(shop.admin, (await ask({ shipping: true, quantities: { [lines[0].key]: 1 } })).proposal);
  expect(await ask({ shipping: true })).toMatchObject({ rule: "nothing_to_refund" });
  expect(await ask({ quantities: { [lines[0].key]: 2 } })).toMatchObject({ rule: "exceeds_quantity" });
  expect(await shop.runJobs()).toEqual([3000]);
});

test("goodwill on top of earlier refunds stops at the order's total", async () => {
  const shop = await newShop();
  const [{ id }] = (await shop.rows()).orders;
  const ticketId = await shop.receive({ text: "Hello" });
  for (const goodwill of ["300", "81.01", "81"]) {
    const { proposal } = await byHand(shop.admin, ticketId, id, { goodwill });
    if (proposal) await approve(shop.admin, proposal);
  }
  expect(await shop.runJobs()).toEqual([30000, 8100]);
});

test("an old order that the thread names is found behind many newer ones", async () => {
  const shop = await newShop();
  await shop.load(...Array.from({ length: 15 }, (_, index) => order({ number: `#40${10 + index}`, daysAgo: 1 })));
  expect((await shop.propose(APRON)).payload.orderNumber).toBe("#1001");
});

test("mail that arrives after the page was shown counts as newer than the proposal", async () => {
  const shop = await newShop();
  const ticketId = await shop.receive({ text: APRON, id: "first" });
  await shop.receive({ text: "I will keep it.", headers: "In-Reply-To: <first@customer.example>\r\n" });
  const { proposal } = await byHand(shop.agent, ticketId, (await shop.rows()).orders[0].id, {
    goodwill: "5",
    seenRevision: 1,
  });
  await expect(approve(shop.agent, proposal)).rejects.toMatchObject({ reason: "newer_mail" });
});

test("an automatic reply yields no proposal", async () => {
  const shop = await newShop();
  const ticketId = await shop.receive({
    subject: APRON,
    text: "I am away.",
    headers: "Auto-Submitted: auto-replied\r\n",
  });
  expect(await proposeRefund(shop.agent, ticketId)).toMatchObject({ outcome: "needs_info", rule: "automatic_mail" });
});

test("after goodwill, asking for the whole order gives exactly what is left", async () => {
  const shop = await newShop();
  await shop.load(order({ number: "#3003", shipping: 0, lines: [["Linen Apron", 1, 38]] }));
  const ticketId = await shop.receive({ text: "Hello" });
  const { proposal } = await byHand(shop.agent, ticketId, (await shop.rows()).orders[1].id, { goodwill: "5,00" });
  await approve(shop.agent, proposal);
  const rest = await proposeRefund(
    shop.agent,
    await shop.receive({ text: "Please refund the apron from order #3003." }),
  );
  expect(rest).toMatchObject({ outcome: "proposed" });
  await approve(shop.agent, rest.proposal);
  expect(await shop.runJobs()).toEqual([500, 3300]);
});

test("what a refund made elsewhere has left can be refunded by hand", async () => {
  const shop = await newShop();
  await shop.load(order({ number: "#3003", status: "partially_refunded", refunded: 370 }));
  const { id, lines } = (await shop.rows()).orders[1];
  const ticketId = await shop.receive({ text: "Hello" });
  const { proposal } = await byHand(shop.admin, ticketId, id, { quantities: { [lines[1].key]: 1 } });
  expect(proposal).toMatchObject({ payload: { amount: 1100, deducted: 2700 } });
  await approve(shop.admin, proposal);
  expect(await shop.runJobs()).toEqual([1100]);
});
