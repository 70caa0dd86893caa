import { describe, expect, test } from "vitest";
import { MAX_CSV_ROWS } from "@/lib/orders/limits";
import { readCsv } from "@/test/read-csv";
import { rowReader } from "./read-rows";

const MORE = { Name: "#1", "Lineitem quantity": "1", "Lineitem name": "Plate", "Lineitem price": "10.00" };
const FIRST = {
  ...MORE,
  Email: "Ann@Example.com",
  "Financial Status": "paid",
  Currency: "USD",
  Total: "10.00",
  "Created at": "2025-01-31 09:30:00 -0500",
  "Lineitem name": "Mug",
};
const TWO_LINES = [{ ...FIRST, Total: "20.00" }, MORE];
const OTHER = { ...FIRST, Name: "#2" };

function read(...rows) {
  const columns = Object.keys(Object.assign({}, ...rows));
  const records = [columns, ...rows.map((row) => columns.map((column) => row[column] ?? ""))];
  return readCsv(Buffer.from(records.map((cells) => `"${cells.join('","')}"`).join("\n")));
}

async function readOne(...rows) {
  const { orders, errors } = await read(...rows);
  expect(errors).toEqual([]);
  expect(orders).toHaveLength(1);
  return orders[0];
}

const titles = (order) => order.lines.map(({ title }) => title);

describe("grouping", () => {
  test("rows with one Name are one order", async () => {
    expect(await readOne(...TWO_LINES)).toEqual({
      row: 2,
      number: "#1",
      email: "ann@example.com",
      currency: "USD",
      placedAt: new Date("2025-01-31T14:30:00Z"),
      paymentState: "paid",
      paymentReference: null,
      total: 2000,
      shipping: 0,
      refunded: 0,
      lines: ["Mug", "Plate"].map((title) => ({ title, sku: null, quantity: 1, unitPrice: 1000, paid: 1000 })),
    });
  });

  test("also when sorting has parted them", async () => {
    const { orders } = await read(MORE, OTHER, TWO_LINES[0]);
    expect(orders.map(titles)).toEqual([["Plate", "Mug"], ["Mug"]]);
  });

  const twice = { ...FIRST, Total: "20.00" };
  test.each([
    ["one line", [FIRST]],
    ["two lines", TWO_LINES],
    ["a product listed twice", [{ ...FIRST, Total: "30.00" }, MORE, MORE]],
    ["values on every row", [twice, twice]],
  ])("an order with %s reads the same when pasted twice", async (_, rows) => {
    const once = await readOne(...rows);
    expect(once.lines).toHaveLength(rows.length);
    expect(await readOne(...rows, ...rows)).toEqual(once);
  });
});

test.each([
  [{ Email: "" }, { email: null }],
  [{ "Financial Status": "refunded" }, { paymentState: "paid", refunded: 1000 }],
  [{ "Financial Status": "Partially refunded", "Refunded Amount": "4" }, { refunded: 400 }],
  [{ "Financial Status": "partially_paid" }, { paymentState: "unpaid" }],
  [{ "Outstanding Balance": "0.01" }, { paymentState: "paid" }],
  [{ "Outstanding Balance": "5.00" }, { paymentState: "unpaid" }],
  [{ Currency: "JPY", Total: "¥1,200", "Lineitem price": "1200" }, { total: 1200 }],
  [{ Currency: "KWD", Total: "1.250", "Lineitem price": "1.250" }, { total: 1250 }],
  [{ Total: "16.50", Shipping: "5.00", Taxes: "1.50", "Tax 1 Name": "VAT 10%" }, { shipping: 550 }],
  [{ "Lineitem name": `\0${"a".repeat(299)}😀` }, { lines: [{ title: "a".repeat(299) }] }],
])("reads %j", async (cells, expected) => {
  expect(await readOne({ ...FIRST, ...cells })).toMatchObject(expected);
});

test("a file with no Total or line names uses prices, shipping and SKUs", async () => {
  const { Total, "Lineitem name": _, ...rest } = FIRST;
  const row = { ...rest, "Lineitem sku": "MUG-1", "Shipping Line Price": "2" };
  expect(await readOne(row)).toMatchObject({ total: 1200, shipping: 200, lines: [{ title: "MUG-1" }] });
  expect((await read({ ...row, Taxes: "1" })).errors[0].message).toMatch(/Add a Total column/);
  expect((await read(row, row)).errors[0].message).toMatch(/repeats an earlier one/);
});

