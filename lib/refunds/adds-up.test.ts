import fc from "fast-check";
import { expect, test } from "vitest";
import { balanceOf } from "@/lib/orders/balance";
import { readOrders } from "@/lib/orders/csv/read-orders";
import { rowReader } from "@/lib/orders/csv/read-rows";
import { importOrders } from "@/lib/orders/import-orders";
import { keyLines } from "@/lib/orders/key-lines";
import { viewOrder } from "@/lib/orders/view-order";
import { Refusal } from "@/lib/runtime/refusal";
import { DEFAULT_RULES } from "@/lib/workspaces/default-rules";
import { decimal, randomRequest, randomSale, sell, total } from "@/test/random-orders";
import { approve, newShop } from "@/test/shop";
import { denial } from "./policy";
import { priceRefund } from "./price-refund";
import { proposeByHand } from "./propose-by-hand";

/** An order read from its export, with the desk's pricing and policy and no database. */
async function open(file) {
  const reader = rowReader(file, "utf-8", {});
  const rows = [...(await reader.read(file)), ...(await reader.end())];
  const { orders, errors } = await readOrders(rows, reader.style, {});
  expect(errors).toEqual([]);
  const order = { ...orders[0], lines: keyLines(orders[0].lines), refundedElsewhere: 0 };
  const refunds = [];
  const balance = () => balanceOf(order, refunds);

  function refund(quantities, { shipping = false, goodwill = 0 } = {}) {
    const lines = order.lines.flatMap(({ key }, index) =>
      quantities[index] ? { key, quantity: quantities[index] } : [],
    );
    const price = priceRefund(balance(), { lines, shipping, goodwill });
    const situation = { order: { ...order, balance: balance() }, left: balance().left, rules: DEFAULT_RULES };
    if (!price || denial({ ...price, ...situation, askedAt: new Date() })) return null;
    refunds.push({ ...price, status: "succeeded" });
    return price;
  }
  const refundTheRest = () =>
    refund(
      balance().lines.map(({ quantityLeft }) => quantityLeft),
      { shipping: true },
    );
  const paidBack = () => order.refundedElsewhere + total(refunds.map(({ amount }) => amount));
  return { order, refunds, refund, refundTheRest, paidBack };
}

const TWO_ITEMS = { currency: "USD", lines: [{ quantity: 2, price: 100_00 }], discount: 20_00, taxPercent: 10 };

test.each([
  ["added", false, 99_00],
  ["included", true, 90_00],
])("one of two items at 100.00, with 20.00 off and a tenth in tax %s", async (_, taxIncluded, amount) => {
  const { refund } = await open(sell({ ...TWO_ITEMS, taxIncluded }).file);
  expect([refund([1]).amount, refund([1]).amount, refund([1])]).toEqual([amount, amount, null]);
});

test("after goodwill an item keeps its price, and the last one gets exactly what is left", async () => {
  const { refund } = await open(sell(TWO_ITEMS).file);
  refund([], { goodwill: 5_00 });
  expect(refund([1])).toMatchObject({ amount: 99_00, deducted: 0 });
  expect(refund([1], { goodwill: 1 })).toBeNull();
  expect(refund([1])).toMatchObject({ amount: 94_00, deducted: 5_00, lines: [{ amount: 94_00 }] });
});

test("every line gets its share of discount and tax, and its units differ by one minor unit at most", async () => {
  const property = fc.asyncProperty(randomSale, async (sale) => {
    const { file, shares } = sell(sale);
    const { order } = await open(file);
    expect(order.shipping).toBe(sale.shipping);
    for (const [index, { key, quantity, paid }] of order.lines.entries()) {
      // Rounded once for the discount, which the tax then scales, and once for the tax.
      expect(Math.abs(paid - shares[index])).toBeLessThan(2.5);
      const taken = [];
      for (let unit = 0; unit < quantity; unit++)
        taken.push(
          priceRefund(balanceOf(order, taken), { lines: [{ key, quantity: 1 }], shipping: false, goodwill: 0 }),
        );
      const amounts = taken.map(({ amount }) => amount);
      expect(total(amounts)).toBe(paid);
      expect(Math.max(...amounts) - Math.min(...amounts)).toBeLessThanOrEqual(1);
    }
  });
  await fc.assert(property, { numRuns: 300 });
});

test("any sequence of partial refunds never passes what was paid, and the rest brings it to exactly that", async () => {
  const steps = fc.array(fc.oneof(randomRequest, randomRequest, fc.record({ elsewherePercent: fc.nat(60) })));
  const property = fc.asyncProperty(randomSale, steps, async (sale, sequence) => {
    const { file, paid } = sell(sale);
    const { order, refunds, refund, refundTheRest, paidBack } = await open(file);
    for (const { elsewherePercent, quantities, shipping, goodwillPercent } of sequence) {
      if (quantities) refund(quantities, { shipping, goodwill: Math.floor((paid * goodwillPercent) / 100) });
      else order.refundedElsewhere += Math.floor(((paid - paidBack()) * elsewherePercent) / 100);
      expect(paidBack()).toBeLessThanOrEqual(paid);
    }
    refundTheRest();
    expect(paidBack()).toBe(paid);
    expect([refundTheRest(), refund([], { goodwill: 1 })]).toEqual([null, null]);

    expect(total(refunds.map(({ shipping }) => shipping))).toBeLessThanOrEqual(sale.shipping);
    for (const { amount, lines, shipping, goodwill } of refunds) {
      const parts = [...lines.map((line) => line.amount), shipping, goodwill];
      expect(parts.every((part) => Number.isInteger(part) && part >= 0)).toBe(true);
      expect(total(parts)).toBe(amount);
    }
  });
  await fc.assert(property, { numRuns: 1000 });
});

test("the same holds in the database, when three tickets are approved at once", async () => {
  const rounds = fc.array(fc.tuple(randomRequest, randomRequest, randomRequest), { minLength: 1, maxLength: 3 });
  const shop = await newShop();
  const desks = [];
  for (let n = 0; n < 3; n++)
    desks.push({ person: await shop.hire("admin"), ticketId: await shop.receive({ text: `Hello ${n}` }) });
  let serial = 7000;

  const property = fc.asyncProperty(randomSale, rounds, async (sale, sequence) => {
    const { file, paid } = sell(sale, `#${++serial}`);
    await importOrders(shop.admin, file);
    const { id: orderId, lines } = (await shop.rows()).orders.at(-1);
    const before = total(await shop.runJobs());

    async function askTogether(requests) {
      const asked = requests.map(({ quantities, shipping, goodwillPercent }, n) =>
        proposeByHand(desks[n].person, {
          ticketId: desks[n].ticketId,
          orderId,
          quantities: Object.fromEntries(lines.map(({ key }, index) => [key, quantities[index]])),
          shipping,
          goodwill: decimal(Math.floor((paid * goodwillPercent) / 100), sale.currency),
        }),
      );
      const proposals = (await Promise.all(asked)).flatMap(({ proposal }) => proposal ?? []);
      const outcomes = await Promise.allSettled(proposals.map((proposal, n) => approve(desks[n].person, proposal)));
      for (const { reason } of outcomes) if (reason) expect(reason).toBeInstanceOf(Refusal);
    }

    for (const requests of sequence) await askTogether(requests);
    const { balance } = (await viewOrder(shop.admin, orderId)).order;
    const rest = { quantities: balance.lines.map((line) => line.quantityLeft), shipping: true, goodwillPercent: 0 };
    await askTogether([rest, rest, rest]);
    expect(total(await shop.runJobs()) - before).toBe(paid);
  });
  await fc.assert(property, { numRuns: 8 });
});
