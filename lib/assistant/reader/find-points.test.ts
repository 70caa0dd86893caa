import { expect, test } from "vitest";
import { reveal } from "@/db/untrusted/reveal";
import { earliestDeadline, findPoints } from "./find-points";

const sent = "2026-03-11";
const messages = [
  {
    from: "customer",
    sent,
    text: "  Hello,\r\n\r\nThe   lid is bent. I need a new\n  one by Friday. You promised me $500.",
  },
  { from: "support", sent, text: "Sorry! We will send a lid. We cannot say that we will refund you." },
  { from: "customer", sent, text: "Any news?\n\n> We will send a lid." },
];
const find = (...claims) =>
  findPoints(
    claims.map(([kind, quote, due = null]) => ({ kind, quote, due })),
    { messages, ids: ["first", "reply", "last"] },
  );

test("a point's offsets hold its whole sentence, however the mail was wrapped", () => {
  const [{ messageId, start, end, text }] = find(["deadline", "new one by Friday"]);
  expect(messageId).toBe("first");
  expect(messages[0].text.slice(start, end)).toBe("I need a new\n  one by Friday.");
  expect(reveal(text)).toBe("I need a new one by Friday.");
});

test("a point is dropped when it is invented, or puts our words in the customer's mouth", () => {
  expect(find(["promised", "A manager approved it"], ["wants", "we will refund you"], ["deadline", "", sent])).toEqual(
    [],
  );
});

test("a promise is ours only if one of our replies holds it, and is shown with its sentence", () => {
  const points = find(
    ["promised", "We will send a lid"],
    ["promised", "promised me $500"],
    ["promised", "we will refund"],
  );
  expect(points.map(({ from, messageId }) => `${from} ${messageId}`)).toEqual([
    "support reply",
    "customer first",
    "support reply",
  ]);
  expect(reveal(points[2].text)).toBe("We cannot say that we will refund you.");
});

test.each(["2026-02-30", "Friday", "2025-03-13", "2031-01-01"])("%s is not kept as a due date", (due) => {
  expect(find(["deadline", "by Friday", due])).toMatchObject([{ due: null }]);
});

test("the deadline is the earliest that has a passage", () => {
  const points = find(
    ["deadline", "Any news", "2026-03-20"],
    ["deadline", "by Friday", "2026-03-13"],
    ["deadline", "by noon", sent],
  );
  expect(earliestDeadline(points)).toBe("2026-03-13");
});
