import { expect, test } from "vitest";
import { viewOrder } from "@/lib/orders/view-order";
import { CUSTOMER, order } from "@/test/samples";
import { APRON, approve, newShop, ONE_MUG } from "@/test/shop";
import { viewCustomer } from "./view-customer";

const PAGE = { limit: 50 };

test("a ticket and an order lead to the same customer, with totals by currency and nobody else's rows", async () => {
  const shop = await newShop();
  await shop.load(
    order({ number: "#2001", status: "partially_refunded", refunded: 10 }),
    order({ number: "#2002", status: "pending" }),
    order({ number: "#2003", currency: "JPY" }),
    order({ number: "#2004", email: "other@customer.example" }),
  );
  await shop.receive({ from: "other@customer.example", text: "Hello" });
  const paid = await shop.propose(APRON);
  await approve(shop.agent, paid);
  await shop.runJobs();
  await approve(shop.agent, await shop.propose(ONE_MUG));

  const view = await viewCustomer(shop.viewer, paid.ticketId, PAGE);
  expect(view).toEqual(await viewCustomer(shop.viewer, paid.payload.orderId, PAGE));
  expect(view.email).toBe(CUSTOMER);
  expect(view.totals).toEqual([
    { currency: "JPY", orders: 1, paid: 381, refunded: 0 },
    { currency: "USD", orders: 3, paid: 762_00, refunded: 48_00 },
  ]);
  expect(view.orders.rows.reduce((sum, { balance }) => sum + balance.refunded, 0)).toBe(48_00);
  expect(view.history.rows.map(({ refund }) => refund.status)).toEqual(["reserved", "succeeded"]);
  expect(view.tickets.rows).toHaveLength(2);
});

test("paging gives each order once, newest first, also when dates tie", async () => {
  const shop = await newShop();
  const twin = order({ number: "#2001", daysAgo: 9 });
  await shop.load(twin, twin.replaceAll("2001,", "2002,"), order({ number: "#2003", daysAgo: 1 }));
  const [{ id }] = (await shop.rows()).orders;
  const numbers = [];
  let cursor: string | undefined;
  do {
    const { orders } = await viewCustomer(shop.viewer, id, { limit: 1, cursor });
    numbers.push(...orders.rows.map(({ number }) => number));
    cursor = orders.nextCursor;
  } while (cursor);
  expect(numbers).toEqual(["#2003", "#1001", "#2002", "#2001"]);
});

test("another workspace's ids, and an order with no email, lead to nobody", async () => {
  const [shop, rival] = [await newShop(), await newShop()];
  await shop.load(order({ number: "#2001", email: "" }));
  const [own, nobodys] = (await shop.rows()).orders;
  const missing = { code: "not_found" };
  await expect(viewCustomer(shop.admin, nobodys.id, PAGE)).rejects.toMatchObject(missing);
  for (const id of [own.id, await shop.receive({ text: "Hello" })])
    await expect(viewCustomer(rival.admin, id, PAGE)).rejects.toMatchObject(missing);
  await expect(viewOrder(rival.admin, own.id)).rejects.toMatchObject(missing);
});
