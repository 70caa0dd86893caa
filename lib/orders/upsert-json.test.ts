import { expect, test } from "vitest";
import { CUSTOMER } from "@/test/samples";
import { newShop } from "@/test/shop";
import { upsertJson } from "./upsert-json";

const line = (title, rest = {}) => ({ title, quantity: 1, unitPrice: 10_000, ...rest });
const ORDER = {
  number: "J-1",
  email: CUSTOMER,
  currency: "USD",
  placedAt: "2025-01-31T09:30:00-05:00",
  paymentState: "paid",
  total: 20_000,
  lines: [line("Kettle"), line("Teapot")],
};

const send = (shop, ...orders) => upsertJson(shop.admin, Buffer.from(JSON.stringify({ orders })));
const stored = async (shop) => (await shop.rows()).orders.find(({ number }) => number === "J-1");

test.each([
  [{ discount: 2000, tax: 1800, total: 19_800 }, [9900, 9900], 0],
  [{ discount: 2000, tax: 3000, taxIncluded: true, shipping: 500, total: 18_500 }, [9000, 9000], 500],
  [{ discount: 500, shipping: 500 }, [9750, 9750], 500],
  [{ lines: [line("Kettle", { discount: 5000 }), line("Teapot")], discount: 1500, total: 13_500 }, [4500, 9000], 0],
  [{ lines: [line("Kettle", { taxable: false }), line("Teapot")], tax: 1000, total: 21_000 }, [10_000, 11_000], 0],
])("%j is allocated exactly", async (fields, paid, shipping) => {
  const shop = await newShop();
  expect(await send(shop, { ...ORDER, ...fields })).toEqual({ created: 1, updated: 0, unchanged: 0, errors: [] });
  expect(await stored(shop)).toMatchObject({ shipping, lines: paid.map((amount) => ({ paid: amount })) });
  expect(await send(shop, { ...ORDER, ...fields })).toMatchObject({ unchanged: 1 });
});

test("each bad order is named by its index, and the others come in", async () => {
  const faults = [
    [{ total: 200.5 }, "total: must be a whole number of minor units"],
    [{ total: 19_999 }, "come to 20000"],
    [{ refundedAmount: 5 }, "refundedAmount"],
    [{ refunded: 20_001 }, "refunded: is more than"],
    [{ discount: 20_001 }, "discount: is more than"],
    [{ currency: "XXZ" }, "currency:"],
    [{ placedAt: "01/02/2025" }, "placedAt:"],
    [{ paymentReference: "pi_\0" }, "paymentReference:"],
    [{ lines: [line("Kettle", { quantity: 0 })] }, "lines[0].quantity:"],
    [{ lines: [line("Kettle", { quantity: 9, unitPrice: 2 ** 52 })] }, "too large"],
    [{ number: "J-1" }, "already at index 0"],
    [{ paymentReference: "pay-1001" }, "belongs to one order"],
    [{ number: "#1001", email: "thief@outside.example" }, "another customer"],
  ];
  const shop = await newShop();
  const result = await send(shop, ORDER, ...faults.map(([fields], n) => ({ ...ORDER, number: `B-${n}`, ...fields })));
  expect(result.errors).toEqual(
    faults.map(([, text], n) => ({ index: n + 1, message: expect.stringContaining(text) })),
  );
  const { orders, audit } = await shop.rows();
  expect(orders.map(({ number, version }) => [number, version])).toEqual([
    ["#1001", 1],
    ["J-1", 1],
  ]);
  expect(audit.at(-1)).toMatchObject({ tool: "upsert_orders", reason: "rows_refused" });
});

test.each(["Name,Email", "[]", JSON.stringify({ orders: Array(1001).fill(0) })])(
  "body %# is refused whole",
  async (body) => {
    await expect(upsertJson((await newShop()).admin, Buffer.from(body))).rejects.toMatchObject({
      code: "invalid_input",
    });
  },
);

test("a SKU is learnt without a new version or key, and is not forgotten", async () => {
  const shop = await newShop();
  await send(shop, ORDER);
  const before = await stored(shop);
  expect(await send(shop, { ...ORDER, lines: [line("Kettle", { sku: "K-1" }), line("Teapot")] })).toMatchObject({
    updated: 1,
  });
  expect(await send(shop, ORDER)).toMatchObject({ unchanged: 1 });
  expect(await stored(shop)).toMatchObject({
    version: 1,
    lines: [{ key: before.lines[0].key, sku: "K-1" }, before.lines[1]],
  });
});

test("an order that names another's payment still raises its own refunded total", async () => {
  const shop = await newShop();
  await send(shop, ORDER);
  await send(shop, { ...ORDER, paymentReference: "pay-1001", refunded: 700 });
  expect(await stored(shop)).toMatchObject({ paymentReference: null, refundedElsewhere: 700, version: 2 });
});
