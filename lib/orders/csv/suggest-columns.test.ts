import { expect, test } from "vitest";
import { assumptions, warnings } from "@/components/imports/assumptions";
import { COLUMNS } from "@/db/schema";
import { readCsv } from "@/test/read-csv";
import { blankStyle } from "./file-style";
import { findLayout } from "./find-layout";
import { suggestColumns } from "./suggest-columns";

const suggest = (file) => suggestColumns(findLayout(Buffer.from(file), "utf-8", {}));

/** As when a person accepts the form's suggestions. */
function accept(file, choices = {}) {
  const columns = { ...Object.fromEntries(COLUMNS.map((column) => [column, null])), ...suggest(file) };
  return readCsv(file, { mapping: { currency: "USD", status: "paid", ...choices, columns } });
}

test("columns are suggested from other shops' labels", () => {
  expect(suggest("Name,order_id,E-Mail,Order Date,Tax %,Tax,Units,Colour")).toEqual({
    Name: "order_id",
    Email: "E-Mail",
    "Created at": "Order Date",
    Taxes: "Tax",
    "Lineitem quantity": "Units",
  });
});

test.each([
  ["Discount %", ["10", "10"], "Discount Amount", undefined],
  ["Discount", ["10%", "10%"], "Discount Amount", undefined],
  ["Shipping", ["Express", "Express"], "Shipping", undefined],
  ["Item price", ["10", "20"], "Lineitem price", undefined],
  ["Item #", ["1", "2"], "Lineitem name", undefined],
  ["Amount", ["10", "20"], "Total", undefined],
  ["Total,Amount,Order Total", ["10,10,20", "10,10,20"], "Total", "Order Total"],
  ["Refunded", ["", ""], "Refunded Amount", "Refunded"],
  ["Transaction ID", ["4001", "4002"], "Payment Reference", undefined],
  ["Payment ID,Transaction ID", [",pi_1", ",pi_1"], "Payment Reference", "Transaction ID"],
])("%s holding %j suggests for %s: %s", (labels, values, column, label) => {
  const rows = values.map((value) => `1,ann@example.com,2025-01-31,${value}`);
  expect(suggest([`Order,Email,Date,${labels}`, ...rows].join("\n"))[column]).toBe(label);
});

test("a list of Stripe payments", async () => {
  const file = `id,Created date (UTC),Amount,Amount Refunded,Currency,Status,Customer Email,Invoice Number,PaymentIntent ID
ch_3Nk,2025-01-31 09:30:00,30.00,5.00,usd,Paid,ann@example.com,,`;
  expect((await accept(file)).orders).toMatchObject([
    { number: "ch_3Nk", paymentReference: "ch_3Nk", total: 3000, refunded: 500 },
  ]);
});

test("Amazon's amounts are for the whole line", async () => {
  const file = `order-id,purchase-date,product-name,quantity-purchased,item-price,item-tax,shipping-price,item-promotion-discount
113-1,2025-01-31,Mug,2,40.00,3.00,4.00,10.00
113-1,2025-01-31,Plate,1,10.00,1.00,4.00,0.00`;
  expect((await accept(file)).errors[0].message).toMatch(/included in the prices or added/);
  expect((await accept(file, { tax: "added" })).orders).toMatchObject([
    { total: 5200, shipping: 800, lines: [{ quantity: 2, unitPrice: 2000, paid: 3300 }, { paid: 1100 }] },
  ]);
});

test("Etsy's shipping and tax are the order's, and shipping that was discounted is not suggested", async () => {
  const file = (
    off,
  ) => `Sale Date,Item Name,Quantity,Price,Shipping Discount,Order Shipping,Order Sales Tax,Item Total,Transaction ID,Order ID
01/31/25,Mug,2,10.00,${off},5.00,2.00,20.00,4001,900`;
  expect((await accept(file("0"), { tax: "added" })).orders).toMatchObject([
    { number: "900", email: null, paymentReference: null, total: 2700, shipping: 500 },
  ]);
  expect(suggest(file("5.00")).Shipping).toBeUndefined();
});

const woo = (refunded, mugs) =>
  [
    "Order Number,Order Date,Cart Discount Amount,Order Subtotal Amount,Order Shipping Amount,Order Refund Amount,Order Total Amount,Order Total Tax Amount,Item #,Item Name,Quantity (- Refund),Item Cost",
    ...[`1,Mug,${mugs},8.33`, "2,Plate,1,50.00"].map((line) => `7,2025-01-31,20,120,5,${refunded},115,10,${line}`),
  ].join("\n");

test("WooCommerce's prices have the discount taken off already", async () => {
  const [order] = (await accept(woo(0, 6))).orders;
  expect(order).toMatchObject({ shipping: 500, lines: [{ quantity: 6, paid: 5500 }, { paid: 5500 }] });
  expect(order.unreconciled).toBeUndefined();
});

test.each([0, 5])("WooCommerce's quantity of %i after a refund is not taken for what was bought", async (mugs) => {
  expect((await accept(woo(9, mugs))).orders).toMatchObject([
    { refunded: 900, shipping: 500, lines: [{ title: "Whole order: Mug, Plate", paid: 11_000 }] },
  ]);
});

test("the preview says what the columns leave open", () => {
  const style = { ...blankStyle(",", { "Lineitem name": "Item", "Lineitem price": "Price" }), unreconciled: 2 };
  const file = { style, mapping: { currency: "USD", status: "paid" } };
  expect(assumptions(file).join(" ")).toMatch(/one unit a row.*total worked out.*No shipping/);
  expect(warnings(file).join(" ")).toMatch(/2 orders' figures do not add up.*No payment is mapped.*No email/);
});
