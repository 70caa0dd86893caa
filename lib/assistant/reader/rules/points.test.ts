import { expect, it } from "vitest";
import { readWithRules } from "./read-with-rules";
import { order, read } from "./test-support";

const ofKind = (thread, wanted) => read(thread).points.filter(({ kind }) => kind === wanted);

it("finds what was tried, promised and left unanswered on a long thread", () => {
  const { points } = read([
    "The kettle leaks. Is that normal? I have already tried a new seal.",
    "Sorry about that. We will post a new lid within 3 business days.",
    "Your colleague promised me a voucher. Please refund the kettle. Do you need the box?",
  ]);
  expect(points.filter(({ kind }) => !/wants|problem/.test(kind))).toEqual([
    { kind: "tried", quote: "I have already tried a new seal.", due: null },
    { kind: "promised", quote: "We will post a new lid within 3 business days.", due: "2026-03-16" },
    { kind: "promised", quote: "Your colleague promised me a voucher.", due: null },
    { kind: "question", quote: "Do you need the box?", due: null },
  ]);
});

// Written on Wednesday 11 March 2026.
it.each([
  ["I need it by Friday.", "2026-03-13"],
  ["Please answer by tomorrow.", "2026-03-12"],
  ["I need it today.", "2026-03-11"],
  ["It must be here before the 2nd.", "2026-04-02"],
  ["I expect my money within 7 days.", "2026-03-18"],
  ["Can you ship it by the end of the week?", "2026-03-13"],
  ["If it has not arrived by March 20 I will go elsewhere.", "2026-03-20"],
  ["I need it by 25/03/2026.", "2026-03-25"],
  ["I need it by 03/04/2026.", null],
])("reads the deadline in %j as %s", (text, due) => {
  expect(ofKind(text, "deadline")).toMatchObject([{ due }]);
});

it.each(
  [
    "Please send it by courier on Monday.",
    "It broke within two days and I want a refund.",
    "It arrived today and I want to return it.",
    ["I need it by Friday.", "It is on its way.", "Thanks."],
  ].map((thread) => [thread]),
)("finds no open deadline in %j", (thread) => {
  expect(ofKind(thread, "deadline")).toEqual([]);
});

it.each([
  ["Please refund the kettle.", "normal", "neutral"],
  ["The kettle caught fire.", "urgent", "neutral"],
  ["This is unacceptable. Refund the kettle.", "high", "angry"],
  ["It is not urgent, but I am disappointed with the lamp.", "normal", "unhappy"],
  ["Where is my order? I need it by Monday.", "high", "neutral"],
  ["I love the lamp, thank you!", "low", "pleased"],
])("%j is %s and %s", (text, priority, sentiment) => {
  expect(read(text)).toMatchObject({ priority, sentiment });
});

it.each([
  ["Please refund the kettle, because it leaks.", "en"],
  ["Die Tasse ist leider kaputt angekommen.\n\n> Thank you for your order, which is now on its way to you.", "de"],
  ["注文した商品がまだ届きません", "ja"],
  ["refund pls", null],
  ["asdf qwer zxcv uiop hjkl sdfg", null],
])("the language of %j is %s", (text, language) => {
  expect(read(text).language).toBe(language);
});

it("proposes nothing for a request that unread messages may have settled", () => {
  const readWith = (gap) =>
    readWithRules({
      subject: "",
      orders: [order("A", "#1", [["Kettle"]])],
      messages: [
        { from: "customer", text: "Please refund the kettle." },
        { from: "customer", text: "Hello again.", ...gap },
      ],
    });
  expect(readWith({}).refund).not.toBeNull();
  expect(readWith({ skippedBefore: 4 })).toMatchObject({
    refund: null,
    openQuestions: [expect.stringContaining("not read")],
  });
});
