import fc from "fast-check";
import { expect, test } from "vitest";
import { untrusted } from "@/db/untrusted/untrusted";
import { threadWindow } from "./thread-window";

const threadOf = (...lengths) =>
  lengths.map((length, at) => ({
    id: `m${at}`,
    author: at % 2 ? "support" : "customer",
    kind: "message",
    text: untrusted("x".repeat(length)),
    createdAt: new Date(0),
  }));

test("a long thread keeps its first and newest messages, and names the rest", () => {
  const { ids, messages, leftOut } = threadWindow(threadOf(100, 900, 900, 900, 400), 1000);
  expect(ids).toEqual(["m0", "m3", "m4"]);
  expect(messages[1]).toMatchObject({ skippedBefore: 2, cutShort: true });
  expect(leftOut).toEqual([
    { messageId: "m1", charactersRead: 0 },
    { messageId: "m2", charactersRead: 0 },
    { messageId: "m3", charactersRead: messages[1].text.length },
  ]);
});

test("every character is either read or reported, within the budget", () => {
  const lengths = fc.array(fc.nat(3000), { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(lengths, fc.integer({ min: 1000, max: 20_000 }), (sizes, budget) => {
      const thread = threadOf(...sizes);
      const { ids, messages, leftOut, partial } = threadWindow(thread, budget);
      const unread = thread.flatMap(({ id, text }) => {
        const read = messages[ids.indexOf(id)]?.text.length;
        return read === text.length ? [] : { messageId: id, charactersRead: read ?? 0 };
      });
      expect(leftOut).toEqual(unread);
      expect(messages.map(({ text }) => text).join("").length).toBeLessThanOrEqual(budget);
      expect(ids).toEqual(expect.arrayContaining(["m0", thread.findLast(({ author }) => author === "customer").id]));
      if (sizes.reduce((total, size) => total + size + 60, 0) <= budget) expect(partial).toBe(false);
    }),
  );
});
