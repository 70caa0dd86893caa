import { expect, test } from "vitest";
import { withShopRefunds } from "./shop-refunds";

test.each([
  [[10, 25], [10, 35], 0],
  [[10, 25], [35], 0],
  [[10, 25], [10, 25], 15],
  [[10, 25], [10, 20], 10],
  [[10], [7, 3], 7],
])("with our refunds %j and exports saying %j, the shop has refunded %i of its own", (ours, exports, own) => {
  const order = {
    refundedInExport: 0,
    refundedElsewhere: 0,
    refunds: ours.map((amount) => ({ amount, status: "succeeded" })),
  };
  for (const exported of exports) Object.assign(order, withShopRefunds(order, exported));
  expect(order.refundedElsewhere).toBe(own);
});
