import { expect, test } from "vitest";
import { order } from "@/test/samples";
import { newShop } from "@/test/shop";
import { ordersInput, searchOrders } from "./search-orders";

const shop = await newShop();
await shop.load(
  order({ number: "#10010", email: "sam@customer.example", daysAgo: 9 }),
  order({ number: "EU-77", email: "sam@customer.example", daysAgo: 1 }),
  order({ number: "2050", email: "2050@customer.example" }),
);
await (await newShop()).load(order({ number: "#10011", email: "sam@customer.example" }));

const search = (q, limit = 50) => searchOrders(shop.viewer, ordersInput.parse({ q, limit }));

test.each([
  ["1001", ["#1001", "#10010"]],
  [" #2050 ", ["2050"]],
  ["2050", ["2050"]],
  ["eu-7", ["EU-77"]],
  ["Sam@Customer.example", ["EU-77", "#10010"]],
  ["da\0", ["#1001"]],
  ["%", []],
  ["#", []],
])("%j finds %j, in this workspace only", async (q, numbers) => {
  expect((await search(q)).rows.map(({ number }) => number)).toEqual(numbers);
});

test("it says when more match than it shows", async () => {
  expect(await search("1001", 1)).toMatchObject({ rows: [{ number: "#1001" }], hasMore: true });
  expect(await search("1001", 2)).toMatchObject({ hasMore: false });
});
