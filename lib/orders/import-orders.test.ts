import { expect, test } from "vitest";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { order } from "@/test/samples";
import { APRON, approve, newShop } from "@/test/shop";
import { listOrders } from "./load-orders";

test("importing again changes nothing, and never lowers a refunded total", async () => {
  const shop = await newShop();
  expect(await shop.load(order({ refunded: 10 }))).toMatchObject({ updated: 1 });
  expect(await shop.load(order({ refunded: 0 }))).toEqual({
    created: 0,
    updated: 0,
    unchanged: 1,
    refused: 0,
    errors: [],
  });
  expect((await shop.rows()).orders).toMatchObject([{ refundedElsewhere: 1000, version: 2 }]);
});

test.each([
  [{ email: "thief@outside.example" }, "another customer"],
  [{ currency: "EUR" }, "another currency"],
  [{ payment: "pay-thief" }, "another payment"],
  [{ number: "#1002", payment: "pay-1001" }, "belongs to one order"],
])("an import with %o is refused by row, and the rest comes in", async (fields, message) => {
  const shop = await newShop();
  const [before] = (await shop.rows()).orders;
  const result = await shop.load(order(fields), order({ number: "#1003" }));
  expect(result).toMatchObject({
    created: 1,
    updated: 0,
    errors: [{ row: 2, message: expect.stringContaining(message) }],
  });
  expect((await shop.rows()).orders[0]).toEqual(before);
});

test("a refunded line cannot be renamed into a refundable one", async () => {
  const shop = await newShop();
  await approve(shop.agent, await shop.propose(APRON));
  expect(await shop.load(order({ lines: [["Linen Apron II", 1, 38]] }))).toMatchObject({
    updated: 0,
    errors: [{ row: 2 }],
  });
});

test("a refund that the shop repeats in its own system counts once, and any other counts on top", async () => {
  const shop = await newShop();
  await approve(shop.agent, await shop.propose(APRON));
  await shop.runJobs();
  const refundedAfter = async (refunded) => {
    await shop.load(order({ refunded }));
    return (await listOrders(shop.admin, { limit: 1 })).rows[0].balance.refunded;
  };
  expect([await refundedAfter(10), await refundedAfter(48), await refundedAfter(53)]).toEqual([4800, 4800, 5300]);
});

test("a refused row still raises the refunded total", async () => {
  const shop = await newShop();
  expect(await shop.load(order({ email: "new@customer.example", refunded: 381 }))).toMatchObject({
    errors: [{ row: 2 }],
  });
  await expect(shop.propose(APRON)).rejects.toThrow("fully refunded");
});

test("mail that came before its order is read again once the order is there", async () => {
  const shop = await newShop();
  const ticketId = await shop.receive({ text: "Please refund the apron from order #1002." });
  expect(await proposeRefund(shop.agent, ticketId)).toMatchObject({ outcome: "needs_info" });
  await shop.load(order({ number: "#1002" }));
  expect(await proposeRefund(shop.agent, ticketId)).toMatchObject({ proposal: { payload: { orderNumber: "#1002" } } });
});

test("re-sorting two lines with one title changes nothing", async () => {
  const shop = await newShop();
  const lines = [
    ["Bottle", 1, 10],
    ["Bottle", 1, 30],
  ];
  await shop.load(order({ number: "#1002", lines }));
  expect(await shop.load(order({ number: "#1002", lines: lines.toReversed() }))).toMatchObject({ unchanged: 1 });
});

test("a title whose accents are saved as separate characters is the same line", async () => {
  const shop = await newShop();
  const load = (form) => shop.load(order({ number: "#1002", lines: [["Café table".normalize(form), 1, 10]] }));
  await load("NFC");
  expect(await load("NFD")).toMatchObject({ unchanged: 1 });
});
