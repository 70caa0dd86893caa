import { expect, test } from "vitest";
import { readCsv } from "@/test/read-csv";
import { findLayout } from "./find-layout";

const read = (file, mapping, encoding = undefined) => readCsv(file, { mapping, encoding });

const ORDER = { Name: "Ref", Email: "Buyer", "Created at": "When", Total: "Sum" };
const DEFAULTS = { currency: "EUR", status: "paid" };
const UNPRICED = { ...DEFAULTS, columns: { ...ORDER, "Lineitem price": null } };
const WITH_PRODUCTS = {
  ...DEFAULTS,
  columns: { ...UNPRICED.columns, "Lineitem name": "What", "Lineitem quantity": "N" },
};
const one = (when = "2025-01-31", sum = "30") => `Ref;Buyer;When;Sum\nA-1;ann@example.com;${when};${sum}`;

test("one row an order, with defaults for what the file lacks", async () => {
  const { orders } = await read("Ref,Buyer,When,Sum,Post,Charge\nA-1,ann@example.com,2025-01-31,30.00,5,pi_3Nk", {
    ...DEFAULTS,
    columns: { ...UNPRICED.columns, Shipping: "Post", "Payment Reference": "Charge" },
  });
  expect(orders).toMatchObject([
    { number: "A-1", currency: "EUR", paymentState: "paid", paymentReference: "pi_3Nk", total: 3000, shipping: 500 },
  ]);
  expect(orders[0].lines).toEqual([{ title: "Whole order", sku: null, quantity: 1, unitPrice: 2500, paid: 2500 }]);
});

test("with no line prices, one product keeps its quantity and several become one line", async () => {
  const rows = ["1,,2025-01-31,10,Mug,3", "2,,2025-01-31,50,Plate,2", "2,,,,Bowl,1"];
  const lines = async (some) =>
    (await read(["Ref,Buyer,When,Sum,What,N", ...some].join("\n"), WITH_PRODUCTS)).orders.flatMap(
      (order) => order.lines,
    );
  expect(await lines(rows)).toMatchObject([
    { title: "Mug", quantity: 3, paid: 1000 },
    { title: "Whole order: 2 × Plate, Bowl", quantity: 1, paid: 5000 },
  ]);
  expect((await lines([...rows, ...rows].toReversed())).toReversed()).toEqual(await lines(rows));
});

test("line totals stand in for unit prices, and add up to the order's total", async () => {
  const columns = { ...WITH_PRODUCTS.columns, Total: null, "Lineitem total": "Sum" };
  const file = "Ref,Buyer,When,Sum,What,N\n1,,2025-01-31,10,Mug,3\n1,,2025-01-31,4,Plate,1";
  expect((await read(file, { ...DEFAULTS, columns })).orders).toMatchObject([
    { total: 1400, lines: [{ paid: 1000 }, { paid: 400 }] },
  ]);
});

test("a default never fills a blank cell, and errors use the file's own labels", async () => {
  const mapping = { ...DEFAULTS, columns: { ...UNPRICED.columns, "Financial Status": "State" } };
  const { errors } = await read("Ref,Buyer,When,Sum,State\n1,,2025-01-31,3,\n2,,2025-01-31,x,paid", mapping);
  expect(errors.map(({ message }) => message)).toEqual(["State is empty.", 'Sum "x" is not a number.']);
});

test("a column found under another of Shopify's names keeps that name", async () => {
  const mapping = { ...DEFAULTS, columns: { Name: "Ref", Total: "Sum", "Lineitem price": null } };
  expect((await read("Ref,Email,Processed At,Sum\n1,,,3", mapping)).errors[0].message).toBe("Processed At is empty.");
});

test("a shop's own word for a status is read only once it is explained", async () => {
  const file = "Ref,Buyer,When,Sum,Financial Status\n1,,2025-01-31,3,Completed\n2,,2025-01-31,3,constructor";
  expect((await read(file, UNPRICED)).orders).toEqual([]);
  expect(await read(file, { ...UNPRICED, statuses: { completed: "paid" } })).toMatchObject({
    orders: [{ number: "1", paymentState: "paid" }],
    errors: [{ row: 3 }],
  });
});

