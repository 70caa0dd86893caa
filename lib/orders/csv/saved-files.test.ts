import { expect, test } from "vitest";
import { readCsv as read } from "@/test/read-csv";

const HEADER = "Name,Email,Financial Status,Currency,Total,Created at,Lineitem quantity,Lineitem name,Lineitem price";
const ROWS = "#1,ann@example.com,paid,EUR,1244.50,2025-01-31,1,Café table,1234.50\n#1,,,,,,1,Mug,10.00\n";
const CLEAN = `${HEADER}\n${ROWS}`;
const SEMICOLONS = CLEAN.replaceAll(",", ";");

test.each([
  ["a byte-order mark", `\uFEFF${CLEAN}`],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le").swap16()],
  ["mixed line ends", CLEAN.replace("\n", "\r\n").replace("50\n", "50\r")],
  ["tabs", CLEAN.replaceAll(",", "\t")],
  ["decimal commas", SEMICOLONS.replace(/\.(\d\d)/g, ",$1").replace("1234", "1.234")],
  ["a sep= line", `sep=;\r\n${SEMICOLONS}`],
  ["another header spelling", `${HEADER.toUpperCase().replaceAll(" ", "_").replaceAll(",", " , ")}\n${ROWS}`],
  ["empty rows", `${CLEAN.replace("\n#1,,", "\n\n,,,,\n#1,,")}\n\n`],
  ["symbols and separators", CLEAN.replace("1234.50", '"€1,234.50"').replace("1244.50", "1\u202F244.50 EUR")],
  ["the export joined to itself", CLEAN + CLEAN],
])("a file with %s reads like a clean one", async (_, file) => {
  const clean = await read(CLEAN);
  expect(clean.orders).toHaveLength(1);
  expect(await read(file)).toEqual(clean);
});

test("row numbers are a spreadsheet's: titles and empty rows count, line breaks in a cell do not", async () => {
  const rows = ROWS.replace("Café table", '"Café\ntable"');
  const { orders, errors } = await read(`sep=,\nOrders, "January"\n\n${HEADER}\n${rows}  \n#2,,paid,EUR,1,,1,Mug,1`);
  expect(orders).toMatchObject([{ row: 4 }]);
  expect(errors).toEqual([{ row: 7, message: "Created at is empty." }]);
});

test("a Windows code page is reported where it would garble a value, and ignored elsewhere", async () => {
  const file = `${HEADER},Billing City\n${ROWS}#2,,paid,EUR,1,2025-01-31,1,Mug,1,Köln`;
  const { orders, errors } = await read(Buffer.from(file, "latin1"));
  expect(orders).toMatchObject([{ number: "#2" }]);
  expect(errors).toEqual([{ row: 2, message: expect.stringMatching(/^Lineitem name .* "CSV UTF-8"/) }]);
});

test("1.234 is read only when the file settles it", async () => {
  const file = (total) => `${HEADER.replaceAll(",", ";")}\n#1;;paid;EUR;${total};2025-01-31;1;Desk;1.234`;
  expect((await read(file("1234,00"))).orders[0].lines[0].unitPrice).toBe(123400);
  expect((await read(file("1234"))).errors[0].message).toMatch(/"1.234" is ambiguous/);
});

test("an unquoted separator does not shift a price into place", async () => {
  const { errors } = await read(CLEAN.replace("1234.50", "1,234.50"));
  expect(errors).toEqual([{ row: 2, message: expect.stringContaining("more cells than the header") }]);
});

test.each([
  ["nothing in it", "", "no header row"],
  ["a workbook's bytes", "PK\x03\x04\0\0", "CSV UTF-8"],
  ["UTF-16 but no byte-order mark", Buffer.from(CLEAN, "utf16le"), "CSV UTF-8"],
  ["missing columns", CLEAN.replace("Currency", "X").replace("price", "x"), 'lacks "Currency", "Lineitem price"'],
  ["a column twice", `${HEADER},Total\n${ROWS}`, '"Total" twice'],
  ["an open quote", CLEAN.replace("Mug", '"Mug'), "Row 3 has a quotation mark"],
  ["an endless row", CLEAN + "x".repeat(300_000), "Row 4 is longer than 256 KiB"],
])("a file with %s is refused", async (_, file, cause) => {
  await expect(read(file)).rejects.toMatchObject({ code: "invalid_input", message: expect.stringContaining(cause) });
});

test("a joined export is read by its own header, whatever columns that has", async () => {
  const other =
    "Lineitem total,Lineitem name,Lineitem quantity,Created at,Total,Currency,Financial Status,Email,Name,Shipping";
  const { orders, errors } = await read(
    `${CLEAN}${other}\n30,Mug,3,2025-01-31,35,EUR,paid,,#2,5\n${CLEAN.replaceAll("#1", "#3")}`,
  );
  expect(errors).toEqual([]);
  expect(orders).toMatchObject([
    { number: "#1", total: 124_450 },
    { number: "#2", shipping: 500, lines: [{ quantity: 3, unitPrice: 1000 }] },
    { number: "#3", total: 124_450 },
  ]);
});

test("a joined export whose columns cannot be told is not read by the first one's", async () => {
  await expect(read(CLEAN + CLEAN.replace("Name", "Order"))).rejects.toThrow('header in row 4 lacks "Name"');
});
