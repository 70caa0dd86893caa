import { expect, test } from "vitest";
import { inWorkspace } from "@/db/client";
import { workspaces } from "@/db/schema";
import { reveal } from "@/db/untrusted/reveal";
import { untrusted } from "@/db/untrusted/untrusted";
import { viewTicket } from "@/lib/tickets/view-ticket";
import { DEFAULT_RULES } from "@/lib/workspaces/default-rules";
import { order } from "@/test/samples";
import { APRON, approve, newShop, ONE_MUG } from "@/test/shop";
import { excludedLines } from "./excluded-products";
import { proposeByHand } from "./propose-by-hand";
import { proposeRefund } from "./propose-refund";

const exclude = (shop, ...excludedProducts) =>
  inWorkspace(shop.admin, (tx) => tx.update(workspaces).set({ rules: { ...DEFAULT_RULES, excludedProducts } }));

test.each([
  ["gift card", "GIFT  CARD", undefined, true],
  ["Gift Card", "Gift\u00a0Ca\u200brd", undefined, true],
  ["GiftCard", "Ｇｉｆｔ Ｃａｒｄ", undefined, true],
  ["Gift Card", "Gift Card - 50 / Blue", undefined, true],
  ["fussmatte", "Fußmatte", undefined, true],
  ["gc-50", "Voucher", " GC - 50", true],
  ["Gift Card", "Gift Card Holder", undefined, false],
  ["Gift Card - 50", "Gift Card - 500", undefined, false],
  ["T", "T-Shirt", undefined, false],
  ["GC-5", "Voucher", "GC-50", false],
])("the entry %j and the title %j with SKU %j: %s", (entry, title, sku, matches) => {
  const lines = excludedLines([{ title: untrusted(title), sku }], { excludedProducts: [entry] });
  expect(lines).toHaveLength(matches ? 1 : 0);
});

test("neither the reader nor an admin can propose an excluded product, and the rest stays refundable", async () => {
  const shop = await newShop({ excludedProducts: ["linen apron"] });
  const [{ id: orderId, lines }] = (await shop.rows()).orders;
  const ticketId = await shop.receive({ text: APRON });
  const quantities = { [lines[0].key]: 1, [lines[1].key]: 1 };
  for (const outcome of [
    await proposeRefund(shop.admin, ticketId),
    await proposeByHand(shop.admin, { ticketId, orderId, quantities, shipping: false, goodwill: "" }),
  ]) {
    expect(outcome).toMatchObject({ outcome: "denied", rule: "excluded_product", proposal: null });
    expect(outcome.message).not.toMatch(/apron/i);
  }
  expect(reveal((await viewTicket(shop.agent, ticketId)).draft)).toContain("a product that we cannot refund");

  await approve(shop.agent, await shop.propose(ONE_MUG));
  expect(await shop.runJobs()).toEqual([2400]);
});

test("a product excluded after its proposal cannot be approved", async () => {
  const shop = await newShop();
  const proposal = await shop.propose(APRON);
  await exclude(shop, "Linen Apron");
  await expect(approve(shop.admin, proposal)).rejects.toMatchObject({ reason: "excluded_product" });
  expect((await shop.rows()).refunds).toEqual([]);
});

test("a product excluded after its approval is not paid", async () => {
  const shop = await newShop();
  await approve(shop.admin, await shop.propose(APRON));
  await exclude(shop, "Linen Apron");
  expect(await shop.runJobs()).toEqual([]);
  expect((await shop.rows()).refunds).toMatchObject([{ status: "cancelled" }]);
});

test("goodwill reaches the price of an excluded product only with an admin's approval", async () => {
  const shop = await newShop({ excludedProducts: ["Gift Card"] });
  await shop.load(order({ number: "#3003", shipping: 6, lines: [["Gift Card", 1, 50]] }));
  const orderId = (await shop.rows()).orders[1].id;
  const ticketId = await shop.receive({ text: "Hello" });
  const ask = (goodwill) => proposeByHand(shop.agent, { ticketId, orderId, quantities: {}, shipping: false, goodwill });

  expect(await ask("6")).toMatchObject({ rule: "within_limit" });
  const { proposal, rule } = await ask("6.01");
  expect(rule).toBe("excluded_share");
  await expect(approve(shop.supervisor, proposal)).rejects.toMatchObject({ reason: "excluded_share" });
  await approve(shop.admin, proposal);
  expect(await shop.runJobs()).toEqual([601]);
});