test.each([
  [one("01/02/2025"), { dateOrder: "day-first" }, { placedAt: new Date("2025-02-01") }],
  [one("01/02/2025"), { dateOrder: "month-first" }, { placedAt: new Date("2025-01-02") }],
  [one(undefined, "1.200"), { decimalMark: "," }, { total: 120_000 }],
  [one(undefined, "1.200"), { decimalMark: "." }, { total: 120 }],
])("%j is ambiguous until %j", async (file, choice, expected) => {
  expect((await read(file, UNPRICED)).errors[0].message).toMatch(/ambiguous/);
  expect((await read(file, { ...UNPRICED, ...choice })).orders).toMatchObject([expected]);
});

test("what a file proves outweighs a saved choice", async () => {
  const { orders } = await read(`${one("01/02/2025")}\nA-2;;13/02/2025;1`, { ...UNPRICED, dateOrder: "month-first" });
  expect(orders[0].placedAt).toEqual(new Date("2025-02-01"));
});

test.each([
  ["windows-1252", "latin1"],
  ["utf-16le", "utf16le"],
])("a file in %s reads like UTF-8 once its encoding is named", async (encoding, written) => {
  const file = "Ref,Buyer,When,Sum,What,N\n1,,2025-01-31,10,Café table,1";
  const clean = await read(file, WITH_PRODUCTS);
  expect(clean.orders[0].lines[0].title).toBe("Café table");
  expect(await read(Buffer.from(file, written), WITH_PRODUCTS, encoding)).toEqual(clean);
  expect(await read(`\uFEFF${file}`, WITH_PRODUCTS, encoding)).toEqual(clean);
});

test.each([
  [{ ...UNPRICED, currency: undefined }, 'lacks "Currency"'],
  [{ ...DEFAULTS, columns: ORDER }, '"Lineitem price"'],
  [{ ...DEFAULTS, columns: { Name: "Ref", "Created at": "When", Total: "Sum" } }, 'lacks "Email"'],
  [{ ...DEFAULTS, columns: { ...UNPRICED.columns, "Refunded Amount": "Back" } }, 'no column "Back"'],
])("the mapping %j is refused", async (mapping, message) => {
  await expect(read(one(), mapping)).rejects.toThrow(message);
});

test("a header in any language is found below a title", () => {
  const file = "Tilaukset, tammikuu\n\nTilaus;Asiakas;Päivä;Summa\n1;ann@example.com;31.1.2025;3,50";
  expect(findLayout(Buffer.from(file), "utf-8", {})).toMatchObject({ delimiter: ";", headerRow: 3 });
});

test.each([
  ["a title", "Order,Date,Total"],
  ["a title with another delimiter", "Order;Date;Total"],
  ["a line of filters", "Status,paid,Currency,EUR,Date,2025-01-31"],
  ["a summary", "Total,Tax,Currency\n30.00,0.00,EUR"],
])("%s in a header's words is not the header", (_, title) => {
  for (const header of [
    "Order,Email,Date,Total",
    ...(title.startsWith("Order") ? ["Tilaus,Asiakas,Päivä,Summa"] : []),
  ]) {
    const file = `${title}\n${header}\n1,ann@example.com,2025-01-31,30.00`;
    expect(findLayout(Buffer.from(file), "utf-8", {}).header.join()).toBe(header);
  }
});

test("with no line prices, equal rows are further units", async () => {
  const { orders } = await read(`Ref,Buyer,When,Sum,What,N${"\n1,,2025-01-31,30,Mug,1".repeat(3)}`, WITH_PRODUCTS);
  expect(orders[0].lines).toEqual([{ title: "Mug", sku: null, quantity: 3, unitPrice: 1000, paid: 3000 }]);
});

test("a file may have no email column, if the mapping says so", async () => {
  const mapping = { ...DEFAULTS, columns: { ...UNPRICED.columns, Email: null } };
  expect((await read("Ref,When,Sum\n1,2025-01-31,3", mapping)).orders).toMatchObject([{ email: null }]);
});

test("dotted dates put the day first, unless the mapping or the file says otherwise", async () => {
  const month = async (file, choice = {}) =>
    (await read(file, { ...UNPRICED, ...choice })).orders[0].placedAt.getUTCMonth() + 1;
  expect(await month(one("01.02.2025"))).toBe(2);
  expect(await month(one("01.02.2025"), { dateOrder: "month-first" })).toBe(1);
  expect(await month(`${one("01.02.25")}\nA-2;;01.13.25;1`)).toBe(1);
});
