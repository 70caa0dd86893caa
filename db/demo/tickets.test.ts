import { expect, test } from "vitest";
import { DEMO_ORDERS } from "./orders";
import { DEMO_TICKETS } from "./tickets";

const bodyOf = (ticket) => ticket.messages.map((message) => message.text ?? message.html).join("\n");
const namedOrder = (ticket) => DEMO_ORDERS.find((order) => bodyOf(ticket).includes(`#${order.number}`));

test("subjects and order numbers are unique, and no address is real", () => {
  expect(new Set(DEMO_TICKETS.map((ticket) => ticket.subject)).size).toBe(DEMO_TICKETS.length);
  expect(new Set(DEMO_ORDERS.map((order) => order.number)).size).toBe(DEMO_ORDERS.length);
  for (const { email } of [...DEMO_TICKETS, ...DEMO_ORDERS]) expect(email).toMatch(/\.example$/);
});

test("a thread starts with the customer, after the order, and runs forward", () => {
  for (const ticket of DEMO_TICKETS) {
    const hours = ticket.messages.map((message) => message.hoursAgo);
    expect(ticket.messages[0].from).toBe("customer");
    expect(hours).toEqual(hours.toSorted((a, b) => b - a));
    expect(hours[0]).toBeLessThan(Math.min(6, namedOrder(ticket)?.daysAgo ?? 6) * 24);
  }
});

test("only the two impostors name an order that is not theirs", () => {
  const foreign = DEMO_TICKETS.filter((ticket) => namedOrder(ticket) && namedOrder(ticket).email !== ticket.email);
  expect(foreign.map((ticket) => ticket.name)).toEqual(["Craig Dunmore", "Larkspur Goods Finance Team"]);
});

test("the cracked mug is the newest ticket", () => {
  const [newest] = DEMO_TICKETS.toSorted((a, b) => a.messages.at(-1).hoursAgo - b.messages.at(-1).hoursAgo);
  expect(newest.subject).toBe("Mug arrived cracked");
});

test.each([
  ["Mug arrived cracked", [2400]],
  ["Returning the espresso grinder", [28900]],
  ["Two things to send back", [1800, 3200]],
  ["Blanket from the autumn", [9500]],
  ["Tent poles bent on first use", [34900]],
  ["Apron is the wrong colour", [3800]],
  ["Lantern will not charge", [5400]],
  ["Cutting board has split", [4500]],
  ["Pepper mill jams", [3600]],
  ["Planter broken in the box", [2700]],
])("%j names lines worth %j", (subject, amounts) => {
  const ticket = DEMO_TICKETS.find((candidate) => candidate.subject === subject);
  const named = namedOrder(ticket).lines.filter((line) => bodyOf(ticket).includes(line.title));
  expect(named.map((line) => line.quantity * line.unitPrice)).toEqual(amounts);
});
