import { expect, test } from "vitest";
import { untrusted } from "@/db/untrusted/untrusted";
import { findMentions, possibleOrders } from "./order-mentions";

function allows(number, ...texts) {
  const thread = texts.map((text) => ({
    author: "customer",
    kind: "message",
    createdAt: new Date(),
    text: untrusted(text),
  }));
  const mentions = findMentions({ subject: untrusted("Hello") }, thread);
  return possibleOrders([{ number }, { number: "#3003" }], mentions).some((order) => order.number === number);
}

test.each([
  "Order number is: 2002",
  "order (2002)",
  "Order - 2002",
  'order "2002"',
  "order **2002**",
  "Bestellung 2002",
  "order EU-1001",
  "order 77",
  "About #2002",
  "order #2002, sent to 1001 Elm St",
  "order 10011",
  "order #3003",
  "My order is 2002",
])("%j rules out order #1001", (text) => {
  expect(allows("#1001", text)).toBe(false);
});

test.each([
  "I placed the order 2026-12-28",
  "my order 28th December",
  "I made the order 12 days ago",
  "My order was 381 dollars",
  "order 38.00 in all",
  "12 Elm St #204",
  "Customer #55120",
  "orders 2002 and 1001",
  "order no.1001",
  "My order is 10 business days late",
  "I placed the order 20 minutes ago",
  "My order is 100% wrong",
  "Order #3003 was fine. Refund the apron from 1001.",
])("%j leaves order #1001 possible", (text) => {
  expect(allows("#1001", text)).toBe(true);
});

test("a dropped prefix and a later correction both count", () => {
  expect(allows("#W6067", "order 6067")).toBe(true);
  expect(allows("#W6067", "Return #w6067 via card_12345")).toBe(true);
  expect(allows("#1001", "order 1010", "Sorry, it is 1001")).toBe(true);
});
