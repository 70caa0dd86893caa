import { expect, test } from "vitest";
import { proposeRefund } from "@/lib/refunds/propose-refund";
import { CUSTOMER, csv, order } from "@/test/samples";
import { APRON, approve, newShop } from "@/test/shop";
import { importOrders } from "./import-orders";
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

test("a cheaper line with the same title does not take a refunded line's place", async () => {
  const shop = await newShop();
  await approve(shop.agent, await shop.propose(APRON));
  const lines = [
    ["Linen Apron", 1, 5],
    ["Linen Apron", 1, 38],
    ["Espresso Grinder", 1, 289],
  ];
  expect(await shop.load(order({ lines }))).toMatchObject({ updated: 1 });
  const { balance } = (await listOrders(shop.admin, { limit: 1 })).rows[0];
  expect(balance.lines.map(({ quantityLeft }) => quantityLeft)).toEqual([1, 0, 1]);
});

test("only an order that was never paid can gain a payment", async () => {
  const shop = await newShop();
  const both = (status, payment) =>
    shop.load(...["#2", "#3"].map((number) => order({ number, status, payment: payment && payment + number })));
  await shop.load(order({ number: "#2", payment: "" }));
  await both("pending", "");
  expect(await both("paid", "pay")).toMatchObject({
    updated: 1,
    errors: [{ message: expect.stringMatching(/#2 .* another payment/) }],
  });
  expect((await shop.rows()).orders.map(({ paymentReference }) => paymentReference)).toEqual([
    "pay-1001",
    null,
    "pay#3",
  ]);
});

test.each([
  [{ refunded: 10 }, 1000],
  [{ status: "refunded" }, 38_100],
  [{ refunded: 10, currency: "EUR" }, 0],
  [{ refunded: 382 }, 0],
  [{ refunded: "10,00" }, 0],
])("an unreadable order with %j leaves %i refunded", async (fields, refundedElsewhere) => {
  const shop = await newShop();
  expect(await shop.load(order({ ...fields, email: "nobody" }))).toMatchObject({ refused: 1, updated: 0 });
  expect((await shop.rows()).orders).toMatchObject([{ refundedElsewhere, total: 38_100 }]);
});

test("a total below what is refunded is refused", async () => {
  const shop = await newShop();
  await shop.load(order({ refunded: 100 }));
  expect(await shop.load(order({ lines: [["Linen Apron", 1, 38]] }))).toMatchObject({ refused: 1 });
  expect((await listOrders(shop.admin, { limit: 1 })).rows[0].balance.refunded).toBe(10_000);
});

test("a file with no prices or statuses replaces no known lines, and makes no voided order paid", async () => {
  const shop = await newShop();
  await shop.load(order({ number: "#2", status: "voided" }));
  const before = (await shop.rows()).orders;
  const mapping = { currency: "USD", status: "paid", columns: { "Lineitem price": null } };
  const load = (...rows) => {
    const dated = rows.map((row) => `${row},${CUSTOMER},${before[0].placedAt.toISOString()}`);
    return importOrders(shop.admin, Buffer.from(["Name,Total,Email,Created at", ...dated].join("\n")), { mapping });
  };
  expect(await load("#1001,400", "#2,381", "#3,5")).toMatchObject({ created: 1, unchanged: 1, errors: [{ row: 2 }] });
  expect((await shop.rows()).orders.slice(0, 2)).toEqual(before);
  expect(await load("#3,6")).toMatchObject({ updated: 1 });
});

test("a number that a spreadsheet has stripped of its zeros makes no second order", async () => {
  const shop = await newShop();
  const load = (...numbers) => shop.load(...numbers.map((number) => order({ number, payment: "" })));
  await load("00123", "0456", "789");
  const { created, errors } = await load("123", "456", "0789", "05", "5");
  expect(created).toBe(1);
  expect(errors.map(({ message }) => /as (\d+)\.$/.exec(message)[1])).toEqual(["00123", "0456", "789", "05"]);
  expect(await shop.load(order({ number: "123", email: "other@customer.example" }))).toMatchObject({ created: 1 });
});

test("a file that cannot be read is not logged as discarded", async () => {
  const shop = await newShop();
  await expect(shop.load('#9,"open')).rejects.toThrow("quotation mark");
  expect((await shop.rows()).audit.map(({ tool }) => tool)).not.toContain("discard_import");
});

test("two imports of the same orders at once create each of them once", async () => {
  const shop = await newShop();
  const orders = Array.from({ length: 200 }, (_, n) => order({ number: `#${2000 + n}` }));
  const [a, b] = await Promise.all(
    [orders, orders.toReversed()].map((rows) => importOrders(shop.admin, Buffer.from(csv(...rows)))),
  );
  expect([a.created + b.created, a.unchanged + b.unchanged, a.refused + b.refused]).toEqual([200, 200, 0]);
  expect((await shop.rows()).orders.map(({ version }) => version)).toEqual(Array(201).fill(1));
});
