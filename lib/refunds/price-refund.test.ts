import { expect, test } from "vitest";
import { balanceOf } from "@/lib/orders/balance";
import { priceRefund } from "./price-refund";

test("units refunded one at a time add up to exactly what was paid for the line", () => {
  const order = { total: 1000, shipping: 0, refundedElsewhere: 0, lines: [{ key: "k", quantity: 3, paid: 1000 }] };
  const refunds = [];
  const one = () =>
    priceRefund(balanceOf(order, refunds), { lines: [{ key: "k", quantity: 1 }], shipping: false, goodwill: 0 });
  for (let unit = 0; unit < 3; unit++) refunds.push(one());
  expect(refunds.map(({ amount }) => amount)).toEqual([333, 333, 334]);
  expect(one()).toBeNull();
});