test.each([
  [{ "Lineitem price": "ten" }, 'Lineitem price "ten" is not a number'],
  [{ "Lineitem price": "" }, "Lineitem price is empty"],
  [{ "Lineitem price": "-1" }, "is negative"],
  [{ "Lineitem price": "1.999" }, "2 decimals"],
  [{ "Lineitem price": "€10" }, "not an amount in USD"],
  [{ "Lineitem price": "1.66E+03" }, "scientific notation"],
  [{ "Lineitem quantity": "100001" }, "from 1 to 100,000"],
  [{ "Lineitem quantity": "1.5" }, "whole number"],
  [{ "Lineitem discount": "11" }, "more than the line's price"],
  [{ Email: "bob@example.com" }, 'conflicts with Email "Ann@Example.com" in row 2'],
  [{ Total: "21.00" }, 'conflicts with Total "20.00"'],
  [{ Name: "" }, "Name is empty"],
])("a second row with %j keeps its whole order out", async (cells, message) => {
  const { orders, errors } = await read(TWO_LINES[0], { ...MORE, ...cells }, OTHER);
  expect(errors).toEqual([{ row: 3, message: expect.stringContaining(message) }]);
  expect(orders.map(({ number }) => number)).toEqual(["#2"]);
});

test.each([
  { Name: "<b>1</b>" },
  { Name: "1".repeat(41) },
  { Email: "nobody" },
  { Currency: "Dollars" },
  { "Financial Status": "settled" },
  { "Financial Status": "partially_refunded" },
  { "Refunded Amount": "10.01" },
  { Subtotal: "20.00" },
  { "Payment Reference": "1.23457E+13" },
  { "Created at": "2025-02-30" },
  { "Created at": "2025-01-31 09:30 CST" },
  { "Created at": "45670" },
])("the error for %j names the column", async (cells) => {
  const message = expect.stringContaining(`${Object.keys(cells)[0]} "${Object.values(cells)[0]}"`);
  expect(await read({ ...FIRST, ...cells })).toEqual({ orders: [], errors: [{ row: 2, message }] });
});

test.each([
  ["2025-01-31T09:30:00.250+01:00", "2025-01-31T08:30:00.250Z"],
  ["2025-01-31", "2025-01-31T00:00Z"],
  ["2025/1/31 9:30", "2025-01-31T09:30Z"],
  ["1/31/25 12:30 AM", "2025-01-31T00:30Z"],
  ["01.02.2025 21:30", "2025-02-01T21:30Z"],
  ["31-Jan-25", "2025-01-31T00:00Z"],
  ["January 31st, 2025 at 9:30 pm", "2025-01-31T21:30Z"],
  ["Fri, 31 Jan 2025 09:30:00 GMT", "2025-01-31T09:30Z"],
])("reads the date %s", async (text, instant) => {
  expect((await readOne({ ...FIRST, "Created at": text })).placedAt).toEqual(new Date(instant));
});

test("01/02/2025 is read only when the file settles it", async () => {
  const row = { ...FIRST, "Created at": "01/02/2025" };
  const beside = async (date) => (await read(row, { ...OTHER, "Created at": date })).orders[0].placedAt;
  expect(await beside("13/02/2025")).toEqual(new Date("2025-02-01"));
  expect(await beside("02/13/2025")).toEqual(new Date("2025-01-02"));
  expect((await read(row)).errors[0].message).toMatch(/ambiguous/);
});

describe("limits", () => {
  test("an order has at most 250 lines", async () => {
    expect((await readOne(FIRST, ...Array(249).fill(MORE))).lines).toHaveLength(250);
    expect((await read(FIRST, ...Array(250).fill(MORE))).errors[0].message).toMatch(/more than 250 lines/);
  });

  test("a file with too many rows is refused", async () => {
    const file = Buffer.from(Object.keys(FIRST).join() + "\n".repeat(MAX_CSV_ROWS + 2));
    await expect(readCsv(file)).rejects.toMatchObject({ code: "too_large" });
  });

  test("other work runs while a large file is read", async () => {
    const rows = Array.from({ length: 10_000 }, (_, i) => Object.values({ ...FIRST, Name: `#${i}` }).join());
    const file = Buffer.from([Object.keys(FIRST).join(), ...rows].join("\n"));
    let turns = 0;
    const timer = setInterval(() => turns++, 1);
    const reader = rowReader(file, "utf-8", {});
    const read = [...(await reader.read(file)), ...(await reader.end())];
    clearInterval(timer);
    expect(read).toHaveLength(10_000);
    expect(turns).toBeGreaterThan(2);
  });
});
